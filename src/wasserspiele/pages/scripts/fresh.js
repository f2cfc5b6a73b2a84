/** For a page that shows how far the viewer has come. After "back", the browser may show it as it was before. */

import { host } from "./host.js";

addEventListener("pageshow", (event) => event.persisted && host.reload());
