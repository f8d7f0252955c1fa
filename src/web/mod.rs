//! The web server, which serves the page and its JSON API.

mod files;
mod guard;
pub(crate) mod jobs;

// The server catches a panic, so that one faulty request does not end the others.
#[cfg(panic = "abort")]
compile_error!("the feature `web` needs panic = \"unwind\"");

use std::convert::Infallible;
use std::io;
use std::net::TcpListener;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Full};
use hyper::body::{Bytes, Incoming};
use hyper::header::{CONTENT_TYPE, HeaderValue};
use hyper::server::conn::http1;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};
use jobs::Jobs;
use serde_json::{Value as Json, json};
use tokio::sync::{Semaphore, SemaphorePermit};
use upstar_values::budget::Budget;

use crate::routes::{self, Route};

const MAX_BODY: usize = 256 << 10;
/// These routes carry the calculator's lines and variables, so their bodies may exceed `MAX_BODY`.
const CALCULATOR_ROUTES: [&str; 3] = ["calc", "calc/reads", "explain"];
/// The most that such a body may take, if the server has enough memory.
const MAX_CALCULATOR_BODY: usize = 16 << 20;
/// A body up to this size is always read at once. A larger one must first reserve space from
/// `ARRIVING`.
const SMALL_BODY: usize = 8 << 10;
/// The total number of bytes set aside for large bodies that are still arriving.
const ARRIVING: usize = 8 << 20;
const MAX_CONNECTIONS: usize = 900;
/// The smallest and largest size of a connection's read buffer, which limits the size of a
/// request's headers. Browsers do not separate cookies by port, so the headers can hold the cookies
/// of every program that has run on localhost.
const BUFFER: [usize; 2] = [64 << 10, 256 << 10];
/// The time allowed for a request's headers to arrive, and then again for its body.
const RECEIVE_TIMEOUT: Duration = Duration::from_secs(10);

type Response = hyper::Response<Full<Bytes>>;

fn response(status: StatusCode, kind: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    response.headers_mut().insert(CONTENT_TYPE, HeaderValue::from_static(kind));
    response
}

fn reply(status: StatusCode, body: &Json) -> Response {
    response(status, "application/json", body.to_string())
}

fn refusal(status: StatusCode, cause: impl ToString) -> Response {
    reply(status, &json!({ "error": cause.to_string() }))
}

struct Server {
    port: u16,
    jobs: Jobs,
    arriving: Semaphore,
    /// The largest body for the `CALCULATOR_ROUTES`.
    calculator_body: usize,
    /// Only one request over `MAX_BODY` is held in memory at a time.
    oversized: Semaphore,
}

impl Server {
    async fn answer(&self, request: Request<Incoming>) -> Response {
        if !guard::is_from_own_page(request.headers(), self.port) {
            return refusal(
                StatusCode::FORBIDDEN,
                "this server answers only its own page, on localhost",
            );
        }
        let (head, body) = request.into_parts();
        let is_get = head.method == Method::GET || head.method == Method::HEAD;
        guard::protected(match head.uri.path().strip_prefix("/api/") {
            None if is_get => files::file(head.uri.path()),
            Some(name) if head.method == Method::POST => {
                self.api(name, body).await.unwrap_or_else(|refusal| refusal)
            }
            _ => refusal(
                StatusCode::METHOD_NOT_ALLOWED,
                "use GET for files, and POST for the routes under /api/",
            ),
        })
    }

    async fn api(&self, name: &str, body: Incoming) -> Result<Response, Response> {
        let route = Route::named(name)
            .ok_or_else(|| refusal(StatusCode::NOT_FOUND, "there is no such route"))?;
        let late = |_| refusal(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive");
        let most = if CALCULATOR_ROUTES.contains(&name) { self.calculator_body } else { MAX_BODY };
        let (body, _turn) = tokio::time::timeout(RECEIVE_TIMEOUT, self.receive(body, most))
            .await
            .map_err(late)??;
        let fields =
            routes::fields(&body).map_err(|error| refusal(StatusCode::BAD_REQUEST, error))?;
        drop(body);
        Ok(self.jobs.run(fields, route).await)
    }

    /// Reads a body of up to `most` bytes. One over `MAX_BODY` comes with a permit, which the caller
    /// holds until the request is answered.
    async fn receive(
        &self,
        mut body: Incoming,
        most: usize,
    ) -> Result<(Vec<u8>, Option<SemaphorePermit<'_>>), Response> {
        let refused = |status| {
            refusal(status, format!("a request must be complete, and at most {most} bytes long"))
        };
        let mut bytes = Vec::new();
        let mut room = None;
        let mut turn = None;
        while let Some(frame) = body.frame().await {
            let data = frame
                .map_err(|_| refused(StatusCode::BAD_REQUEST))?
                .into_data()
                .unwrap_or_default();
            if bytes.len() + data.len() > most {
                return Err(refused(StatusCode::PAYLOAD_TOO_LARGE));
            }
            if bytes.len() + data.len() > SMALL_BODY && room.is_none() {
                room = self.arriving.acquire_many(MAX_BODY as u32).await.ok();
            }
            if bytes.len() + data.len() > MAX_BODY && turn.is_none() {
                turn = self.oversized.acquire().await.ok();
            }
            bytes.extend_from_slice(&data);
        }
        Ok((bytes, turn))
    }
}

/// Serves requests until the process ends. All requests share the memory limit of `budget`, and
/// each may take up to `time`.
pub(crate) fn serve(listener: TcpListener, budget: &Budget, time: Duration) -> io::Result<()> {
    let port = listener.local_addr()?.port();
    let server = Arc::new(Server {
        port,
        jobs: Jobs::new(budget, time),
        arriving: Semaphore::new(ARRIVING),
        // Parsed JSON can be many times larger than its text.
        calculator_body: (budget.memory() / 256).clamp(MAX_BODY, MAX_CALCULATOR_BODY),
        oversized: Semaphore::new(1),
    });
    let connections = Arc::new(Semaphore::new(MAX_CONNECTIONS));
    let buffer = (budget.memory() / 16 / MAX_CONNECTIONS).clamp(BUFFER[0], BUFFER[1]);
    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            let place = Arc::clone(&connections).acquire_owned().await;
            let Ok((stream, _)) = listener.accept().await else {
                // The process has probably run out of file descriptors. Wait for a connection to
                // close.
                tokio::time::sleep(Duration::from_millis(50)).await;
                continue;
            };
            let server = Arc::clone(&server);
            tokio::spawn(async move {
                let service = hyper::service::service_fn(|request| async {
                    Ok::<_, Infallible>(server.answer(request).await)
                });
                let mut http = http1::Builder::new();
                http.timer(TokioTimer::new())
                    .header_read_timeout(RECEIVE_TIMEOUT)
                    .max_buf_size(buffer);
                // An error here means that the connection is gone, so there is no one to report it
                // to.
                http.serve_connection(TokioIo::new(stream), service).await.ok();
                drop(place);
            });
        }
    })
}
