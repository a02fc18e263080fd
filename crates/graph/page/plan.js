// The tab that shows where things are on a view's map.

import { Camera, entriesUnder } from "./camera.js";
import { fill, html, svg } from "./dom.js";
import { overview } from "./overview.js";

/** @import { Mark, Plan } from "./data.d.ts" */
/** @import { Project } from "./project.js" */
/** @import { Scene, Tab } from "./viewer.js" */

/** The legend's words, and the figure that stands at a point, in pixels.
 * @type {Record<Mark["kind"], { words: string, symbol?: string }>} */
const KINDS = {
  area: { words: "trigger area" },
  cells: { words: "cell tag" },
  wall: { words: "wall" },
  object: { words: "other object", symbol: "M-1.5,-1.5h3v3h-3z" },
  holder: { words: "holder of a tag", symbol: "M-4,-4h8v8h-8z" },
  waypoint: { words: "waypoint", symbol: "M0,0v-12l8,3.5l-8,3.5" },
  spawn: { words: "spawn", symbol: "M8,0l-13,6l3,-6l-3,-6z" },
};

/** With more marks than this, names would hide the map, so only the chosen ones have theirs. */
const MOST_LABELLED = 40;

/** @implements {Tab} */
export class PlanTab {
  id = "map";
  title = "Map";
  element = html("section", { class: "canvas" });
  camera = new Camera("Where things are", 40, (event) => this.#click(event));
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Plan | undefined} */
  #plan;
  #framed = "";
  #revealed = "";
  /** @type {{ mark: Mark, element: SVGGElement }[]} */
  #marks = [];
  #walls = svg("path", { class: "wall-lines" });
  #shapes = svg("g");
  #labels = svg("g", { class: "labels" });

  /** @param {Scene} scene */
  isOffered({ project }) {
    return project.data.views.some((view) => view.plan);
  }

  /** @param {Scene} scene */
  show(scene) {
    const { project, view, route } = scene;
    const { camera } = this;
    const { views } = project.data;
    const plan = views[view ?? -1]?.plan;
    this.#scene = scene;
    if (!plan) {
      const whole = view === undefined ? scene : { ...scene, scope: {} };
      const notice = html(
        "p",
        { class: "sheet quiet" },
        `Nothing in ${project.viewName(view)} has a place on a map.`,
      );
      fill(
        this.element,
        view !== undefined && notice,
        overview(whole, (it) => Boolean(views[it]?.plan)),
      );
      return;
    }
    if (!this.element.contains(camera.element)) fill(this.element, camera.element);
    camera.caption.textContent = views.length > 1 ? project.viewName(view) : "";
    if (plan !== this.#plan) this.#draw(project, plan);
    camera.whenVisible(() => {
      const isNew = this.#framed !== project.viewName(view);
      fill(this.#labels);
      // An area may reach far past its map.
      if (isNew) camera.fit(plan.walls ? this.#walls.getBBox() : undefined);
      const [first] = this.#highlight(scene);
      if (first && (isNew || this.#revealed !== route.at)) camera.reveal(first.getBBox());
      [this.#framed, this.#revealed] = [project.viewName(view), route.at];
    });
  }

  /** Where marks lie over each other, each click takes the next. @param {PointerEvent} event */
  #click(event) {
    const under = entriesUnder(event);
    this.#scene?.choose(under[(under.indexOf(this.#scene.chosen ?? -1) + 1) % under.length]);
  }

  /** @param {Project} project @param {Plan} plan */
  #draw(project, plan) {
    this.#plan = plan;
    this.#walls.setAttribute("d", plan.walls);
    this.#marks = plan.marks.map((mark) => ({ mark, element: drawMark(project, mark) }));
    fill(
      this.#shapes,
      svg("path", { class: "detail-lines", d: plan.details }),
      this.#walls,
      this.#marks.map((it) => it.element),
    );
    fill(this.camera.world, this.#shapes, this.#labels);
    const kinds = new Set(plan.marks.map((mark) => mark.kind));
    const lacksMap = !plan.walls && !kinds.has("wall");
    fill(
      this.camera.legend,
      [...kinds].map((kind) => html("li", { class: `swatch ${kind}` }, KINDS[kind].words)),
      lacksMap && html("li", {}, "The map’s own lines are not among the files."),
    );
  }

  /** Lights up the chosen entry's marks, and those of what it leans on, and gives them.
   * @param {Scene} scene */
  #highlight({ project, chosen }) {
    const behind = chosen === undefined ? new Set() : project.itemsBehind(chosen).all;
    const lit = this.#marks.filter(({ mark, element }) => {
      const isChosen = chosen !== undefined && mark.entries.includes(chosen);
      const isNear = !isChosen && mark.entries.some((id) => behind.has(id));
      element.classList.toggle("chosen", isChosen);
      element.classList.toggle("near", isNear);
      return isChosen || isNear;
    });
    this.camera.world.classList.toggle("focused", lit.length > 0);

    const named = this.#marks.filter(({ mark }) => mark.entries.length > 0 && mark.kind !== "wall");
    const labelled = named.length > MOST_LABELLED ? lit : [...lit, ...named];
    /** @type {Map<string, Set<string>>} */
    const spots = new Map();
    const seen = new Set();
    for (const { mark, element } of labelled.slice(0, 2 * MOST_LABELLED)) {
      const ids =
        chosen !== undefined && mark.entries.includes(chosen) ? [chosen] : mark.entries.slice(0, 3);
      const { x, y, width } = element.getBBox();
      const spot = mark.points[0]?.join(" ") ?? `${x + width / 2} ${y}`;
      const names = spots.get(spot) ?? new Set();
      for (const id of ids) if (seen.size < seen.add(id).size) names.add(project.entry(id).name);
      spots.set(spot, names);
    }
    fill(
      this.#labels,
      [...spots].map(([spot, names]) =>
        pinned(spot, svg("text", { y: -14 }, [...names].join(", "))),
      ),
    );
    return lit.map((it) => it.element);
  }
}

/** @param {Project} project @param {Mark} mark */
function drawMark(project, { kind, entries, detail, figures, lines, points, heading }) {
  const worst = entries.map((id) => project.worstIn(id)).find((it) => it && it !== "note");
  const isOff = entries.length > 0 && entries.every((id) => project.entry(id).startsDisabled);
  const words = [...entries.slice(0, 8).map((id) => project.entry(id).mention), detail];
  const symbol = () =>
    svg("path", { class: "symbol", d: KINDS[kind].symbol, transform: `rotate(${heading ?? 0})` });
  return svg(
    "g",
    {
      class: ["mark", kind, isOff && "off", worst && `has-${worst}`].filter(Boolean).join(" "),
      "data-entries": entries.join(" "),
    },
    svg("title", {}, words.filter(Boolean).join("\n")),
    figures && svg("path", { class: "figure", d: figures }),
    lines && [
      svg("path", { class: "grip", d: lines }),
      svg("path", { class: "outline", d: lines }),
    ],
    points.map((point) => pinned(point.join(" "), symbol())),
  );
}

/** Keeps something at one size on the screen. @param {string} spot @param {SVGElement} element */
function pinned(spot, element) {
  return svg("g", { transform: `translate(${spot})` }, svg("g", { class: "pinned" }, element));
}
