// The fields that are typed into in the Analyse tab: the board's size, and a whole position.

import { attempt, h, labelled } from "./dom.js";

const LONGEST_SIDE = 60;

/**
 * The Rows and Columns fields.
 * @param {{resize: (axis: number, length: number) => unknown, changed: () => void}} on
 * @param {AbortSignal} life
 */
export function sizeFields({ resize, changed }, life) {
  const fields = ["Rows", "Columns"].map((name) => ({
    name,
    input: h("input", { type: "number", min: "1", max: String(LONGEST_SIDE), required: true }),
    isTyped: false,
    isRefused: false,
    length: 0,
  }));

  /** Applies the sizes that were typed. A tap on a button does not always end the typing. */
  function commit() {
    fields.forEach((field, axis) => {
      if (!field.isTyped) return;
      field.isTyped = false;
      field.isRefused = !field.input.validity.valid;
      if (field.isRefused) changed();
      else attempt(() => resize(axis, field.input.valueAsNumber));
    });
  }

  /** Shows a board's size. A refused size stays until that side changes. @param {number[]} size */
  function show(size) {
    fields.forEach((field, axis) => {
      if (field.length !== size[axis]) field.isRefused = false;
      field.length = size[axis];
      field.input.ariaInvalid = String(field.isRefused);
      if (!field.isTyped && !field.isRefused) field.input.valueAsNumber = field.length;
    });
  }

  function mistake() {
    const name = fields.find(({ isRefused }) => isRefused)?.name;
    return name ? `${name} must be a whole number from 1 to ${LONGEST_SIDE}.` : "";
  }

  // Resizing moves everything under the board, so it waits until a click there is complete.
  let isPressed = false;
  const listening = { signal: life, capture: true };
  addEventListener("pointerdown", () => (isPressed = true), listening);
  for (const type of ["pointerup", "pointercancel", "keydown"])
    addEventListener(type, () => (isPressed = false), listening);
  addEventListener("click", commit, listening);

  for (const field of fields) {
    field.input.oninput = () => (field.isTyped = true);
    field.input.onchange = field.input.onblur = () => isPressed || commit();
  }
  return { commit, show, mistake, labels: fields.map(({ name, input }) => labelled(name, input)) };
}

/**
 * The box for the text of a position. Pasted text is read at once only if it fills the whole box,
 * because otherwise it is a part of a position that is still being typed.
 * @param {string} draft @param {{typed: (text: string) => void, read: (text: string) => unknown}} on
 */
export function positionBox(draft, { typed, read }) {
  const text = h("textarea", { rows: 2, value: draft, ariaLabel: "Position" });
  text.placeholder = "Paste a position in any spelling, or type one and press Read";
  let isWhole = false;
  text.onpaste = () => {
    const kept = text.value.slice(0, text.selectionStart) + text.value.slice(text.selectionEnd);
    isWhole = kept.trim() === "";
  };
  text.oninput = () => {
    typed(text.value);
    if (isWhole) attempt(() => read(text.value));
    isWhole = false;
  };
  return text;
}
