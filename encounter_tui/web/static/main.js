// Starts the page, and takes in each view.

import { call, speak } from "./calling.js";
import { draw } from "./frame.js";
import { ask, listen } from "./line.js";
import { joinZones } from "./map.js";
import { learnNames } from "./names.js";
import { change, draft, drawWith, keep, page, recall } from "./state.js";
import { fetchMissed, fetchStory, since } from "./story.js";
import { back, fetchMenu, settle } from "./taps.js";

const offers = (view) => JSON.stringify([view.moment, view.default, view.choices]);

let watched = null; // the story when the page was last in sight

function arrived(view, rejoined) {
  const before = page.view;
  if (before && offers(before) !== offers(view)) settle();
  if (before && before.moment !== view.moment) movedOn(view);
  // Half-typed dice last as long as the same roll is asked for, though others may answer meanwhile.
  const roll = view.dice ? JSON.stringify([view.board.round, view.question.title, view.dice.stem]) : "";
  if (roll !== recall("roll")) keep("dice", "");
  keep("roll", roll);
  const fresh = before ? since(before.story, view.story) : [];
  const asking = view.question && view.moment !== before?.moment ? [view.question.title, ...view.question.lines] : [];
  learnNames(view.board);
  change({ view, unread: page.unread + fresh.filter(([kind]) => kind === "note").length });
  // Nobody is at the shared display to scroll it.
  if (view.seat.role === "spectator") document.querySelector(".initiative .current")?.scrollIntoView({ block: "nearest" });
  call(view, before);
  speak([...fresh.map(([, text]) => text), ...asking]);
  catchUp(view, fresh.length);
  if (document.hidden) return;
  if (rejoined && view.seat.role === "player") fetchMissed(watched ? since(watched, view.story) : []);
  watched = view.story;
}

/** A panel answers the moment at which it was opened. One that has been typed or worked in stays. */
function movedOn(view) {
  page.odds = [];
  page.panels = page.panels.filter((panel) => !panel.moment || panel.moment === view.moment || panel.text || panel.touched);
  if (!page.busy && page.notice?.tone === "bad") page.notice = null;
}

/** Asks again for what is on the page but is no part of a view. */
async function catchUp(view, added) {
  page.panels.filter((panel) => panel.kind === "menu").forEach(fetchMenu);
  if (page.earlier) fetchStory(page.earlier.story.length + added);
  if (page.other) fetchOther(page.other.who);
  if (view.seat.role === "spectator") navigator.wakeLock?.request().catch(() => {});
  if (!view.question || !(view.default || view.dice || view.choices.length)) return;
  const reply = await ask({ do: "odds", moment: view.moment });
  if (reply?.odds && page.view?.moment === view.moment) change({ odds: reply.odds });
}

async function fetchOther(who) {
  const reply = await ask({ do: "sheet", who });
  if (reply && page.other?.who === who) change({ other: reply.sheet ? { who, sheet: reply.sheet } : null });
}

addEventListener("keydown", (event) => {
  if (!page.view || page.closed || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.repeat && event.key === "Enter") event.preventDefault();
  else if (event.key === "Enter" && !event.target.matches("a, button, input, select")) document.querySelector("#dock .primary")?.click();
  if (event.key === "Escape" && page.panels.length) back();
  if (/^[0-9]$/.test(event.key) && page.view.dice && !page.panels.length && !event.target.matches("input, select")) {
    event.preventDefault();
    page.tab = "fight";
    draft("dice", recall("dice") + event.key);
    document.getElementById("dice").focus();
    document.getElementById("dice").setSelectionRange(99, 99);
  }
});
addEventListener("resize", joinZones);
drawWith(draw);
draw();
listen(arrived);
