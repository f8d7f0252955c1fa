//! The engine, as a client that waits for each answer sees it.

use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

struct Client(Child, Lines<BufReader<ChildStdout>>);

impl Client {
    fn new() -> Client {
        let mut command = Command::new(env!("CARGO_BIN_EXE_upstar"));
        let mut child = command
            .args(["engine", "--threads", "1"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        Client(child, lines)
    }

    /// All that is said up to the first line that starts with `last`.
    fn ask(&mut self, commands: &str, last: &str) -> String {
        writeln!(self.0.stdin.as_mut().unwrap(), "{commands}").unwrap();
        let mut said = String::new();
        loop {
            let line = self.1.next().unwrap().unwrap();
            said += &format!("{line}\n");
            if line.starts_with(last) {
                return said;
            }
        }
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

#[test]
fn no_score_looks_like_a_draw() {
    let mut client = Client::new();
    assert_eq!(
        client.ask("position fen q*Q b\ngo nodes 10", "bestmove"),
        "info depth 0 score mate 0\nbestmove (none)\n"
    );
    assert!(!client.ask("position startpos\ngo nodes 1", "bestmove").contains("cp 0 "));
}

#[test]
fn only_the_moves_given_are_searched() {
    let mut client = Client::new();
    let said =
        client.ask("position fen q2Q b\ngo searchmoves a1b1,b1a1 a1c1,c1b1 nodes 1000", "bestmove");
    assert!(
        said.ends_with("bestmove a1b1,b1a1\n") || said.ends_with("bestmove a1c1,c1b1\n"),
        "{said}"
    );
    assert!(
        client
            .ask("go nodes 1000 searchmoves a1b1,b1a1 a1c1,c1a1", "bestmove")
            .ends_with("bestmove a1c1,c1a1\n")
    );
}

#[test]
fn an_endless_search_reports_and_a_ponder_hit_goes_on() {
    let mut client = Client::new();
    assert!(!client.ask("go infinite", "info depth 2").contains("bestmove"));
    client.ask("stop", "bestmove");
    client.ask("go ponder movetime 600000", "info depth 1");
    assert!(!client.ask("ponderhit", "info depth 3").contains("bestmove"));
    client.ask("stop", "bestmove");
    client.ask("go ponder movetime 10\nponderhit", "bestmove");
}

#[test]
fn the_engine_is_never_deaf() {
    let mut client = Client::new();
    let said = client.ask(
        "go movetime 600000\nucinewgame\ngo movetime 600000\nsetoption name Clear Hash\nisready",
        "readyok",
    );
    assert_eq!(said, "readyok\n");
    client.ask("stop", "bestmove");
    client.ask("", "bestmove");
}
