// Making elements, and bringing the page up to date without losing focus, scrolling or a tap. Text is only ever text.

const SVG = new Set(["svg", "rect", "path", "circle"]);
const HANDLERS = ["onclick", "oninput", "onsubmit", "onchange", "onfocus"];

/** `h("button.primary", { onclick }, "Roll")`. A `data-key` keeps an element itself from one drawing to the next. */
export function h(what, given, ...children) {
  const [tag, ...classes] = what.split(".");
  const made = SVG.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag);
  const { class: more, ...rest } = given ?? {};
  const names = [...classes, more].filter(Boolean).join(" ");
  if (names) made.setAttribute("class", names);
  for (const [name, value] of Object.entries(rest)) {
    if (HANDLERS.includes(name)) made[name] = value;
    else if (value !== undefined && value !== null && value !== false) made.setAttribute(name, value === true ? "" : value);
  }
  made.append(...present(children));
  return made;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);
const kind = (node) => `${node.nodeName} ${node.dataset?.key ?? ""}`;

/** Makes `parent` hold the like of `children`, keeping each node that it can. */
export function patch(parent, ...children) {
  const old = new Map();
  for (const node of parent.childNodes) old.set(kind(node), [...(old.get(kind(node)) ?? []), node]);
  const wanted = present(children).map((fresh) => {
    const kept = old.get(kind(fresh))?.shift();
    return kept ? renewed(kept, fresh) : fresh;
  });
  for (const node of [...old.values()].flat()) node.remove();
  wanted.forEach((node, at) => {
    if (parent.childNodes[at] !== node) parent.insertBefore(node, parent.childNodes[at] ?? null);
  });
}

function renewed(node, fresh) {
  if (node.nodeType === Node.TEXT_NODE) {
    if (node.data !== fresh.data) node.data = fresh.data;
    return node;
  }
  for (const name of node.getAttributeNames()) if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of fresh.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  for (const name of HANDLERS) node[name] = fresh[name];
  const { value, checked } = fresh;
  patch(node, [...fresh.childNodes]);
  if (node.matches("input, select") && node.value !== value) node.value = value;
  if (node.matches("input")) node.checked = checked;
  return node;
}

export const unseen = (text) => h("span.unseen", null, text);

export const icon = (shape) => h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: shape }));

/** A form that stays on the page. */
export const form = (what, submit, ...children) =>
  h(what, { onsubmit: (event) => (event.preventDefault(), submit()) }, children);
