/** What a link asks of the page. Its key follows the `#`, and stays there until it has been used. */

/** @import { Panels } from "./panels.js" */

/** @param {"invite" | "seat"} name */
export const keyInAddress = (name) => new URLSearchParams(location.hash.slice(1)).get(name) ?? "";

/**
 * Open the dialog that a link leads to. Nothing is taken without a tap, since chat apps open links to preview them.
 * @param {Panels} panels
 * @param {import("../types.js").Update} update
 * @param {boolean} inviting whether the viewer is a host with free seats, who is shown the invitation once
 */
export async function arrive(panels, { member, over }, inviting) {
  if (keyInAddress("seat")) {
    await panels.open("following");
  } else if (keyInAddress("invite") && !member && !over) {
    await panels.open("joining");
  } else if (inviting && !history.state?.invited) {
    history.replaceState({ invited: true }, "");
    await panels.open("invitation");
  }
}
