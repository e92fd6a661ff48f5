// The page's requests. Writes go one at a time, in order, and are repeated until the server answers.
import { applyPage } from "./morph.js";
import { showConnection, texts } from "./toasts.js";

const TIMEOUT_MS = 15000;
const RETRY_MS = 1500;
const BACK_OFF = 20;
const LONGEST_REST_MS = 4000;
const UNAVAILABLE = [502, 503, 504];

export const pause = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

let queue = Promise.resolve();
let unanswered = 0;
let sent = 0;

// Resolves to null while the server cannot be reached.
export async function attempt(url, options = {}) {
  let problem = unanswered ? texts.offlineUnsent : texts.offline;
  try {
    const response = await fetch(url, { ...options, headers: { "X-Async": "1" }, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const text = await response.text();
    const detail = response.headers.get("Content-Type")?.includes("json") && JSON.parse(text).detail;
    if (!UNAVAILABLE.includes(response.status)) {
      if (!unanswered || options.method) showConnection(null);
      return { response, text, detail };
    }
    problem = detail || problem;
  } catch {
    // Reported below, like an unavailable server.
  }
  showConnection(problem);
  return null;
}

export function send(url, options, handle) {
  unanswered++;
  sent++;
  const done = queue.then(async () => {
    let answer;
    while (!(answer = await attempt(url, options))) await pause(RETRY_MS);
    unanswered--;
    handle(answer);
  });
  queue = done.catch(reportError);
  return done;
}

// A page that follows a whole class asks less often while the server or the wifi is slow.
function restAfter(waited) {
  const least = document.querySelector("[data-live-pause]")?.dataset.livePause;
  return least ? Math.max(least, Math.min(BACK_OFF * waited, LONGEST_REST_MS)) : 50;
}

let stale = false;
let refreshing = false;

// Fetches the page again. Any number of calls while one is under way cost one more fetch.
export async function refresh() {
  stale = true;
  if (refreshing) return;
  refreshing = true;
  try {
    while (stale) {
      await queue;
      stale = false;
      const sentBefore = sent;
      const askedAt = Date.now();
      const answer = await attempt(location.href);
      const waited = Date.now() - askedAt;
      // An answer that a write has overtaken shows the past.
      if (!answer || unanswered || sent !== sentBefore) stale = true;
      else if (answer.response.status < 500) applyPage(answer.text, answer.response.url);
      await pause(answer ? restAfter(waited) : RETRY_MS);
    }
  } finally {
    refreshing = false;
  }
}

export function refreshFor(topic) {
  if (document.querySelector(topic === "all" ? "[data-live]" : `[data-live~="${topic}"]`)) refresh();
}
