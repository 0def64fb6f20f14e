// The forms that a choice can open: totals to share out, and things to tick.

import { form, h } from "./dom.js";
import { change } from "./state.js";
import { run } from "./taps.js";

const sum = (figures) => figures.reduce((a, b) => a + b, 0);

export function split(panel) {
  if (!panel.rows.length) return h("p", null, "None of this is for you to share out.");
  return form("form.stack", () => share(panel), panel.rows.map((row) => shareRow(panel, row)), h("button.primary", null, "Take these"));
}

function shareRow(panel, row) {
  const { figures, total } = row;
  const shares = panel.columns.length - (panel.within ? 1 : 0);
  const left = total - sum(figures.slice(0, shares));
  // With nothing left over, one more comes out of the last other share that has any.
  const giver = (at) => figures.findLastIndex((figure, other) => other < shares && other !== at && figure > 0);
  const may = (at, by) => (by < 0 ? figures[at] > 0 : at < shares ? left > 0 || giver(at) >= 0 : figures[at] < figures[at - 1]);
  function step(at, by) {
    if (!may(at, by)) return;
    if (by > 0 && at < shares && left <= 0) figures[giver(at)] -= 1;
    figures[at] += by;
    if (panel.within) figures[shares] = Math.min(figures[shares], figures[shares - 1]);
    panel.touched = true;
    change();
  }
  const stepper = (column, at) => {
    const button = (sign, by, word) =>
      h("button", { type: "button", "aria-label": `${word} ${column}`, "aria-disabled": String(!may(at, by)), onclick: () => step(at, by) }, sign);
    return h("div.stepper", null, h("span.label", null, column), button("+", 1, "More"),
      h("output", { "aria-label": column }, figures[at]), button("−", -1, "Less"));
  };
  return h("fieldset", { "data-key": row.word },
    h("legend", null, h("bdi.name", { class: row.tone }, row.label), ` has ${total}. `,
      h("span", { class: left ? "warn" : "dim" }, left ? `${left} left over` : row.detail)),
    h("div.steppers", null, panel.columns.map(stepper)));
}

function share({ line, rows, touched, moment }) {
  const words = touched ? rows.flatMap((row) => [row.word, ...row.figures]) : [];
  return run({ line: [line, ...words].join(" "), moment });
}

export function ticks({ ticks, stem, between = "", moment }) {
  const ticked = ticks.filter((tick) => tick.ticked);
  const line = `${stem} ${ticked.map((tick) => tick.word).join(between)}`.trim();
  const box = (tick) =>
    h("label.tick", null,
      h("input", { type: "checkbox", checked: tick.ticked, onchange: () => ((tick.ticked = !tick.ticked), change()) }),
      h("span", null, tick.label, " ", h("small", null, tick.detail)));
  return form("form.stack", () => run({ line, moment }), ticks.map(box), h("button.primary", null, `Go on with ${ticked.length} ticked`));
}
