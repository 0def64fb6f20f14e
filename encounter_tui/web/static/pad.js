// The number pad, for real dice and for a free roll.

import { form, h, icon } from "./dom.js";
import { change, draft, page, recall } from "./state.js";

const RUB_OUT = "M9 5h12v14H9l-6-7zM12 9l6 6M18 9l-6 6";

/** `name` is where the text is kept. `keys` are what may be typed besides figures, each with its meaning. */
export function pad({ name, hint, keys, space, enter, submit }) {
  const text = recall(name);
  const type = (more) => draft(name, (recall(name) + more).replace(/ +/g, " ").trimStart());
  const key = (label, typed = label) => h("button.digit", { type: "button", onclick: () => type(typed) }, label);
  const sign = ([word, meaning]) =>
    h("button.sign", { type: "button", onclick: () => type(word.length > 1 || word === "+" ? ` ${word} ` : word) },
      h("b", null, word), " ", h("small", null, meaning));
  return form("form.pad", () => recall(name).trim() && submit(recall(name).trim()),
    h("label.label", { for: "dice" }, hint),
    h("div.entry", null,
      h("input", {
        id: "dice", value: text, inputmode: page.letters ? "text" : "none", autocomplete: "off", autocapitalize: "off",
        spellcheck: "false", oninput: (event) => draft(name, event.target.value),
      }),
      h("button", { type: "button", "aria-pressed": String(Boolean(page.letters)), onclick: letters }, "abc"),
      h("button", { type: "button", "aria-label": "Rub out", onclick: () => draft(name, recall(name).replace(/([a-z]+ ?|.)$/u, "")) }, icon(RUB_OUT))),
    h("div.keys", null,
      h("div.digits", null, [..."123456789"].map((digit) => key(digit)),
        h("button", { type: "button", onclick: () => type(" ") }, space), key("0"),
        h("button", { class: text.trim() && "primary" }, enter)),
      keys.length > 0 && h("div.signs", null, keys.map(sign))));
}

/** The phone's own keyboard, for whatever the pad lacks. */
function letters() {
  change({ letters: !page.letters });
  if (page.letters) document.getElementById("dice").focus();
}
