// Keeps a page that has [data-live] up to date: by event stream, and by polling whenever that falls silent.
import { applyFragments } from "./morph.js";
import { attempt, pause, refresh, refreshFor } from "./requests.js";

const POLL_MS = 2000;
// The server sends a heartbeat every 10 seconds.
const SILENCE_MS = 13000;

let stream = null;
let streamChannels;
let heardAt = 0;
let polledUntil = 0;
let refreshedAt = Date.now();

const page = () => document.getElementById("page").dataset;
const wanted = () => Boolean(page().ticket && document.querySelector("[data-live]") && !document.hidden);
const query = () => new URLSearchParams({ ticket: page().ticket, since: Math.max(page().since, polledUntil) });

function disconnect() {
  stream?.close();
  stream = null;
  heardAt = 0;
}

// A browser allows six connections to a host, so a hidden tab gives its stream up.
function connect() {
  if (!wanted() || streamChannels !== page().channels) disconnect();
  if (stream || !wanted()) return;
  streamChannels = page().channels;
  stream = new EventSource(`/live/stream?${query()}`);
  stream.onerror = disconnect;
  stream.onmessage = ({ data }) => {
    heardAt = Date.now();
    const { topic, html } = JSON.parse(data);
    if (html) applyFragments(html);
    if (topic === "reload") location.reload();
    else if (topic) refreshFor(topic);
  };
}

async function poll() {
  const answer = await attempt(`/live/poll?${query()}`);
  if (!answer) return;
  polledUntil = Number(answer.response.headers.get("X-Now"));
  // An expired ticket is replaced by the same refresh.
  if (answer.response.status !== 204) refresh();
}

// [data-live-every] is for what no notice announces: a run's progress, who is present.
function refreshWhenDue() {
  const every = document.querySelector("[data-live-every]")?.dataset.liveEvery;
  if (!every || document.hidden || Date.now() - refreshedAt < every) return;
  refreshedAt = Date.now();
  refresh();
}

document.addEventListener("visibilitychange", connect);
document.addEventListener("page:updated", () => streamChannels !== page().channels && connect());
addEventListener("offline", disconnect);
setInterval(refreshWhenDue, 100);
connect();

(async () => {
  for (;;) {
    await pause(POLL_MS);
    if (wanted() && Date.now() - heardAt > SILENCE_MS) await poll();
    connect();
  }
})();
