// Chooses the map or zone that a job is done on. It follows what is chosen elsewhere.

import { fill, html } from "../../graph/page/dom.js";
import type { Scene } from "../../graph/page/viewer.js";

export class ViewPicker {
  readonly element = html("select", { "aria-label": "Map or zone to play" });
  #scene: Scene | undefined;
  #isWanted = true;

  get value() {
    return Math.max(0, this.element.selectedIndex);
  }

  set value(view: number) {
    this.element.selectedIndex = view;
  }

  set isWanted(isWanted: boolean) {
    this.#isWanted = isWanted;
    this.element.hidden = !isWanted || this.element.length < 2;
  }

  show(scene: Scene) {
    const { project, view } = scene;
    if (this.#scene?.project !== project) {
      const kept = this.element.value;
      fill(
        this.element,
        project.data.views.map(({ name }) => html("option", { selected: name === kept }, name)),
      );
      this.isWanted = this.#isWanted;
    }
    if (view !== undefined && view !== this.#scene?.view) this.value = view;
    this.#scene = scene;
  }
}
