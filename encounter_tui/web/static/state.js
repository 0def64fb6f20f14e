// What the page knows just now. Whatever changes it calls `change`, and the page is drawn again.

export const CLOSED = "The GM has closed the table.";

export const page = {
  view: null,
  tab: "fight",
  panels: [], // what lies over the question, such as pick lists; the last is on top
  notice: null,
  odds: [],
  mine: "", // which of my heroes the sheet is of
  other: null, // the sheet of someone who is not mine
  earlier: null, // the story, once more of it has been asked for than a view holds
  missed: [], // what happened while this seat was away, until that is dismissed
  seats: [],
  unread: 0,
  letters: false, // the pad brings up the phone's own keyboard
  busy: false,
  offline: false,
  closed: false, // the GM has stopped hosting, and has not begun again
  ended: "",
};

let draw = () => {};

export function drawWith(how) {
  draw = how;
}

export function change(changes = {}) {
  Object.assign(page, changes);
  draw();
}

// A phone may throw away a locked page, so what is half typed is kept for its return.
const kept = {};
try {
  Object.assign(kept, JSON.parse(sessionStorage.getItem("encounter")));
} catch {} // storage may be turned off

export const recall = (name) => kept[name] ?? "";

export function keep(name, value) {
  kept[name] = value;
  try {
    sessionStorage.setItem("encounter", JSON.stringify(kept));
  } catch {}
}

export function draft(name, value) {
  keep(name, value);
  draw();
}
