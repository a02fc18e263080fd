// Draws a layout's boxes and arrows, and lays out an entry among its neighbours.

import { svg } from "./dom.js";

/** @import { Bounds } from "./camera.js" */
/** @import { Arrow, Box, Layout, Point } from "./data.d.ts" */
/** @import { Project } from "./project.js" */

const BOX_HEIGHT = 54;
const GAP = 14;
const COLUMN_GAP = 90;
const TALLEST_COLUMN = 14;

/** @param {Project} project @param {Box} box @param {number | undefined} view @param {number} hidden */
export function drawBox(project, box, view, hidden) {
  const { entry: id, centre, width } = box;
  const { kind, startsDisabled, wins, loses, name, summary, view: home } = project.entry(id);
  const worst = project.worstIn(id);
  const isGuest = kind === "trigger" && home !== view;
  const classes = ["node", kind, startsDisabled && "off", isGuest && "guest"];
  const ending = (wins && "wins") || (loses && "loses");
  const baseline = 3 - 6 * box.summary.length;
  const [left, top] = [-width / 2, -BOX_HEIGHT / 2];
  return svg(
    "g",
    {
      class: [...classes, ending].filter(Boolean).join(" "),
      transform: `translate(${centre})`,
      "data-entries": id,
    },
    svg(
      "title",
      {},
      [
        name,
        summary,
        isGuest && `in ${project.viewName(home)}`,
        hidden && `Choose it to see ${hidden} more of its arrows`,
      ]
        .filter(Boolean)
        .join("\n"),
    ),
    svg("rect", {
      x: left,
      y: top,
      width,
      height: BOX_HEIGHT,
      rx: kind === "variable" ? BOX_HEIGHT / 2 : kind === "trigger" ? 8 : 2,
    }),
    svg("text", { class: "name", y: baseline }, box.name),
    box.summary.map((line, at) =>
      svg("text", { class: "summary", y: baseline + 15 + 12 * at }, line),
    ),
    worst &&
      worst !== "note" &&
      svg("circle", { class: `dot ${worst}`, cx: -left - 2, cy: top + 2, r: 6 }),
    hidden > 0 && svg("text", { class: "more", x: -left - 4, y: -top + 10 }, `+${hidden}`),
  );
}

/** @param {Box[]} boxes @returns {Bounds} */
export function boundsOf(boxes) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { centre, width } of boxes) {
    [left, right] = [Math.min(left, centre[0] - width / 2), Math.max(right, centre[0] + width / 2)];
    [top, bottom] = [Math.min(top, centre[1]), Math.max(bottom, centre[1])];
  }
  return {
    x: left,
    y: top - BOX_HEIGHT / 2,
    width: right - left,
    height: bottom - top + BOX_HEIGHT,
  };
}

/** @param {Arrow} arrow @param {Box} from @param {Box} to */
export function drawArrow({ effect, verb, bends }, from, to) {
  const side = (/** @type {Box} */ box, /** @type {number} */ way) =>
    /** @type {Point} */ ([box.centre[0] + (way * box.width) / 2, box.centre[1]]);
  const way = to.centre[0] < from.centre[0] ? -1 : 1;
  const [start, end] = [side(from, way), side(to, -way)];
  let path = `M${start}`;
  let last = start;
  for (const point of [...(bends ?? []), end]) {
    const reach = way * (bends ? Math.abs(point[0] - last[0]) / 2 : 80);
    path += `C${last[0] + reach},${last[1]} ${point[0] - reach},${point[1]} ${point}`;
    last = point;
  }
  let head =
    effect === "disable" ? `M${end[0] - 2 * way},${end[1] - 6}v12` : `M${end}l${-8 * way},-4v8z`;
  if (from === to) {
    const [x, y] = [from.centre[0] + from.width / 2, from.centre[1]];
    path = `M${x},${y - 12}c30,-10 30,34 0,24`;
    head = effect === "disable" ? `M${x + 2},${y + 6}v12` : `M${x},${y + 12}l8,-3v8z`;
  }
  return svg(
    "g",
    { class: `arrow ${effect}` },
    svg("title", {}, verb),
    svg("path", { d: path }),
    svg("path", { class: "head", d: head }),
  );
}

/**
 * One entry, with what points to it in columns on its left and what it points to on its right.
 * @param {Layout} layout @param {Box} middle @returns {Layout}
 */
export function neighbourhood(layout, middle) {
  const id = middle.entry;
  const arrows = layout.arrows.filter(({ from, to }) => from === id || to === id);
  const sources = new Set(arrows.map((it) => it.from));
  const targets = new Set(arrows.map((it) => it.to));
  const others = layout.boxes.filter((box) => box !== middle);
  /** @type {Box[]} */
  const boxes = [{ ...middle, centre: [0, 0] }];
  /** @param {Box[]} members @param {number} way */
  const place = (members, way) => {
    const tallest = Math.max(TALLEST_COLUMN, Math.ceil(Math.sqrt(members.length * 4)));
    let edge = middle.width / 2;
    for (let first = 0; first < members.length; first += tallest) {
      const column = members.slice(first, first + tallest);
      for (const [row, box] of column.entries()) {
        const y = (row - (column.length - 1) / 2) * (BOX_HEIGHT + GAP);
        boxes.push({ ...box, centre: [way * (edge + COLUMN_GAP + box.width / 2), y] });
      }
      edge += COLUMN_GAP / 2 + Math.max(...column.map((box) => box.width));
    }
  };
  place(
    others.filter((box) => sources.has(box.entry)),
    -1,
  );
  place(
    others.filter((box) => targets.has(box.entry) && !sources.has(box.entry)),
    1,
  );
  return { boxes, arrows: arrows.map((arrow) => ({ ...arrow, bends: [] })) };
}
