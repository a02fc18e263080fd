// The tab that shows where things are on a view's map.

import { Camera, entriesUnder } from "./camera.js";
import { fill, html, svg } from "./dom.js";
import { Labels } from "./labels.js";
import { overview } from "./overview.js";
import { drawRelief } from "./relief.js";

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
  #labels = new Labels(this.camera);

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
    camera.caption.textContent = views.length > 1 ? project.shortViewName(view) : "";
    if (plan !== this.#plan) this.#draw(project, plan);
    camera.whenVisible(() => {
      const isNew = this.#framed !== project.viewName(view);
      // An area may reach far past its map.
      if (isNew) camera.fit(plan.walls ? this.#walls.getBBox() : this.#shapes.getBBox());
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
    fill(this.camera.world, plan.relief && drawRelief(plan.relief), this.#shapes);
    const kinds = new Set(plan.marks.map((mark) => mark.kind));
    const lacksMap = !plan.walls && !kinds.has("wall");
    fill(
      this.camera.legend,
      [...kinds].map((kind) => html("li", { class: `swatch ${kind}` }, KINDS[kind].words)),
      plan.relief && html("li", { class: "swatch ground" }, "high or covered ground"),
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

    const named = this.#marks.filter(({ mark }) => mark.kind !== "wall");
    const seen = new Set();
    const labels = [...lit, ...named].flatMap(({ mark, element }, index) => {
      const ids = chosen !== undefined && mark.entries.includes(chosen) ? [chosen] : mark.entries;
      const fresh = ids.slice(0, 3).filter((id) => seen.size < seen.add(id).size);
      if (fresh.length === 0) return [];
      const [point] = mark.points;
      const bounds = point ? { x: point[0], y: point[1], width: 0, height: 0 } : element.getBBox();
      const text = fresh.map((id) => project.entry(id).name).join(", ");
      return [{ text, bounds, isLit: index < lit.length }];
    });
    this.#labels.show(labels);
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
    points.map((point) =>
      svg("g", { transform: `translate(${point})` }, svg("g", { class: "pinned" }, symbol())),
    ),
  );
}
