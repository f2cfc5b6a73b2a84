/** The form's questions: switches, picks and sliders, found by their `data-key`. */

import { find } from "../dom.js";

/** @typedef {import("../types.js").Control["value"]} Value */
/** @typedef {import("../types.js").FormState["controls"]} Controls */

/** @param {HTMLFormElement} form */
const inputs = (form) => [...form.querySelectorAll("input")].filter((input) => input.dataset.key);

/**
 * @param {HTMLInputElement} input
 * @returns {Value}
 */
const valueOf = (input) => (input.type === "checkbox" ? input.checked : JSON.parse(input.value));

/** @param {HTMLInputElement} slider */
function label(slider) {
  find("b", HTMLElement, slider.parentElement ?? document).textContent = slider.value;
}

/**
 * @param {HTMLFormElement} form
 * @param {(key: string, value: Value) => void} answered
 */
export function listen(form, answered) {
  for (const input of inputs(form)) {
    const tell = () => answered(input.dataset.key ?? "", valueOf(input));
    input.addEventListener("input", tell);
    if (input.type !== "range") continue;
    input.addEventListener("input", () => label(input));
    for (const button of input.parentElement?.querySelectorAll("button") ?? []) {
      button.addEventListener("click", () => {
        input.valueAsNumber += Number(button.dataset.step);
        label(input);
        tell();
      });
    }
  }
}

/**
 * @param {HTMLFormElement} form
 * @param {Controls} controls
 */
export function show(form, controls) {
  for (const input of inputs(form)) {
    const control = controls[input.dataset.key ?? ""];
    if (!control) continue;
    const { value, allowed } = control;
    if (input.type === "range") {
      Object.assign(input, { min: allowed[0], max: allowed.at(-1), value });
      label(input);
    } else if (input.type === "radio") {
      input.checked = valueOf(input) === value;
      input.disabled = !allowed.includes(valueOf(input));
    } else {
      input.checked = value === true;
      input.disabled = allowed.length < 2;
    }
  }
  for (const note of form.querySelectorAll("[data-limit]")) {
    note.textContent = controls[note.getAttribute("data-limit") ?? ""]?.limit ?? "";
  }
}
