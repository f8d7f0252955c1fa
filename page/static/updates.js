// Installs the service worker in offline.js, and tells the user when a new build is ready.

/** @param {ServiceWorkerRegistration} registration */
function update({ waiting }) {
  // No worker is waiting if the user has already updated in another tab.
  if (!waiting) return location.reload();
  waiting.addEventListener("statechange", () => {
    if (waiting.state !== "activating") location.reload();
  });
  waiting.postMessage("activate");
}

/** @param {ServiceWorkerRegistration} registration */
function watch(registration) {
  function offer() {
    if (!registration.waiting || !registration.active) return;
    const accept = document.createElement("button");
    accept.textContent = "Update";
    accept.onclick = () => update(registration);
    document.querySelector("#notice")?.replaceChildren("A new version is ready.", accept);
  }
  const follow = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", follow);
  follow();
  offer();

  // The browser looks for a new build only when a page loads, and a tab can stay open for weeks.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) registration.update().catch(() => {});
  });
}

// If the browser refuses, as it does on plain HTTP, the page still works, but not offline.
navigator.serviceWorker?.register("offline.js").then(watch, () => {});
