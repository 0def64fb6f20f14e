// What a tap does: it opens a panel, or it is sent.

import { ask, send } from "./line.js";
import { change, page } from "./state.js";

const SETTLING_MS = 300;
let settling;

/** The buttons have changed, and a tap that is already on its way was meant for the old ones. */
export function settle() {
  clearTimeout(settling);
  document.body.classList.add("settling");
  settling = setTimeout(() => document.body.classList.remove("settling"), SETTLING_MS);
}

const ready = () => !page.busy && !document.body.classList.contains("settling");

function show(panels) {
  settle();
  change({ panels, notice: null });
}

export function open(panel) {
  show([...page.panels, panel]);
  document.querySelector(".answers > .entry:only-child input")?.focus(); // there is nothing to do but type
}

export const back = () => show(page.panels.slice(0, -1));
export const warn = (text, overrule) => change({ notice: { text, tone: "bad", overrule } });

/** Sends one tap at a time, and shows any refusal. Returns the reply, which is empty if the tap was passed over. */
export async function tap(request) {
  if (!ready()) return {};
  change({ busy: true, notice: null });
  const reply = await send(request);
  if (reply.done) settle();
  change({ busy: false });
  // The view that made it stale may come after this, and must not wipe it.
  if (reply.code === "stale") change({ notice: { text: reply.refused, tone: "warn" } });
  else if (reply.refused) warn(reply.refused, reply.forceable && request.line && (() => run(forced(request))));
  return reply;
}

const forced = (choice) => ({ ...choice, line: `force ${choice.line}`, blocked: "" });

/** Sends a line, or the beginning of one. `tell` shows what came of it even if the story has that too. */
export async function run(request, tell = false) {
  const reply = await tap({ do: "take", ...request });
  const from = { moment: reply.moment, trail: reply.trail, ruling: request.ruling };
  if (reply.list) open({ kind: "list", ...reply.list, ...from });
  else if (reply.choice) take(reply.choice, from);
  else if (reply.done) closed(reply, tell);
  return reply;
}

export function closed({ log = [], recorded }, tell = false) {
  const text = log.join("\n");
  change({ panels: [], missed: [], notice: text && (tell || !recorded) ? { text, tone: "note" } : null });
}

/** `from` is where the choice was offered: the moment, and what has been picked so far. */
export function take(choice, from) {
  if (!ready()) return;
  const { line, asks, first, split, ticks } = choice;
  const here = { moment: from.moment, trail: from.trail ?? [], ruling: Boolean(from.ruling || choice.ruling) };
  if (choice.blocked) warn(choice.blocked, choice.forceable && (() => take(forced(choice), from)));
  else if (choice.options) open({ kind: "list", title: choice.label, choices: choice.options, moment: from.moment });
  else if (split) open({ kind: "split", ...structuredClone(split), line, moment: from.moment });
  else if (ticks) open({ kind: "ticks", ...structuredClone(ticks), moment: from.moment });
  else run({ line, asks, first, ...here });
}

export async function undo() {
  const { moment, story } = page.view;
  const reply = await tap({ do: "undo", moment, last: story.at(-1)?.[1] ?? "" });
  if (reply.done) closed(reply, true);
}

export async function showSheet(who) {
  if (page.view.heroes.some((hero) => hero.who === who)) return change({ tab: "sheet", other: null, mine: who });
  const reply = await ask({ do: "sheet", who });
  if (reply?.sheet) change({ tab: "sheet", other: { who, sheet: reply.sheet } });
  else if (reply) warn(reply.refused);
}

export async function fetchMenu(panel) {
  const reply = await ask({ do: "menu" });
  if (reply?.menu) Object.assign(panel, { choices: reply.menu, madeAt: reply.moment });
  change();
}

export function toggleMenu() {
  if (page.panels.some((panel) => panel.kind === "menu")) return show([]);
  const panel = { kind: "menu", title: "More", choices: [] };
  show([panel]);
  fetchMenu(panel);
}
