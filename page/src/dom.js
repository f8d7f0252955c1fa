// Helpers that build the page. Strings always become text nodes, so input can never become markup.

/** @typedef {Node | string} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {string} className @param {...Child} children */
export const box = (className, ...children) => h("div", { className }, ...children);

/** @param {string} text @param {() => unknown} action @param {string} [title] */
export function button(text, action, title) {
  const element = h("button", { type: "button", onclick: () => attempt(action) }, text);
  if (title) element.title = element.ariaLabel = title;
  return element;
}

/**
 * A menu whose choices and value are set from the model each time the view is drawn.
 * @param {(value: string) => unknown} choose
 */
export function menu(choose) {
  const element = h("select", { onchange: () => attempt(() => choose(element.value)) });
  let listed = "";
  /** @param {(string | string[])[]} choices each is a value, or a [value, text] pair @param {string} value */
  function show(choices, value) {
    const pairs = choices.map((choice) => (typeof choice === "string" ? [choice, choice] : choice));
    if (listed !== (listed = JSON.stringify(pairs)))
      element.replaceChildren(...pairs.map(([value, text]) => h("option", { value }, text)));
    element.value = value;
  }
  return Object.assign(element, { show });
}

/**
 * Makes a list of buttons a single tab stop. The arrow keys move between the buttons.
 * @param {HTMLElement} list
 */
export function oneStop(list) {
  const buttons = [...list.querySelectorAll("button")];
  const first = buttons.find((item) => item.ariaCurrent === "true") ?? buttons[0];
  buttons.forEach((item, i) => {
    item.tabIndex = item === first ? 0 : -1;
    item.onkeydown = (event) => {
      const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[event.key];
      if (!step) return;
      event.preventDefault();
      buttons[i + step]?.focus();
    };
  });
  return list;
}

/** @param {string} tag @param {Record<string, string | number>} attributes */
export function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/** Puts text on the clipboard, and throws if the browser refuses. @param {string} text */
export async function copyText(text) {
  if (navigator.clipboard) return navigator.clipboard.writeText(text);

  // On plain HTTP, a browser can copy only the text that is selected.
  const focused = document.activeElement;
  const field = h("textarea", { className: "unseen", readOnly: true, value: text });
  document.body.append(field);
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (focused instanceof HTMLElement) focused.focus({ preventScroll: true });
  if (!isCopied) throw new Error("This browser would not copy the text.");
}

/**
 * Shows a value. A long value is collapsed, and can be expanded and copied.
 * @param {string} text
 */
export function valueText(text) {
  if (text.length <= 80) return h("code", {}, text);
  const copy = button("Copy", () => copyText(text));
  const summary = h("summary", {}, h("code", {}, abridged(text, 60)));
  return h("details", {}, summary, copy, h("code", { className: "whole" }, text));
}

/** @param {number} chance */
export const percent = (chance) => `${Math.min(99, Math.max(1, Math.round(100 * chance)))}%`;

/** @param {string} text @param {HTMLElement} control */
export const labelled = (text, control) => h("label", {}, h("span", {}, text), control);

/** @typedef {{value: string, svg: string, tikz: string, mean: string, temperature: string}} Plot */

/** @param {Plot} plot */
export const thermograph = ({ value, svg, tikz, mean, temperature }) => [
  h("h2", {}, `Mean ${mean}, temperature ${temperature}`),
  h("p", { className: "note" }, `The thermograph of ${abridged(value, 60)}`),
  h("img", {
    className: "plot",
    alt: "Thermograph",
    src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
  }),
  box(
    "row",
    button("Plot as SVG", () => download("thermograph.svg", svg)),
    button("Plot as TikZ", () => download("thermograph.tex", tikz)),
  ),
];

/** @param {string} text @param {number} length */
export const abridged = (text, length) =>
  text.length > length ? `${text.slice(0, length)}…` : text;

/** Scrolls just far enough to show an element. @param {Element} element */
export const reveal = (element) => element.scrollIntoView({ block: "nearest" });

/**
 * Shows an error over the bottom of the page, so that the layout does not move.
 * @param {string} message
 */
export function complain(message) {
  document.querySelector("#error")?.replaceChildren(message);
}

/**
 * Runs an action and shows any error, unless the action was cancelled.
 * @param {() => unknown} action
 */
export async function attempt(action) {
  complain("");
  try {
    await action();
  } catch (error) {
    if (error instanceof Error && error.name !== "AbortError") complain(error.message);
  }
}

/**
 * The character set of a file. An SGF file declares its own, and the default is Latin-1.
 * @param {string} text
 */
function charsetOf(text) {
  const start = text.search(/\(\s*;/);
  if (start < 0 || /format:/i.test(text.slice(0, start))) return "utf-8";
  return /[;\]\s]CA\s*\[([^\]]+)\]/.exec(text.slice(start))?.[1] ?? "iso-8859-1";
}

/** @param {File} file @returns {Promise<string>} */
export async function textOf(file) {
  // Unlike `File.text`, a FileReader respects a UTF-16 byte-order mark.
  const reader = new FileReader();
  reader.readAsText(file, charsetOf(await file.text()));
  return new Promise((resolve) => (reader.onloadend = () => resolve(String(reader.result ?? ""))));
}

/** @param {string} text @param {(text: string) => unknown} use */
export function opener(text, use) {
  const input = h("input", { type: "file", hidden: true });
  input.onchange = () =>
    attempt(async () => {
      const [file] = input.files ?? [];
      if (file)
        await textOf(file)
          .finally(() => (input.value = ""))
          .then(use);
    });
  return h(
    "span",
    {},
    button(text, () => input.click()),
    input,
  );
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
