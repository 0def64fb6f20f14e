// Picking out the combatants' names in a sentence, in their side's colour.

import { h } from "./dom.js";

const CHANGE = "[0-9]+ → [0-9]+";
let tones = new Map();
let pattern = /^$/;

export function learnNames(board) {
  const tokens = board.zones.flatMap((zone) => zone.groups.flat());
  tones = new Map(tokens.filter((token) => token.name).map((token) => [token.name, token.side]));
  const names = [...tones.keys()].sort((a, b) => b.length - a.length);
  const escaped = names.map((name) => name.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  pattern = new RegExp(`(^|[^\\p{L}\\p{N}])(${[...escaped, CHANGE].join("|")})(?![\\p{L}\\p{N}])`, "u");
}

export const named = (text) =>
  text.split(pattern).map((part, at) => (at % 3 === 2 ? h("bdi.name", { class: tones.get(part) }, part) : part));
