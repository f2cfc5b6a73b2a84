/** The kit of the usual game, on the page of its rules. */

import { find } from "./dom.js";
import { offerKit } from "./kit-order.js";

const form = find("#kit", HTMLFormElement);

offerKit(form, form.dataset.game ?? "", async () => ({}));
