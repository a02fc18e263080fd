// The tab that shows who starts whom in one view.

import { Camera, entriesUnder } from "./camera.js";
import { boundsOf, drawArrow, drawBox, neighbourhood } from "./diagram.js";
import { button, fill, html, svg } from "./dom.js";
import { Minimap } from "./minimap.js";
import { overview } from "./overview.js";

/** @import { Arrow, Box, Layout } from "./data.d.ts" */
/** @import { Scene, Tab } from "./viewer.js" */

/** Below this zoom a box's name cannot be read, so a first view shows a part and not the whole. */
const READABLE = 0.85;
/** It is worth going down to this zoom to see all of a graph, or all of a box's neighbours. */
const LEGIBLE = 0.68;

/** @implements {Tab} */
export class GraphTab {
  id = "graph";
  title = "Graph";
  element = html("section", { class: "canvas" });
  camera = new Camera("Who starts whom", 1.15, (event) => this.#click(event));
  #minimap = new Minimap(this.camera);
  #nearOnly = button("Neighbours only", () => this.#toggleNear(), { "aria-pressed": "false" });
  #isNearOnly = false;
  /** The arrows that only the chosen entry shows. */
  #extra = svg("g");
  /** @type {Scene | undefined} */
  #scene;
  /** @type {Layout | undefined} */
  #layout;
  /** What the camera last looked at. */
  #framed = "";
  #revealed = "";
  /** @type {Map<number, { box: Box, element: Element }>} */
  #nodes = new Map();
  /** @type {{ arrow: Arrow, element: Element | undefined }[]} */
  #arrows = [];

  constructor() {
    this.camera.tools.prepend(this.#nearOnly);
  }

  /** @param {Scene} scene */
  show(scene) {
    const before = this.#scene;
    this.#scene = scene;
    const view = scene.project.data.views[scene.view ?? -1];
    if (!view || scene.view === undefined) {
      const isSame = before?.view === undefined && before?.project === scene.project;
      if (!isSame || before.scopeName !== scene.scopeName) fill(this.element, overview(scene));
      return;
    }
    if (view.layout) return this.#present(scene, view.layout);
    if (this.#framed !== view.name)
      fill(this.element, html("p", { class: "sheet quiet" }, "Laying out…"));
    scene.host.layOut?.(scene.view).then((layout) => {
      view.layout = layout ?? null;
      if (this.#scene === scene && layout) this.#present(scene, layout);
    });
  }

  /** What was clicked must not move from under the pointer. @param {PointerEvent} event */
  #click(event) {
    const [id] = entriesUnder(event);
    if (id !== undefined) this.#revealed = this.#scene?.project.entry(id).address ?? "";
    this.#scene?.choose(id);
  }

  #toggleNear() {
    this.#isNearOnly = !this.#isNearOnly;
    this.#nearOnly.setAttribute("aria-pressed", `${this.#isNearOnly}`);
    if (this.#scene) this.show(this.#scene);
  }

  /** @param {Scene} scene @param {Layout} whole */
  #present(scene, whole) {
    const { camera } = this;
    const { project, view, chosen, route } = scene;
    if (whole.boxes.length === 0) {
      fill(this.element, html("p", { class: "sheet quiet" }, "There are no triggers here."));
      return;
    }
    if (!this.element.contains(camera.element)) fill(this.element, camera.element);
    camera.caption.textContent = project.data.views.length > 1 ? project.shortViewName(view) : "";
    const middle = whole.boxes.find((box) => box.entry === chosen);
    this.#nearOnly.disabled = !middle && !this.#isNearOnly;
    const layout = this.#isNearOnly && middle ? neighbourhood(whole, middle) : whole;
    if (layout !== this.#layout) this.#draw(scene, layout);
    const near = this.#highlight(scene);

    const frame = project.viewName(view) + (layout === whole ? "" : `\n${route.at}`);
    const [isNew, isOther] = [frame !== this.#framed, route.at !== this.#revealed];
    const box = this.#nodes.get(chosen ?? -1)?.box;
    this.#minimap.mark(box);
    camera.whenVisible(() => {
      [this.#framed, this.#revealed] = [frame, route.at];
      const all = camera.world.getBBox();
      if (isNew) camera.fit(all, camera.zoomToFit(all) < LEGIBLE ? READABLE : 0);
      if (!box || !(isNew || isOther)) return;
      const family = boundsOf([box, ...near]);
      if (camera.zoomToFit(family) >= LEGIBLE) camera.reveal(family, LEGIBLE);
      else camera.centre(boundsOf([box]), READABLE);
    });
  }

  /** @param {Scene} scene @param {Layout} layout */
  #draw({ project, view }, layout) {
    this.#layout = layout;
    this.#minimap.draw(layout.boxes);
    /** @type {Map<number, number>} */
    const hidden = new Map();
    for (const { from, to, bends } of layout.arrows) {
      if (!bends && from !== to)
        for (const end of [from, to]) hidden.set(end, (hidden.get(end) ?? 0) + 1);
    }
    this.#nodes = new Map(
      layout.boxes.map((box) => [
        box.entry,
        { box, element: drawBox(project, box, view, hidden.get(box.entry) ?? 0) },
      ]),
    );
    this.#arrows = layout.arrows.map((arrow) => ({
      arrow,
      element: arrow.bends || arrow.from === arrow.to ? this.#drawArrow(arrow) : undefined,
    }));
    const elements = [...this.#arrows, ...this.#nodes.values()].map((it) => it.element);
    fill(this.camera.world, this.#extra, elements);
    const verbs = new Map(layout.arrows.map(({ verb, effect }) => [verb, effect]));
    fill(
      this.camera.legend,
      [...verbs].map(([verb, effect]) => html("li", { class: `stroke ${effect}` }, verb)),
    );
  }

  /** @param {Arrow} arrow */
  #drawArrow(arrow) {
    const [from, to] = [this.#nodes.get(arrow.from), this.#nodes.get(arrow.to)];
    return from && to && drawArrow(arrow, from.box, to.box);
  }

  /** Lights up the chosen entry's neighbours, and gives their boxes. An item that has no box lights
   * up the triggers that use it. @param {Scene} scene */
  #highlight({ project, chosen = -1 }) {
    const touching = this.#arrows.filter(
      ({ arrow }) => arrow.from === chosen || arrow.to === chosen,
    );
    const near = new Set(touching.flatMap(({ arrow }) => [arrow.from, arrow.to]));
    if (!this.#nodes.has(chosen))
      for (const user of project.mentioners[chosen] ?? []) near.add(user);
    for (const [id, { element }] of this.#nodes) {
      element.classList.toggle("chosen", id === chosen);
      element.classList.toggle("near", near.has(id));
    }
    for (const { arrow, element } of this.#arrows) {
      element?.classList.toggle("near", arrow.from === chosen || arrow.to === chosen);
    }
    fill(
      this.#extra,
      touching.map(({ arrow, element }) => !element && this.#drawArrow(arrow)),
    );
    for (const arrow of this.#extra.children) arrow.classList.add("near");
    const boxes = [...near].flatMap((id) => this.#nodes.get(id)?.box ?? []);
    this.camera.world.classList.toggle("focused", boxes.length > 0);
    return boxes;
  }
}
