// Fields that are saved as they change, and refreshed without disturbing the host's typing.

import { attempt, h, reconcile } from "./dom.js";

/** @import { Form } from "./views.js" */
/** @typedef {HTMLInputElement | HTMLSelectElement} Field */

/** @type {WeakSet<Field>} */
const typing = new WeakSet();

/** @param {Element} root */
const fieldsOf = (root) =>
  /** @type {NodeListOf<Field>} */ (root.querySelectorAll("input[name], select[name]"));

/**
 * @param {Field} field
 * @returns {field is HTMLInputElement & { type: "checkbox" }}
 */
const isBox = (field) => field.type === "checkbox";

/**
 * @param {Element} root
 * @param {(field: string, value: string) => Promise<unknown>} save
 */
export function bind(root, save) {
  root.addEventListener("submit", (event) => event.preventDefault());
  for (const field of fieldsOf(root)) {
    field.addEventListener("input", () => typing.add(field));
    // Typing that ends where it began raises no change.
    field.addEventListener("blur", () => typing.delete(field));
    field.addEventListener("change", async () => {
      const value = isBox(field) ? (field.checked ? "on" : "off") : field.value;
      typing.delete(field);
      field.ariaInvalid = null;
      const saved = await attempt(field, () => save(field.name, value));
      if (!saved && field.type === "text") [field.ariaInvalid, field.value] = ["true", value];
    });
  }
}

/**
 * @param {Element} root
 * @param {Form} form
 */
export function fill(root, { values, choices }) {
  for (const field of fieldsOf(root)) {
    const [value, options] = [values[field.name], choices[field.name]];
    if (options)
      reconcile(field, options, String, ([value, label]) => h("option", { value }, label));
    if (value === undefined || typing.has(field) || field.ariaInvalid) continue;
    if (isBox(field)) field.checked = value === true;
    else if (field.value !== value) field.value = String(value);
  }
}

/**
 * Forget what was wrong, since the fields are about to show something else.
 * @param {Element} root
 */
export function forgive(root) {
  for (const field of fieldsOf(root)) field.ariaInvalid = null;
  for (const problem of root.querySelectorAll(".problem")) problem.remove();
}
