// The header, my heroes, and the panes.

import { h, unseen } from "./dom.js";
import { CLOSED, page } from "./state.js";
import { showSheet } from "./taps.js";

const MARKS = new Map([["▶", "acting"], ["✓", "has acted"], ["✗", "out"]]);
const MOST_PIPS = 10;

export function header({ board, call }) {
  return [
    h("div.heading", null, h("h1", null, board.title || "Encounter"), board.fight && h("p.round", null, `Round ${board.round}`)),
    board.meters.length > 0 && h("ul.meters", { "aria-label": "Pools" }, board.meters.map(meter)),
    page.closed || page.offline
      ? h("p.banner.offline", null, page.closed ? CLOSED : "No signal. Reconnecting…")
      : call && h("p.banner.call", { "data-key": call }, call),
  ];
}

function meter({ label, value, maximum, tone }) {
  const pips = maximum <= MOST_PIPS && Array.from({ length: maximum }, (_, at) => h("i", { class: at < value && "full" }));
  return h("li", { class: tone }, h("span.label", null, label), " ", h("b", null, value),
    maximum > 0 && (pips ? [unseen(` of ${maximum}`), h("span.pips", null, pips)] : h("span.label", null, `of ${maximum}`)));
}

function gauge({ label, value, maximum, rough, rising }) {
  if (value === undefined) return h("span.gauge", null, h("span.label", null, `${label} ?`));
  if (maximum === undefined) return h("span.count", null, h("span.label", null, label), " ", h("b", null, value));
  const part = maximum ? Math.max(0, Math.min(1, value / maximum)) : 0;
  const tone = rising ? "note" : part > 0.5 ? "good" : part > 0.25 ? "warn" : "bad";
  const figures = rough ? unseen(`about ${Math.round(100 * part)}%`) : h("b", null, `${value}/${maximum}`);
  return h("span.gauge", null, h("span.label", null, label), " ", figures,
    h("svg", { class: tone, "aria-hidden": "true" }, h("rect", { width: `${100 * part}%`, height: "100%" })));
}

function lane({ at, length, start, end, posts }) {
  const x = (place) => `${(100 * place) / (length || 1)}%`;
  return h("span.lane", null, h("span.label", null, start),
    h("svg", { role: "img", "aria-label": `${at} of ${length}` },
      h("rect", { y: 9, width: "100%", height: 2 }),
      posts.map((post) => h("rect", { x: x(post), y: 3, width: 2, height: 14 })),
      h("circle", { cx: x(at), cy: 10, r: 7 })),
    h("span.label", null, end));
}

function cell(each) {
  if (each.gauge) return gauge(each.gauge);
  if (each.lane) return lane(each.lane);
  const meaning = MARKS.get(each.text);
  const text = meaning ? [h("span", { "aria-hidden": "true" }, each.text), unseen(meaning)] : each.text;
  return h("span", { class: each.tone }, text);
}

const filled = (each) => Boolean(each?.gauge || each?.lane || each?.text?.trim());
const barred = ({ gauge }) => Boolean(gauge) && (gauge.value === undefined || gauge.maximum !== undefined);

/** A row of Initiative, whose cells are a mark, a name, a rank, gauges and a state. */
function fighter({ cells: [mark, name, rank, ...rest], who, current }, _, rows) {
  const bars = rest.filter(barred);
  const blanks = Math.max(...rows.map(({ cells }) => cells.filter(barred).length)) - bars.length; // to keep the columns
  return h("button.fighter", { "data-key": who, class: current && "current", onclick: () => showSheet(who) },
    h("span.mark", null, cell(mark)),
    h("span.who", null, h("bdi.name", { class: name.tone }, name.text), " ", filled(rank) && h("span.rank", null, cell(rank))),
    h("span.gauges", null, bars.map(cell), Array.from({ length: blanks }, () => h("span.gauge"))),
    h("span.state", null, rest.filter((each) => filled(each) && !barred(each)).map(cell)));
}

export function heroes({ board, heroes }) {
  const rows = board.panes[0].rows.filter((row) => heroes.some((hero) => hero.who === row.who));
  return rows.length > 0 && h("section.card.mine", { "data-key": "mine", "aria-label": "Mine" }, rows.map(fighter));
}

export const card = (what, title, ...children) =>
  h(`section.card${what}`, { "data-key": title }, h("h2", null, title), children);

export function panes({ board: { panes: [initiative, ...others], notes } }) {
  const order = h("ol", null, initiative.rows.map(fighter).map((row) => h("li", { "data-key": row.dataset.key }, row)));
  return [card(".initiative", initiative.title, order), others.map(pane), notes && pane(notes)];
}

function pane({ title, rows, header }) {
  const across = Math.max(0, ...rows.map((row) => row.cells.length));
  const columns = [...Array(across).keys()].filter((at) => rows.some(({ cells }) => cells.length > 1 && filled(cells[at])));
  const line = ({ cells, current }) =>
    h("tr", { class: current && "current" }, cells.length === 1
      ? h("td", { colspan: columns.length || 1 }, cell(cells[0]))
      : columns.map((at) => h("td", null, cells[at] && cell(cells[at]))));
  const heads = columns.map((at) => (header[at] ? h("th", { scope: "col" }, header[at]) : h("td")));
  return card("", title, h("table", { "aria-label": title },
    header.length > 0 && h("thead", null, h("tr", null, heads)), h("tbody", null, rows.map(line))));
}
