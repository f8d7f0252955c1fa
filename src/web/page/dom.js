// Building the page. Strings only ever become text nodes, so no input can become markup.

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

/** @param {string[]} names @param {string} value @param {() => unknown} [onchange] */
export function menu(names, value, onchange = () => {}) {
  const options = names.map((name) => h("option", { selected: name === value }, name));
  return h("select", { onchange: () => attempt(onchange) }, ...options);
}

/** @param {string} text @param {HTMLElement} control */
export const labelled = (text, control) => h("label", {}, h("span", {}, text), control);

/** @param {string} svg */
export const thermograph = (svg) =>
  h("img", {
    className: "plot",
    alt: "Thermograph",
    src: `data:image/svg+xml,${encodeURIComponent(svg)}`,
  });

/** @param {string} text @param {number} length */
export const abridged = (text, length) =>
  text.length > length ? `${text.slice(0, length)}…` : text;

/** @param {string} message */
export function complain(message) {
  document.querySelector("#error")?.replaceChildren(message);
}

/** Runs an action, and shows its error unless it was overtaken. @param {() => unknown} action */
export async function attempt(action) {
  complain("");
  try {
    await action();
  } catch (error) {
    if (error instanceof Error && error.name !== "AbortError") complain(error.message);
  }
}

/** @param {File} file @returns {Promise<string>} */
export function textOf(file) {
  // Unlike `File.text`, a reader heeds a UTF-16 byte-order mark.
  const reader = new FileReader();
  reader.readAsText(file);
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
