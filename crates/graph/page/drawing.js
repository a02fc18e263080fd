// @ts-check
// Draws the graph, and pans and zooms it. Script text only ever reaches the page as textContent.
"use strict";

/**
 * @typedef {[number, number]} Point
 * @typedef {{rule: string, severity: string, message: string, line: number}} Finding
 * @typedef {{id: number, kind: string, key: string, name: string, summary: string,
 *   words: string[], starts_disabled: boolean, file?: string, line?: number, findings: Finding[]}} GraphNode
 * @typedef {{from: number | null, to: number, verb: string, effect: string, file?: string, line?: number}} Edge
 * @typedef {{from: number, to: number, verb: string, effect: string}} Arrow
 * @typedef {{boxes: [Point, number][], routes: Point[][], quiet: boolean[], headings: [Point, string][]}} Layout
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @type {{nodes: GraphNode[], edges: Edge[], arrows: Arrow[], captions: [string, string][],
 *   sources: [number, string][][], layout: Layout}}
 */
const data = JSON.parse(byId("data").textContent ?? "");
const canvas = byId("canvas");
const NODE_HEIGHT = 40;
/** Below this scale text cannot be read, and leaving it out keeps a large graph quick. */
const LEGIBLE = 0.3;
const camera = { x: 0, y: 0, scale: 1 };

/**
 * @param {Element} parent
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {string} [text]
 * @returns {Element}
 */
function add(parent, tag, attributes, text) {
  const element = document.createElementNS(parent.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  if (text !== undefined) element.textContent = text;
  return parent.appendChild(element);
}

/** @param {GraphNode} node @returns {string | undefined} */
function worstSeverity(node) {
  return ["error", "warning"].find((severity) => node.findings.some((it) => it.severity === severity));
}

/** @param {Element} parent @param {GraphNode} node @param {Point} centre @returns {Element} */
function drawNode(parent, node, [x, y]) {
  const width = data.layout.boxes[node.id][1];
  const [name, summary] = data.captions[node.id];
  const group = add(parent, "g", {
    class: `node ${node.kind}${node.starts_disabled ? " off" : ""}`,
    transform: `translate(${x} ${y})`,
    "data-node": node.id,
  });
  const rx = node.kind === "variable" ? NODE_HEIGHT / 2 : node.kind === "trigger" ? 6 : 0;
  add(group, "rect", { x: -width / 2, y: -NODE_HEIGHT / 2, width, height: NODE_HEIGHT, rx });
  add(group, "text", { class: "name", y: summary ? -3 : 4 }, name);
  add(group, "text", { class: "summary", y: 12 }, summary);
  const severity = worstSeverity(node);
  if (severity) add(group, "circle", { class: severity, cx: width / 2 - 2, cy: 2 - NODE_HEIGHT / 2, r: 6 });
  return group;
}

/** @param {Element} parent @param {Arrow} arrow @param {Point[]} points @returns {Element} */
function drawArrow(parent, arrow, points) {
  const curves = points.slice(1, -1).map(([x, y], index) => {
    const [nextX, nextY] = points[index + 2];
    return `Q${x},${y} ${(x + nextX) / 2},${(y + nextY) / 2}`;
  });
  const d = `M${points[0]} ${curves.join(" ")} L${points[points.length - 1]}`;
  const path = add(parent, "path", { class: `arrow ${arrow.effect}`, d, "marker-end": `url(#head-${arrow.effect})` });
  add(path, "title", {}, arrow.verb);
  return path;
}

/** Arrows leave and enter boxes level, at the side, so that none cuts across a neighbour.
 * @param {Arrow} arrow @param {Point[]} bends @returns {Point[]} */
function route({ from, to }, bends) {
  const [start, end] = [data.layout.boxes[from], data.layout.boxes[to]];
  if (from === to) {
    const [x, y] = [start[0][0] + start[1] / 2, start[0][1]];
    return [[x, y - 10], [x + 22, y - 14], [x + 22, y + 14], [x, y + 10]];
  }
  /** @param {[Point, number]} box @param {Point} towards @returns {Point[]} */
  const port = ([[x, y], width], towards) => {
    const side = towards[0] < x ? -1 : 1;
    const level = y + Math.max(-12, Math.min(12, (towards[1] - y) / 8));
    const reach = Math.max(12, Math.abs(towards[0] - x) - width / 2 - 18);
    return [[x + (side * width) / 2, level], [x + side * (width / 2 + (bends.length ? reach : 12)), level]];
  };
  return [...port(start, bends[0] ?? end[0]), ...bends, ...port(end, bends.at(-1) ?? start[0]).reverse()];
}

/** @returns {{nodes: Element[], arrows: Element[]}} */
function drawWhole() {
  const { boxes, routes, headings } = data.layout;
  const whole = byId("whole");
  for (const effect of new Set(data.arrows.map((arrow) => arrow.effect))) {
    const marker = add(byId("markers"), "marker", {
      id: `head-${effect}`, class: effect, viewBox: "0 0 10 10", refX: 10, refY: 5,
      markerWidth: 10, markerHeight: 10, markerUnits: "userSpaceOnUse", orient: "auto",
    });
    add(marker, "path", { d: effect === "disable" ? "M6,0h3v10h-3z" : "M0,1L10,5L0,9z" });
    const verbs = new Set(data.arrows.filter((it) => it.effect === effect).map((it) => it.verb));
    add(byId("legend"), "li", { class: effect }, [...verbs].join(", "));
  }
  for (const [[x, y], text] of headings) add(whole, "text", { class: "heading", x, y }, text);
  const arrows = data.arrows.map((arrow, index) => drawArrow(whole, arrow, route(arrow, routes[index])));
  arrows.forEach((arrow, index) => arrow.classList.toggle("quiet", data.layout.quiet[index]));
  return { arrows, nodes: data.nodes.map((node) => drawNode(whole, node, boxes[node.id][0])) };
}

/** Draws one node, with what points at it on its left and what it points at on its right.
 * @param {GraphNode} node */
function drawNeighbours(node) {
  const near = byId("near");
  const halfWidth = (/** @type {number} */ id) => data.layout.boxes[id][1] / 2;
  const inner = halfWidth(node.id);
  for (const side of [-1, 1]) {
    const arrows = data.arrows.filter((arrow) => (side < 0 ? arrow.to : arrow.from) === node.id);
    arrows.forEach((arrow, index) => {
      const other = side < 0 ? arrow.from : arrow.to;
      const y = (index - (arrows.length - 1) / 2) * (NODE_HEIGHT + 12);
      /** @type {Point[]} */
      const points = [[0, 0], [30, 0], [60, y], [170, y]].map(([x, y]) => [side * (inner + x), y]);
      drawArrow(near, arrow, side < 0 ? points.reverse() : points);
      add(near, "text", { class: `verb ${arrow.effect}`, x: side * (inner + 118), y: y - 6 }, arrow.verb);
      drawNode(near, data.nodes[other], [side * (inner + 170 + halfWidth(other)), y]);
    });
  }
  drawNode(near, node, [0, 0]).classList.add("chosen");
}

/** @param {number} x @param {number} y @param {number} scale */
function moveCamera(x, y, scale) {
  Object.assign(camera, { x, y, scale });
  byId("view").setAttribute("transform", `translate(${x} ${y}) scale(${scale})`);
  canvas.classList.toggle("far", scale < LEGIBLE);
}

/** @param {Point} point @param {number} scale */
function centreOn([x, y], scale) {
  moveCamera(canvas.clientWidth / 2 - x * scale, canvas.clientHeight / 2 - y * scale, scale);
}

function fit() {
  const box = /** @type {SVGGElement} */ (/** @type {Element} */ (byId("view"))).getBBox();
  const scale = Math.min(1.2, canvas.clientWidth / (box.width + 60), canvas.clientHeight / (box.height + 60));
  centreOn([box.x + box.width / 2, box.y + box.height / 2], scale);
}

/** Keeps the point at `x`, `y` of the canvas still. @param {number} x @param {number} y @param {number} factor */
function zoom(x, y, factor) {
  const scale = Math.min(4, Math.max(0.005, camera.scale * factor));
  const ratio = scale / camera.scale;
  moveCamera(x - (x - camera.x) * ratio, y - (y - camera.y) * ratio, scale);
}

/** @param {(node: number | null) => void} onPick Called for a press that did not drag. */
function listenToPointer(onPick) {
  /** @type {{x: number, y: number, travelled: number, node: string | null} | null} */
  let drag = null;
  canvas.addEventListener("pointerdown", (event) => {
    const node = /** @type {Element} */ (event.target).closest(".node")?.getAttribute("data-node") ?? null;
    drag = { x: event.clientX, y: event.clientY, travelled: 0, node };
  });
  addEventListener("pointermove", (event) => {
    if (!drag) return;
    const [dx, dy] = [event.clientX - drag.x, event.clientY - drag.y];
    drag = { ...drag, x: event.clientX, y: event.clientY, travelled: drag.travelled + Math.hypot(dx, dy) };
    moveCamera(camera.x + dx, camera.y + dy, camera.scale);
  });
  addEventListener("pointerup", () => {
    if (drag && drag.travelled < 4) onPick(drag.node === null ? null : Number(drag.node));
    drag = null;
  });
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const { left, top } = canvas.getBoundingClientRect();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
    zoom(event.clientX - left, event.clientY - top, Math.exp(-pixels / 400));
  }, { passive: false });
}
