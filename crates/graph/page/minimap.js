// A small copy of a graph that does not fit its window, with the part that is in sight.

import { boundsOf } from "./diagram.js";
import { svg } from "./dom.js";

/** @import { Bounds, Camera } from "./camera.js" */
/** @import { Box } from "./data.d.ts" */

export class Minimap {
  #boxes = svg("path", { class: "boxes" });
  #chosen = svg("path", { class: "chosen" });
  #sight = svg("path", { class: "sight" });
  element = svg(
    "svg",
    { class: "minimap", "aria-hidden": "true" },
    this.#boxes,
    this.#chosen,
    this.#sight,
  );
  /** @type {Bounds} */
  #whole = { x: 0, y: 0, width: 0, height: 0 };

  /** @param {Camera} camera */
  constructor(camera) {
    this.camera = camera;
    camera.element.append(this.element);
    camera.watchers.push(() => this.#follow());
    this.element.addEventListener("pointerdown", (event) => {
      this.element.setPointerCapture(event.pointerId);
      this.#steer(event);
    });
    this.element.addEventListener("pointermove", (event) => {
      if (this.element.hasPointerCapture(event.pointerId)) this.#steer(event);
    });
  }

  /** @param {Box[]} boxes */
  draw(boxes) {
    this.#whole = boundsOf(boxes);
    const { x, y, width, height } = this.#whole;
    this.element.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    this.#boxes.setAttribute("d", boxes.map((box) => outline(boundsOf([box]))).join(""));
    this.#follow();
  }

  /** @param {Box | undefined} box */
  mark(box) {
    this.#chosen.setAttribute("d", box ? outline(boundsOf([box])) : "");
  }

  #follow() {
    this.element.toggleAttribute("hidden", this.camera.holds(this.#whole));
    this.#sight.setAttribute("d", outline(this.camera.sight()));
  }

  /** @param {PointerEvent} event */
  #steer({ clientX, clientY }) {
    const toGraph = this.element.getScreenCTM()?.inverse();
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(toGraph);
    this.camera.centre({ x, y, width: 0, height: 0 });
  }
}

/** @param {Bounds} bounds */
function outline({ x, y, width, height }) {
  return `M${x} ${y}h${width}v${height}h${-width}z`;
}
