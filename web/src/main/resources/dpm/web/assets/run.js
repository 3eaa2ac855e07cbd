// Follows a migration. Each event carries the whole timeline.
(() => {
  const timeline = document.querySelector("[data-events]");
  if (!timeline) return;
  const disconnected = document.getElementById("disconnected");
  let events;
  let waiting;

  function show() {
    if (waiting === undefined || timeline.querySelector("dialog[open]")) return;
    const focused = document.activeElement.id;
    timeline.innerHTML = waiting;
    waiting = undefined;
    showTimes();
    document.getElementById(focused)?.focus({ preventScroll: true });
    const announcer = document.getElementById("announcer");
    const summary = timeline.querySelector("[data-summary]").dataset.summary;
    if (announcer.textContent !== summary) announcer.textContent = summary;
  }

  function listen() {
    events = new EventSource(timeline.dataset.events);
    events.addEventListener("timeline", (event) => {
      disconnected.hidden = true;
      waiting = event.data;
      show();
    });
    events.addEventListener("end", () => events.close());
    events.addEventListener("error", () => (disconnected.hidden = false));
  }

  on("close", "#timeline dialog", show);
  // A browser allows six connections to one host, so tabs in the background give theirs back.
  document.addEventListener("visibilitychange", () => {
    events?.close();
    if (!document.hidden) listen();
  });
  if (!document.hidden) listen();
})();
