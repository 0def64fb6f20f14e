// The story so far, and talk.

import { card } from "./board.js";
import { form, h } from "./dom.js";
import { ask } from "./line.js";
import { named } from "./names.js";
import { change, draft, page, recall } from "./state.js";
import { tap } from "./taps.js";

const LATEST = 3;
const FURTHER = 200;
const NAMING = ["turn", "action", "result"];
const LEADS = { ruling: "Ruling: ", secret: "GM only: ", cancelled: "Cancelled: " };

const entry = ([kind, text]) => h("li", { class: `told-${kind}` }, !text.startsWith("Called off") && LEADS[kind], NAMING.includes(kind) ? named(text) : text);

export function latest({ story, meanwhile }) {
  if (meanwhile.length && !page.missed.length) {
    return card(".meanwhile", "Meanwhile", h("ol.told", null, meanwhile.map((text) => h("li", null, "» ", named(text)))));
  }
  const shown = story.filter(([kind]) => kind !== "standing" && kind !== "round").slice(-LATEST);
  return shown.length > 0 && !page.missed.length && card(".latest", "Latest", h("ol.told", null, shown.map(entry)));
}

export const goal = ({ board }) => board.goal && h("p.goal", null, h("b", null, "Goal: "), board.goal);

export function missed() {
  return page.missed.length > 0 && card(".missed", "Since you left",
    h("div.scroll", { tabindex: 0, role: "group", "aria-label": "What you missed" }, h("ol.told", null, page.missed.map(entry))),
    h("button", { onclick: () => change({ missed: [] }) }, "Caught up"));
}

/** The server is slow to notice a lost signal, and a fresh page remembers nothing, so the longer account is taken. */
export async function fetchMissed(unseen) {
  const told = (await ask({ do: "missed" }))?.missed ?? [];
  const longer = told.length > unseen.length ? told : unseen;
  if (longer.length) change({ missed: longer });
}

export function story(view) {
  const told = page.earlier ?? view;
  return [
    h("h2.unseen", null, "Story"),
    h("div.scroll", { id: "story", tabindex: 0, role: "group", "aria-label": "The story so far" }, h("div", null,
      !told.whole && h("button.earlier", { onclick: () => fetchStory(told.story.length + FURTHER) }, "Show earlier"),
      h("ol.told", null, told.story.map(entry)))),
    view.seat.role !== "spectator" && talk(),
  ];
}

export async function fetchStory(most) {
  const reply = await ask({ do: "story", most });
  if (reply?.story) change({ earlier: reply });
}

export async function fetchSeats() {
  const reply = await ask({ do: "seats" });
  if (reply?.seats) change({ seats: reply.seats });
}

function talk() {
  const to = recall("to");
  // Whoever was chosen stays on the list, or a whisper would be said aloud.
  const seats = [...new Set([...page.seats, to])].filter(Boolean);
  const option = (seat) => h("option", { value: seat, selected: seat === to }, seat === "gm" ? "The GM" : seat || "All");
  return form("form.talk", say,
    h("select", { "aria-label": "To", onfocus: fetchSeats, onchange: (event) => draft("to", event.target.value) }, ["", ...seats].map(option)),
    h("input", {
      "aria-label": "Your words", placeholder: to ? "Whisper" : "Say something", autocomplete: "off", enterkeyhint: "send",
      value: recall("talk"), oninput: (event) => draft("talk", event.target.value),
    }),
    h("button", null, "Send"));
}

async function say() {
  const text = recall("talk");
  if (!text.trim() || !(await tap({ do: "say", text, to: recall("to") })).done) return;
  // Whatever was typed while that was on its way stays.
  draft("talk", recall("talk").startsWith(text) ? recall("talk").slice(text.length) : recall("talk"));
}

/** The entries that have come since an older view. After an undo there are none. */
export function since(old, fresh) {
  const same = (a, b) => a[0] === b?.[0] && a[1] === b[1];
  const gone = old.findIndex((_, at) => old.slice(at).every((each, on) => same(each, fresh[on])));
  if (gone >= 0) return fresh.slice(old.length - gone);
  return fresh.some((each) => same(each, old[0])) ? [] : fresh;
}
