// Starts the page that `trigc graph` writes, which has its project's data inside.

import { Viewer } from "./viewer.js";

const viewer = new Viewer({});
document.body.append(viewer.header, viewer.element);
viewer.show(JSON.parse(document.getElementById("data")?.textContent ?? ""));
