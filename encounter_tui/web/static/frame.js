// Putting the parts together: the pages, their tabs, and where the focus goes.

import { header, heroes, panes } from "./board.js";
import { urge } from "./calling.js";
import { dock } from "./dock.js";
import { h, icon, patch, unseen } from "./dom.js";
import { joinZones, map } from "./map.js";
import { sheet } from "./sheet.js";
import { change, CLOSED, page } from "./state.js";
import { fetchSeats, goal, latest, missed, story } from "./story.js";
import { toggleMenu } from "./taps.js";

const TABS = {
  fight: ["Fight", "M4 4l13 13M20 4 7 17M14 19l5-5M10 19l-5-5M17 17l3 3M7 17l-3 3", (view) => [heroes(view), missed(), latest(view), goal(view), !page.closed && company(view), panes(view)]],
  map: ["Map", "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14", map],
  sheet: ["Sheet", "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8zM4 21a8 6 0 0 1 16 0", sheet],
  story: ["Story", "M4 4h16v12H10l-5 4v-4H4zM8 8h8M8 12h5", story],
};
const MORE = "M4 7h16M4 12h16M4 17h16";
const part = (id) => document.getElementById(id);
let urged;

const company = (view) => h("p.company", null, view.company.length ? `Connected: ${view.company.join(", ")}` : "Nobody else is connected.");

function turnTo(tab) {
  change({ tab, other: null, panels: page.panels.some((panel) => panel.kind === "menu") ? [] : page.panels });
  if (tab === "story") fetchSeats();
}

function tabs() {
  const tab = ([id, [label, shape]]) =>
    h("button.tab", { "aria-current": page.tab === id && "page", onclick: () => turnTo(id) }, icon(shape), label,
      id === "story" && page.unread > 0 && h("span.badge", null, unseen(", new talk")));
  const expanded = String(page.panels.some((panel) => panel.kind === "menu"));
  return [Object.entries(TABS).map(tab), h("button.more", { "aria-expanded": expanded, onclick: toggleMenu }, icon(MORE), "More")];
}

export function draw() {
  const { view } = page;
  part("dock").hidden = part("tabs").hidden = !view;
  const urgent = page.ended || (page.closed && CLOSED) || page.notice || (page.offline && "No signal. Reconnecting.");
  if (urgent && urgent !== urged) urge(urgent.text ?? urgent);
  else if (urged && !urgent) urge("");
  urged = urgent;
  if (!view) return drawEmpty();

  const focused = document.activeElement;
  if (page.tab === "story") page.unread = 0;
  document.body.dataset.role = view.seat.role;
  document.body.classList.toggle("busy", page.busy);
  document.body.classList.toggle("sheeted", Boolean(page.other || view.heroes.length));
  document.body.classList.toggle("reading", page.tab !== "fight");
  document.body.classList.toggle("called", Boolean(view.call) && !page.closed);
  patch(part("top"), header(view));
  patch(part("main"), Object.entries(TABS).map(([id, [label, , content]]) =>
    h("div.page", { id: `page-${id}`, class: page.tab === id && "shown", role: "region", "aria-label": `${label} page`, tabindex: id !== "story" && 0 }, content(view))));
  patch(part("dock"), dock(view));
  patch(part("tabs"), tabs());
  joinZones();
  if (focused !== document.body && !(focused === document.activeElement && focused.getClientRects().length)) refocus(focused);
}

/** What had the focus has moved, gone, or been put out of sight. */
function refocus(old) {
  const next = old.getClientRects().length ? old : old.isConnected ? part(`page-${page.tab}`) : part("asked");
  next.focus({ preventScroll: true });
}

function drawEmpty() {
  document.title = "Encounter";
  for (const id of ["dock", "tabs", "spoken"]) patch(part(id));
  patch(part("top"), h("h1", null, "Encounter"));
  patch(part("main"), h("p.empty", null, page.ended || (page.closed && CLOSED) || (page.offline ? "The table cannot be reached. Trying again…" : "Joining…")));
}
