/** Asking before something is done that cannot be undone. The page needs the template `question.html`. */

import { find } from "./dom.js";

/**
 * @param {string} question
 * @param {string} deed what the button that confirms says
 * @returns {Promise<boolean>}
 */
export function isMeant(question, deed) {
  const dialog = find("#question", HTMLDialogElement);
  find("p", HTMLElement, dialog).textContent = question;
  find('[value="yes"]', HTMLElement, dialog).textContent = deed;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => (dialog.onclose = () => resolve(dialog.returnValue === "yes")));
}
