/** The form for a worksheet of puzzles. */

import { find } from "./dom.js";
import { downloadOnSubmit } from "./download.js";
import { request } from "./http.js";
import { t } from "./words.js";

const form = find("#worksheet", HTMLFormElement);
const sheet = find("[name=sheet]", HTMLInputElement, form);

downloadOnSubmit(form, (query) => request(`${form.dataset.path}?${query}`), t("Your worksheet is being drawn …"), t("Your worksheet is ready."));
form.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement) sheet.value = "1";
});
