// The line to the server: views come down it, and taps go up it.

import { change, CLOSED, page } from "./state.js";

const GONE = "This seat is closed. Ask the GM for a new link.";
const RETRIES_MS = [300, 1000, 2000, 4000];
const PATIENCE_MS = 8000;
const VIEW_DUE_MS = 3000;
const SILENCE_MS = 20000; // several of the server's beats

let source, onView, waiting;
let failures = 0;
let views = 0;
let unsure = null; // a tap that may or may not have arrived

export function listen(handler) {
  onView = handler;
  connect();
  // A stream can die in silence while a phone is locked.
  document.addEventListener("visibilitychange", () => document.hidden || connect());
  addEventListener("online", connect);
  addEventListener("offline", () => change({ offline: true }));
}

function connect() {
  clearTimeout(waiting);
  source?.close();
  if (page.ended) return;
  source = new EventSource("events");
  let rejoined = true;
  listenOut();
  source.addEventListener("beat", listenOut);
  source.addEventListener("view", (event) => {
    listenOut();
    failures = 0;
    views += 1;
    if (page.closed) Object.assign(page, { closed: false, panels: [], notice: null });
    page.offline = false;
    onView(JSON.parse(event.data), rejoined);
    rejoined = false;
  });
  source.addEventListener("ended", (event) => end(JSON.parse(event.data)));
  source.addEventListener("closed", () => change({ closed: true, panels: [], notice: null }));
  source.onerror = () => {
    // A stream that is turned down does not say why, but an answer does.
    if (source.readyState === EventSource.CLOSED) ask({ do: "seats" });
    source.close();
    change({ offline: true });
    clearTimeout(waiting);
    waiting = setTimeout(connect, RETRIES_MS[Math.min(failures++, RETRIES_MS.length - 1)]);
  };
}

/** A weak signal can leave a stream open with nothing coming down it. */
function listenOut() {
  clearTimeout(waiting);
  waiting = setTimeout(() => (change({ offline: true }), connect()), SILENCE_MS);
}

function end(reason) {
  source.close();
  change({ ended: reason || GONE, view: null });
}

/** The reply, or null if none came. */
export async function ask(request) {
  try {
    const response = await fetch("answer", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
      signal: AbortSignal.timeout?.(PATIENCE_MS),
    });
    if (response.ok) return await response.json();
    if (response.status === 401) end(page.ended);
    if (response.status >= 500) return null;
    // A proxy's refusal is not JSON.
    const { error } = await response.json().catch(() => ({}));
    return { refused: error ?? `That was refused, with status ${response.status}.` };
  } catch {
    return null;
  }
}

/** Sends a tap until it is answered. Each try has the same id, so it is carried out once. */
export async function send(request) {
  if (page.closed) return { refused: CLOSED };
  const words = JSON.stringify({ ...request, moment: "" });
  const id = unsure?.words === words ? unsure.id : crypto.getRandomValues(new Uint32Array(3)).join("-");
  const before = views;
  unsure = { words, id };
  let reply = await ask({ ...request, id });
  for (const pause of RETRIES_MS) {
    if (reply) break;
    await new Promise((wake) => setTimeout(wake, pause));
    reply = await ask({ ...request, id });
  }
  if (!reply) return { refused: "The table cannot be reached. Try again: it will not be done twice." };
  unsure = null;
  if (reply.done || reply.code === "stale") setTimeout(() => views === before && connect(), VIEW_DUE_MS);
  return reply;
}
