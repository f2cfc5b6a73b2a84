/** Finding and making elements. Strings always become text. */

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes false and null are left out */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An element that must be there.
 * @template {Element} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [kind]
 * @param {ParentNode} [within]
 * @returns {T}
 */
export function find(selector, kind, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`The page lacks ${selector}`);
  return /** @type {T} */ (found);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value != null) element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) => filled(document.createElement(tag), attributes, children);

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * Open a dialog with the focus on its field, if it asks for one, or else on itself and not on its first button.
 * @param {HTMLDialogElement} dialog
 */
export function present(dialog) {
  if (!dialog.open) dialog.showModal();
  if (!dialog.querySelector("[autofocus]:focus")) dialog.focus();
}

/** @param {HTMLDialogElement} dialog */
export function closeOnBackdrop(dialog) {
  dialog.addEventListener("pointerdown", ({ clientX: x, clientY: y, target }) => {
    const box = dialog.getBoundingClientRect();
    if (target === dialog && (x < box.left || x > box.right || y < box.top || y > box.bottom)) dialog.close();
  });
}

/**
 * A piece of the server's art, at a point in a picture.
 * @param {string} markup SVG elements, in which the server has escaped all text
 * @param {{x: number, y: number}} at
 */
export function art(markup, at, scale = 1) {
  const group = svg("g", { transform: `translate(${at.x} ${at.y}) scale(${scale})` });
  group.innerHTML = markup;
  return group;
}

/**
 * A whole picture from the server, as decoration.
 * @param {string} markup an `<svg>` element, in which the server has escaped all text
 */
export function picture(markup) {
  const holder = html("template");
  holder.innerHTML = markup;
  const drawn = find("svg", SVGSVGElement, holder.content);
  drawn.setAttribute("aria-hidden", "true");
  return drawn;
}
