// Keeps #live up to date. A public page gets its new content in the event. Any other fetches itself again.

import { minutesAndSeconds, setServerTime, tick } from "./clock.js";

// The server sends a beat every 5 s. A network that is gone reports no error, it only falls silent.
const SILENCE = 12000;
const RETRY = 1000;

const { stream, myTeam } = document.body.dataset;
const offline = document.getElementById("offline");
const live = () => document.getElementById("live");
// The projector keeps listening while it is covered, as its gong must follow the clock.
const mayRest = () => document.hidden && !document.documentElement.classList.contains("wall");

let source, timer, waiting;
let lastContact = Date.now();
let pressed = false;

function connect() {
  disconnect();
  if (mayRest()) return; // A browser has only six connections to a host.
  source = new EventSource(stream);
  source.addEventListener("beat", (event) => { setServerTime(Number(event.data)); heard(); });
  source.onmessage = (event) => { heard(); waiting = event; show(); };
  source.onerror = () => lost(RETRY);
  timer = setTimeout(lost, SILENCE, 0);
}

function disconnect() {
  source?.close();
  clearTimeout(timer);
}

function heard() {
  lastContact = Date.now();
  offline.hidden = true;
  clearTimeout(timer);
  timer = setTimeout(lost, SILENCE, 0);
}

function lost(delay) {
  disconnect();
  offline.hidden = false;
  timer = setTimeout(connect, delay);
}

function show() {
  // Replacing a link or button under a finger would swallow the tap.
  if (!waiting || pressed) return;
  const { lastEventId: revision, data } = waiting;
  waiting = null;
  if (revision === live().dataset.revision) return;
  const { html } = JSON.parse(data);
  if (html === null) {
    document.body.dispatchEvent(new Event("revision"));
    return;
  }
  const link = live().contains(document.activeElement) && document.activeElement.getAttribute("href");
  live().innerHTML = html;
  live().dataset.revision = revision;
  if (link) live().querySelector(`[href="${CSS.escape(link)}"]`)?.focus({ preventScroll: true });
  shown();
}

function shown() {
  if (myTeam) live().querySelectorAll(`[data-team="${CSS.escape(myTeam)}"]`).forEach((team) => team.classList.add("mine"));
  document.dispatchEvent(new Event("shown"));
  tick();
}

document.addEventListener("tick", () => {
  const age = offline.querySelector("[data-age]");
  const time = minutesAndSeconds(Math.floor((Date.now() - lastContact) / 1000));
  if (!offline.hidden) age.textContent = age.dataset.age.replace("{time}", time);
});
document.addEventListener("pointerdown", (event) => { pressed = Boolean(event.target.closest("#live :is(a, button, label)")); });
for (const type of ["pointerup", "pointercancel", "contextmenu"]) {
  document.addEventListener(type, () => setTimeout(() => { pressed = false; show(); }, 50));
}
document.addEventListener("htmx:afterSettle", shown);
// An answer without #live is a sign-in page or an error page, which must not empty this one.
document.addEventListener("htmx:beforeSwap", ({ detail }) => {
  if (detail.xhr.status < 400 && detail.serverResponse.includes('id="live"')) return;
  detail.shouldSwap = false;
  if (detail.requestConfig.verb === "get") return;
  if (detail.xhr.getResponseHeader("Content-Type") !== "application/json") return location.reload();
  const note = Object.assign(document.createElement("p"), { className: "note error", textContent: JSON.parse(detail.serverResponse).message });
  document.getElementById("messages").replaceChildren(note);
});
document.addEventListener("visibilitychange", () => { if (mayRest() || source?.readyState !== EventSource.OPEN) connect(); });
addEventListener("pagehide", disconnect);
addEventListener("pageshow", (event) => { if (event.persisted) connect(); });

shown();
connect();
