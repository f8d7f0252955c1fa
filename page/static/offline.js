// A service worker that caches one complete build of the page, so that the page works offline.
// scripts/build-page adds the build's folder and file list above this text. The file therefore
// changes with each build, which makes browsers fetch the new one.

/* global BUILD, FILES */

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other copies of the page may live on the same host, under other paths.
const PREFIX = `upstar ${scope} `;
const CACHE = PREFIX + BUILD;

/** @param {string} file */
async function download(file) {
  const response = await fetch(file, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file} is missing.`);
  return response;
}

// While a host is being updated, it may have only part of this build. The installation then fails,
// the older build stays in use, and the browser tries again later.
async function store() {
  const index = await (await download("./")).text();
  if (!index.includes(`${BUILD}/`)) throw new Error("index.html belongs to another build.");

  const cache = await caches.open(CACHE);
  await Promise.all(
    FILES.map(async (name) => {
      const file = `${BUILD}/${name}`;
      const response = await download(file);
      // Some hosts send a web page in place of a missing file.
      if (response.headers.get("content-type")?.startsWith("text/html"))
        throw new Error(`${file} is missing.`);
      await cache.put(file, response);
    }),
  );

  // A host may redirect either address to the other. Browsers refuse to show a cached response that
  // was redirected, so these responses are new.
  const headers = { "content-type": "text/html; charset=utf-8" };
  for (const file of ["./", "index.html"]) await cache.put(file, new Response(index, { headers }));
}

async function olderCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
}

// One open tab is the one that asked for the update. Any other tab still needs its older build.
async function takeOver() {
  await worker.clients.claim();
  if ((await worker.clients.matchAll()).length > 1) return;
  for (const name of await olderCaches()) await caches.delete(name);
}

/** @param {Request} request */
async function respond(request) {
  for (const cacheName of [CACHE, ...(await olderCaches())]) {
    const stored = await caches.match(request, { cacheName, ignoreSearch: true });
    if (stored) return stored;
  }
  return fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("message", (event) => event.waitUntil(worker.skipWaiting()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
