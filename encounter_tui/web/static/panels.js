// What can lie over the question: a pick list, the menu, a free roll, a typed command, or a form.

import { setSound, soundIsOn } from "./calling.js";
import { form, h } from "./dom.js";
import { split, ticks } from "./forms.js";
import { pad } from "./pad.js";
import { change, draft, page } from "./state.js";
import { open, run, take, undo } from "./taps.js";

const FREE_KEYS = [["d", "dice"], ["+", "plus"], ["-", "minus"]];
const USUAL_DICE = ["1d6", "2d6", "3d6", "1d20", "1d100"];

export function button(choice, from, primary = false) {
  const { label, line, detail, blocked } = choice;
  return h("button.choice", {
    "data-key": `${label} ${line}`, class: primary ? "primary" : blocked && "blocked", onclick: () => take(choice, from),
  }, h("span", null, label), " ", (blocked || detail) && h("small", null, blocked || detail));
}

function list(panel) {
  const { choices, start, warning, stem, trail } = panel;
  const item = (choice, at) =>
    button(choice, { ...panel, trail: trail && [...trail, choice.label] }, at === start && !choice.blocked);
  const brief = choices.every(({ label, detail = "", blocked = "" }) => label.length < 17 && (detail + blocked).length < 25);
  return [
    // What is typed is often read off the question, such as the faces to reroll.
    stem && page.view.question?.lines.map((line) => h("p.label", null, line)),
    warning && h("p.warn", null, warning),
    h("div.choices", { class: !brief && "long" }, choices.map(item)),
    stem && typing(panel, choices.length ? "Or type an answer" : "Type an answer", (typed) =>
      ({ line: stem, typed, verbatim: panel.verbatim, asks: true, trail, ruling: panel.ruling, moment: panel.moment })),
  ];
}

function typing(panel, label, request) {
  async function submit() {
    if (!panel.text?.trim()) return;
    // The refusal is read beside the game as it now is, so the next try is meant for that.
    if ((await run(request(panel.text))).code === "stale" && panel.moment) panel.moment = page.view.moment;
  }
  return form("form.entry", submit,
    h("input", {
      "aria-label": label, placeholder: label, value: panel.text ?? "", autocomplete: "off", autocapitalize: "off",
      oninput: (event) => ((panel.text = event.target.value), change()),
    }),
    h("button", null, "Enter"));
}

const command = (panel) => typing(panel, "A command, or help", (line) => ({ line, moment: page.view.moment }));

function freeRoll() {
  const roll = async (dice) => (await run({ line: `dice ${dice}`, moment: page.view.moment }, true)).done && draft("free", "");
  return [
    h("div.switch", null, USUAL_DICE.map((dice) => h("button", { onclick: () => roll(dice) }, dice))),
    pad({ name: "free", hint: "Or any other, such as 2d6+1", keys: FREE_KEYS, space: "Space", enter: "Roll", submit: roll }),
  ];
}

const tool = (label, onclick, more) => h("button.choice", { onclick, ...more }, label);

export const offerRoll = () => tool("Free roll", () => open({ kind: "freeRoll", title: "A free roll" }));

function menu({ choices, madeAt }) {
  const playing = page.view.seat.role !== "spectator";
  const group = (name) => [
    h("h3", null, name || "Others"),
    h("div.choices.long", null, choices.filter((each) => each.group === name).map((each) => button(each, { moment: madeAt }))),
  ];
  return [
    h("div.choices", null,
      playing && [
        offerRoll(),
        tool("Undo", undo),
        tool("Type a command", () => open({ kind: "command", title: "Type a command" })),
        tool("Sound on my go", () => (setSound(!soundIsOn()), change()), { "aria-pressed": String(soundIsOn()) }),
      ],
      h("a.choice", { href: "export", download: true }, "Download the story")),
    playing && [...new Set(choices.map((each) => each.group))].map(group),
  ];
}

export const PANELS = { list, menu, command, freeRoll, split, ticks };
