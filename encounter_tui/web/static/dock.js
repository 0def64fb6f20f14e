// Under the thumb: what is being asked, and the buttons that answer.

import { h, icon } from "./dom.js";
import { named } from "./names.js";
import { pad } from "./pad.js";
import { button, offerRoll, PANELS } from "./panels.js";
import { change, draft, keep, page, recall } from "./state.js";
import { back, run, settle } from "./taps.js";

const BACK = "M15 5l-7 7 7 7";
const CLOSE = "M6 6l12 12M18 6 6 18";
const FEW = 4; // a turn with so few choices has room for a free roll

const heading = (...words) => h("h2", { id: "asked", tabindex: -1 }, words);

export function dock(view) {
  if (page.closed) return closed();
  const panel = page.panels.at(-1);
  if (!panel) return [notice(), asked(view)];
  return [
    notice(),
    h("div.over", null, h("button.quiet", { "aria-label": "Back", onclick: back }, icon(BACK)), heading(panel.title)),
    h("div.answers", { "data-key": `${page.panels.length} ${panel.title}` }, PANELS[panel.kind](panel)),
  ];
}

const closed = () => h("div.asked", { "data-key": "closed" },
  heading("The game is saved"), h("p", null, "Leave this page open. It comes back when the GM hosts again."));

function notice() {
  if (!page.notice) return null;
  const { text, tone, overrule } = page.notice;
  return h("div.notice", { "data-key": "notice", class: tone },
    h("p", { tabindex: 0 }, text),
    overrule && h("button", { onclick: overrule }, "Overrule"),
    h("button.quiet", { "aria-label": "Dismiss", onclick: () => change({ notice: null }) }, icon(CLOSE)));
}

/** The pad is out for whoever must type, has begun to, or did so last time. It would bury any other page. */
const padIsOut = (view) => Boolean(view.dice && page.tab === "fight" && (!view.default || recall("dice") || recall("typist") === view.dice.stem));

function bringPad(view, out) {
  if (out) page.tab = "fight";
  else keep("dice", "");
  settle();
  draft("typist", out ? view.dice.stem : "");
}

function asked(view) {
  const [title, ...lines] = view.question ? [view.question.title, ...view.question.lines] : view.board.status;
  const typing = padIsOut(view);
  const usual = view.default && button(view.default, view, !typing);
  const others = view.choices.map((choice) => button(choice, view));
  if (view.call && !view.question && others.length < FEW) others.unshift(offerRoll());
  const toggle = view.dice && (view.default || !typing) &&
    h("button.choice", { "data-key": "pad", onclick: () => bringPad(view, !typing) },
      h("span", null, typing ? "Hide pad" : "Number pad"), " ", !typing && h("small", null, view.dice.hint));
  return [
    h("div.asked", { "data-key": "asked", tabindex: 0, role: "group", "aria-labelledby": "asked" },
      heading(named(title || "Waiting")), lines.map((line) => h("p", null, named(line))), page.odds.map((line) => h("p.odds", null, line))),
    (usual || view.dice || others.length > 0) && h("div.answers", { "data-key": "answers" }, typing
      ? [h("div.strip", null, usual, toggle, others), dice(view)]
      : [h("div.choices", null, toggle, others), usual]),
  ];
}

function dice({ dice: { stem, hint, keys }, moment }) {
  async function submit(typed) {
    if ((await run({ line: `${stem} ${typed}`, moment })).done) draft("dice", "");
  }
  return pad({ name: "dice", hint: `Type ${hint}`, keys, space: "Next die", enter: "Enter", submit });
}
