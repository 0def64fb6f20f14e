// The map: zones as boxes in rows, with a line between each two that touch.

import { h, patch, unseen } from "./dom.js";
import { showSheet } from "./taps.js";

const ACROSS = 3;

/** Each row is one step further from the first zone, so a line never has to cross a row. */
function rowsOf(zones) {
  const left = new Map(zones.map((zone) => [zone.name, zone]));
  const rows = [];
  let row = [];
  while (left.size) {
    const near = [...new Set(row.flatMap((zone) => zone.adjacent))].filter((name) => left.has(name));
    row = (near.length ? near : [left.keys().next().value]).map((name) => left.get(name));
    row.forEach((zone) => left.delete(zone.name));
    rows.push(row);
  }
  return rows;
}

/** Whether lines alone would mislead, since one would run behind a box. */
const tangled = (row) =>
  row.length > ACROSS || row.some((zone, at) => row.slice(at + 2).some((other) => zone.adjacent.includes(other.name)));

export function map({ board: { zones }, heroes }) {
  const mine = new Set(heroes.map((hero) => hero.who));
  const rows = rowsOf(zones);
  const spelled = rows.some(tangled);
  const token = ({ who, name, tone, out, current, hidden, facing, deck }) => [
    deck && h("span.deck", null, `Aboard ${deck}`),
    facing && [h("span.facing", { "aria-hidden": "true" }, "×"), unseen("in Reach of")],
    h("button.token", { class: [tone, out && "out", current && "current", mine.has(who) && "own"].filter(Boolean).join(" "), onclick: () => showSheet(who) },
      h("bdi", null, name), out && unseen(", out"), current && unseen(", acting"), hidden && " (hidden)"),
  ];
  const box = ({ name, marks, adjacent, spans, groups }) =>
    h("div.zone", { "data-key": name, "data-near": JSON.stringify(adjacent), class: groups.flat().some(({ who }) => mine.has(who)) && "here" },
      h("h3", null, name),
      marks.length > 0 && h("p.marks", null, marks.join(", ")),
      adjacent.length > 0 && h("p", { class: spelled || spans.length ? "label" : "unseen" },
        `Next to ${adjacent.map((near, at) => `${near} ${spans[at] ?? ""}`.trim()).join(", ")}`),
      groups.length > 0 && h("ul", null, groups.map((group) => h("li", { class: group.length > 1 && "engaged" }, group.map(token)))));
  return h("section.map", { id: "map" }, h("h2.unseen", null, "Map"), h("svg.ways", { "aria-hidden": "true" }),
    rows.map((row) => h("div.zones", null, row.map(box))));
}

/** Draws the lines, once the boxes have their places. */
export function joinZones() {
  const whole = document.getElementById("map");
  if (!whole?.offsetParent) return;
  const boxes = new Map([...whole.querySelectorAll(".zone")].map((box) => [box.dataset.key, box]));
  const ways = [...boxes.values()].flatMap((box) =>
    JSON.parse(box.dataset.near).map((name) => boxes.get(name)).filter(Boolean).map((other) => way(box, other)));
  patch(whole.querySelector(".ways"), h("path", { d: ways.join("") }));
}

function way(...ends) {
  const [a, b] = ends.sort((one, other) => one.offsetTop - other.offsetTop);
  const [from, to] = [a, b].map((box) => box.offsetLeft + box.offsetWidth / 2);
  const [bottom, top] = [a.offsetTop + a.offsetHeight, b.offsetTop];
  if (top < bottom) return `M${from} ${top + a.offsetHeight / 2}H${to}`;
  const middle = (bottom + top) / 2;
  return `M${from} ${bottom}C${from} ${middle} ${to} ${middle} ${to} ${top}`;
}
