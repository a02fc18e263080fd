// A picture that can be panned and zoomed by mouse, touch and keyboard.

import { button, html, svg } from "./dom.js";

/** @import { Point } from "./data.d.ts" */
/** @typedef {{ x: number, y: number, width: number, height: number }} Bounds */

const MARGIN = 28;
/** The room for the buttons above a picture. */
const TOP = 52;
/** A pointer that moves fewer pixels than this is clicking. */
const SLOP = 4;
const KEY_STEP = 80;
const ZOOM_STEP = 1.3;

export class Camera {
  /** What is drawn goes in here. Its `--zoom` says how many pixels a unit has. */
  world = svg("g");
  tools = html("div", { class: "tools" });
  caption = html("b", { class: "caption" });
  legend = html("ul", { class: "legend" });
  /** Each is called when another part of the picture comes into sight. @type {(() => void)[]} */
  watchers = [];
  #x = 0;
  #y = 0;
  #zoom = 1;
  /** What to do once the picture has a size. @type {(() => void) | undefined} */
  #waiting;

  /**
   * @param {string} label
   * @param {number} closest The largest zoom that fitting goes to.
   * @param {(event: PointerEvent) => void} clicked
   */
  constructor(label, closest, clicked) {
    this.closest = closest;
    this.surface = svg(
      "svg",
      {
        class: "surface",
        tabindex: 0,
        role: "application",
        "aria-label": `${label}. The arrow keys pan, plus and minus zoom, and 0 fits it.`,
      },
      this.world,
    );
    this.tools.append(
      button("−", () => this.#zoomBy(1 / ZOOM_STEP), { "aria-label": "Zoom out" }),
      button("+", () => this.#zoomBy(ZOOM_STEP), { "aria-label": "Zoom in" }),
      button("Fit", () => this.fit()),
    );
    this.element = html(
      "div",
      { class: "picture" },
      this.surface,
      this.caption,
      this.tools,
      this.legend,
    );
    this.#followPointers(clicked);
    this.surface.addEventListener("keydown", (event) => this.#press(event));
    this.surface.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30);
        this.#zoomBy(2 ** (-pixels / (event.ctrlKey ? 100 : 400)), this.#inside(event));
      },
      { passive: false },
    );
    new ResizeObserver(() => {
      this.whenVisible(this.#waiting);
      this.#pan(0, 0);
    }).observe(this.surface);
  }

  /** A hidden picture has no size to fit anything into. @param {(() => void) | undefined} action */
  whenVisible(action) {
    this.#waiting = this.surface.clientWidth > 0 ? void action?.() : action;
  }

  /**
   * Shows all of some bounds, or if that would take less zoom than `least`, their top left.
   * @param {Bounds} [bounds] @param {number} [least]
   */
  fit(bounds = this.world.getBBox(), least = 0) {
    const [width, height] = this.#room();
    const zoom = Math.max(least, Math.min(this.closest, this.zoomToFit(bounds)));
    this.restore([
      MARGIN + Math.max(0, width - bounds.width * zoom) / 2 - bounds.x * zoom,
      TOP + Math.max(0, height - bounds.height * zoom) / 2 - bounds.y * zoom,
      zoom,
    ]);
  }

  /** Brings some bounds to the middle, unless they are in sight at `least` this zoom.
   * @param {Bounds} bounds @param {number} [least] */
  reveal(bounds, least = 0) {
    if (this.holds(bounds) && this.#zoom >= least) return;
    this.centre(bounds, Math.min(Math.max(least, this.#zoom), this.zoomToFit(bounds)));
  }

  /** @param {Bounds} bounds */
  centre({ x, y, width, height }, zoom = this.#zoom) {
    this.restore([
      this.surface.clientWidth / 2 - (x + width / 2) * zoom,
      this.surface.clientHeight / 2 - (y + height / 2) * zoom,
      zoom,
    ]);
  }

  /** @param {Bounds} bounds */
  zoomToFit(bounds) {
    const [width, height] = this.#room();
    return Math.min(width / (bounds.width || 1), height / (bounds.height || 1));
  }

  /** Whether all of some bounds are in sight. @param {Bounds} bounds */
  holds(bounds) {
    const { x, y, width, height } = this.onScreen(bounds);
    const { clientWidth, clientHeight } = this.surface;
    return x >= 0 && y >= 0 && x + width <= clientWidth && y + height <= clientHeight;
  }

  /** In pixels from the picture's corner. @param {Bounds} bounds @returns {Bounds} */
  onScreen({ x, y, width, height }) {
    const zoom = this.#zoom;
    return {
      x: this.#x + x * zoom,
      y: this.#y + y * zoom,
      width: width * zoom,
      height: height * zoom,
    };
  }

  /** The part of the world that is in sight. @returns {Bounds} */
  sight() {
    const [{ clientWidth, clientHeight }, zoom] = [this.surface, this.#zoom];
    return {
      x: -this.#x / zoom,
      y: -this.#y / zoom,
      width: clientWidth / zoom,
      height: clientHeight / zoom,
    };
  }

  save() {
    return [this.#x, this.#y, this.#zoom];
  }

  /** @param {number[]} saved */
  restore([x = 0, y = 0, zoom = 1]) {
    if (![x, y, zoom].every(Number.isFinite) || zoom <= 0) return;
    if (zoom !== this.#zoom) this.world.style.setProperty("--zoom", `${zoom}`);
    [this.#x, this.#y, this.#zoom] = [x, y, zoom];
    this.world.setAttribute("transform", `translate(${x} ${y}) scale(${zoom})`);
    for (const watcher of this.watchers) watcher();
  }

  /** @returns {Point} */
  #room() {
    return [this.surface.clientWidth - 2 * MARGIN, this.surface.clientHeight - 2 * TOP];
  }

  /** @param {MouseEvent} event @returns {Point} */
  #inside({ clientX, clientY }) {
    const { left, top } = this.surface.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  /** @param {number} across @param {number} down */
  #pan(across, down) {
    this.restore([this.#x + across, this.#y + down, this.#zoom]);
  }

  /** @param {number} wanted @param {Point} [around] */
  #zoomBy(wanted, [x, y] = [this.surface.clientWidth / 2, this.surface.clientHeight / 2]) {
    const factor = Math.min(wanted, (4 * this.closest) / this.#zoom);
    this.restore([x - (x - this.#x) * factor, y - (y - this.#y) * factor, this.#zoom * factor]);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    /** @type {Record<string, () => void>} */
    const actions = {
      ArrowLeft: () => this.#pan(KEY_STEP, 0),
      ArrowRight: () => this.#pan(-KEY_STEP, 0),
      ArrowUp: () => this.#pan(0, KEY_STEP),
      ArrowDown: () => this.#pan(0, -KEY_STEP),
      "+": () => this.#zoomBy(ZOOM_STEP),
      "=": () => this.#zoomBy(ZOOM_STEP),
      "-": () => this.#zoomBy(1 / ZOOM_STEP),
      0: () => this.fit(),
    };
    const action = actions[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  }

  /** One pointer drags, and two pinch. @param {(event: PointerEvent) => void} clicked */
  #followPointers(clicked) {
    /** @type {Map<number, Point>} */
    const pointers = new Map();
    let travel = 0;
    this.surface.addEventListener("pointerdown", (event) => {
      if (event.button !== 0) return;
      travel = pointers.size > 0 ? SLOP : 0;
      pointers.set(event.pointerId, this.#inside(event));
      this.surface.setPointerCapture(event.pointerId);
    });
    this.surface.addEventListener("pointermove", (event) => {
      const [last, now] = [pointers.get(event.pointerId), this.#inside(event)];
      if (!last) return;
      pointers.set(event.pointerId, now);
      travel += distance(last, now);
      const other = [...pointers.values()].find((point) => point !== now);
      if (other) this.#zoomBy(distance(now, other) / distance(last, other), other);
      else this.#pan(now[0] - last[0], now[1] - last[1]);
    });
    this.surface.addEventListener("pointerup", (event) => {
      if (pointers.delete(event.pointerId) && travel < SLOP) clicked(event);
    });
    this.surface.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  }
}

/** @param {Point} one @param {Point} other */
function distance(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/** The entries that lie under a pointer, from the top. @param {MouseEvent} event */
export function entriesUnder({ clientX, clientY }) {
  const lists = document
    .elementsFromPoint(clientX, clientY)
    .map((it) => it.closest("[data-entries]"));
  const ids = lists.flatMap((it) => it?.getAttribute("data-entries")?.split(" ") ?? []);
  return [...new Set(ids.filter(Boolean).map(Number))];
}
