// A combatant's sheet: my hero's, or whoever's name was tapped.

import { h } from "./dom.js";
import { change, page } from "./state.js";

const LIST = /^[^,;]+ [0-9/%]+(, [^,;]+ [0-9/%]+){2,}$/;

export function sheet({ heroes, board }) {
  const acting = board.panes[0].rows.find((row) => row.current)?.who;
  const shown = page.other ?? heroes.find((hero) => hero.who === (page.mine || acting)) ?? heroes[0];
  if (!shown) return h("p.empty", null, "Tap a name in Initiative or on the map to see its sheet.");
  const choose = ({ who, sheet }) =>
    h("button", { "aria-pressed": String(who === shown.who), onclick: () => change({ other: null, mine: who }) }, sheet[0].title);
  return [
    heroes.some((hero) => hero !== shown) && h("div.switch", null, heroes.map(choose)),
    page.other && !heroes.length && h("div.switch", null, h("button", { onclick: () => change({ other: null, tab: "fight" }) }, "Close")),
    shown.sheet.map(({ title, lines }, at) =>
      h("section.card.sheet", { class: !at && "first" }, h(at ? "h3" : "h2", null, title), lines.map(fact))),
  ];
}

function fact([label, text]) {
  return h("div.fact", null, label && h("b", null, label), " ", LIST.test(text) ? figures(text) : h("span", null, text));
}

/** A list of skills is read at a glance as a grid. */
function figures(text) {
  const item = (each) => h("li", null, each.replace(/ \S+$/, " "), h("b", null, each.split(" ").at(-1)));
  return h("ul.figures", null, text.split(", ").map(item));
}
