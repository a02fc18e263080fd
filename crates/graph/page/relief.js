// Paints the ground under a plan.

import { html, svg } from "./dom.js";

/** @import { Relief } from "./data.d.ts" */

/** A grey that shows on both light and dark paper. */
const GREY = [112, 126, 150];
const OPACITY_PER_SHADE = 8;

/** @param {Relief} relief */
export function drawRelief({ columns: width, rows: height, shades, matrix }) {
  const pixels = new ImageData(width, height);
  let next = 0;
  for (const [, letter = "a", length] of shades.matchAll(/([a-z])(\d*)/g)) {
    const colour = [...GREY, (Number.parseInt(letter, 36) - 10) * OPACITY_PER_SHADE];
    for (let left = Number(length || 1); left > 0; left--) pixels.data.set(colour, 4 * next++);
  }
  const canvas = html("canvas", { width, height });
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  const transform = `matrix(${matrix})`;
  return svg("image", { class: "relief", width, height, transform, href: canvas.toDataURL() });
}
