// Writes names on a plan where there is room for them, so that more appear as one zooms in.

import { fill, svg } from "./dom.js";

/** @import { Bounds, Camera } from "./camera.js" */

/**
 * @typedef {object} Label
 * @property {string} text
 * @property {Bounds} bounds Of what it names.
 * @property {boolean} isLit
 */

/** With more than this in sight, names would hide the map, so only what is lit has one. */
const MOST_IN_SIGHT = 40;
/** In pixels. A character's width is a guess on the wide side, which spares measuring. */
const [CHARACTER, LINE, CLEARANCE] = [8, 15, 13];

export class Labels {
  /** In the picture's pixels, not the plan's units. */
  element = svg("g", { class: "labels" });
  /** @type {Label[]} */
  #all = [];

  /** @param {Camera} camera */
  constructor(camera) {
    this.camera = camera;
    camera.surface.append(this.element);
    camera.watchers.push(() => this.#place());
  }

  /** @param {Label[]} labels The first have the first choice of room. */
  show(labels) {
    this.#all = labels;
    this.#place();
  }

  #place() {
    const sight = this.camera.sight();
    const inSight = this.#all.filter(({ bounds }) => overlap(bounds, sight));
    const wanted = inSight.filter(({ isLit }) => isLit || inSight.length <= MOST_IN_SIGHT);
    /** @type {Bounds[]} */
    const taken = [];
    const texts = wanted.slice(0, MOST_IN_SIGHT).map(({ text, bounds, isLit }) => {
      const { x, y, width, height } = this.camera.onScreen(bounds);
      const size = { width: text.length * CHARACTER, height: LINE };
      const middle = x + width / 2;
      const tops = [y - CLEARANCE - LINE, y + height + CLEARANCE / 2];
      const spots = tops.map((top) => ({ x: middle - size.width / 2, y: top, ...size }));
      const spot = spots.find((it) => !taken.some((other) => overlap(it, other)));
      if (spot) taken.push(spot);
      return spot && svg("text", { class: isLit && "lit", x: middle, y: spot.y + LINE - 2 }, text);
    });
    fill(this.element, texts);
  }
}

/** @param {Bounds} one @param {Bounds} other */
function overlap(one, other) {
  return (
    one.x <= other.x + other.width &&
    other.x <= one.x + one.width &&
    one.y <= other.y + other.height &&
    other.y <= one.y + one.height
  );
}
