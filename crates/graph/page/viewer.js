// The frame of the page: a list, a stage with tabs, and the details of what is chosen.

import { Details } from "./details.js";
import { fill, html } from "./dom.js";
import { FindingsTab } from "./findings.js";
import { GraphTab } from "./graph.js";
import { List } from "./list.js";
import { PlanTab } from "./plan.js";
import { Project } from "./project.js";
import { address, Router, scrollOf } from "./router.js";
import { routeTo } from "./words.js";

/** @import { Entry, Finding, Layout, Line, PageData } from "./data.d.ts" */
/** @import { Child } from "./dom.js" */
/** @import { Scope } from "./project.js" */
/** @import { Route } from "./router.js" */

/**
 * What a page with the compiler inside adds.
 * @typedef {object} Host
 * @property {Tab[]} [tabs]
 * @property {(view: number) => Promise<Layout | undefined>} [layOut]
 * @property {(place: Line) => void} [openSource]
 * @property {(entry: Entry) => Child} [entryActions]
 * @property {(finding: Finding, index: number) => Child} [findingActions]
 * @property {(scene: Scene) => Child} [findingsActions]
 */

/**
 * What the address stands for in this project.
 * @typedef {object} Scene
 * @property {Project} project
 * @property {Route} route
 * @property {Scope} scope
 * @property {string} scopeName Empty for the whole project.
 * @property {number | undefined} chosen
 * @property {number | undefined} view The one that the pictures show.
 * @property {(id: number | undefined) => void} choose
 * @property {Host} host
 */

/**
 * @typedef {object} Tab
 * @property {string} id
 * @property {string} title
 * @property {HTMLElement} element
 * @property {(scene: Scene) => void} show Called at each change while the tab is in front.
 * @property {(scene: Scene) => boolean} [isOffered]
 * @property {(scene: Scene) => Child} [badge]
 */

export class Viewer {
  router = new Router(() => this.#update());
  /** Where a host puts its own controls. */
  actions = html("div", { class: "actions" });
  #title = html("h1");
  #list = new List(this.router);
  #details = new Details();
  #stage = html("div", { class: "stage" });
  #tabBar = html("nav", { class: "tabs", "aria-label": "Ways to look at it" });
  header = html(
    "header",
    { class: "top" },
    html("span", { class: "brand" }, "trigc"),
    this.#title,
    this.actions,
  );
  /** In a narrow window, the way from what was chosen in a picture to its details. */
  #peek = html("a", { class: "peek", href: "#pane=details" });
  element = html(
    "main",
    { class: "frame" },
    this.#tabBar,
    this.#list.element,
    this.#stage,
    this.#details.element,
    this.#peek,
  );
  /** @type {Project | undefined} */
  #project;
  /** @type {Map<Tab, HTMLElement>} */
  #tabs;
  /** A narrow window has these two panes as tabs. */
  #paneLinks = {
    list: html("a", { class: "narrow", href: "#pane=list" }, "List"),
    details: html("a", { class: "narrow", href: "#pane=details" }, "Details"),
  };

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    const [graph, plan] = [new GraphTab(), new PlanTab()];
    /** @type {Tab[]} */
    const tabs = [graph, plan, new FindingsTab(), ...(host.tabs ?? [])];
    this.#tabs = new Map(
      tabs.map((tab) => [tab, html("a", { href: address({ tab: tab.id, pane: "stage" }) })]),
    );
    fill(this.#tabBar, this.#paneLinks.list, [...this.#tabs.values()], this.#paneLinks.details);
    fill(
      this.#stage,
      tabs.map((tab) => tab.element),
    );
    const scrolling = [
      this.#list.results,
      this.#details.element,
      ...tabs.map((tab) => tab.element),
    ];
    this.router.keepsakes.push(...scrolling.map(scrollOf), graph.camera, plan.camera);
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  /** @param {PageData | undefined} data */
  show(data) {
    this.#project = data && new Project(data);
    this.#title.textContent = data?.title ?? "";
    document.title = "trigc";
    this.#update();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isTyping =
      event.target instanceof Element &&
      event.target.closest("input, textarea, select, [contenteditable], dialog");
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key === "Escape") this.router.go({ at: "", of: "" });
    if (event.key !== "/") return;
    event.preventDefault();
    this.router.amend({ pane: "list" });
    this.#list.field.select();
    this.#list.field.focus();
  }

  #update() {
    if (!this.#project) return;
    const scene = this.#sceneOf(this.#project);
    const { project, route, chosen } = scene;
    const offered = [...this.#tabs.keys()].filter((tab) => tab.isOffered?.(scene) ?? true);
    const front = offered.find((tab) => tab.id === route.tab) ?? offered[0];
    const pane = route.pane || (chosen === undefined ? "stage" : "details");
    const focused = document.activeElement;
    this.element.dataset.pane = pane;
    for (const [name, link] of Object.entries(this.#paneLinks))
      link.ariaCurrent = `${name === pane}`;
    for (const [tab, link] of this.#tabs) {
      fill(link, tab.title, tab.badge?.(scene));
      link.hidden = !offered.includes(tab);
      link.ariaCurrent = `${tab === front}`;
      tab.element.hidden = tab !== front;
    }
    this.#list.show(scene);
    this.#details.show(scene);
    front?.show(scene);
    const subject = chosen === undefined ? scene.scopeName : project.entry(chosen).name;
    this.#peek.hidden = chosen === undefined || pane !== "stage";
    fill(this.#peek, html("b", {}, subject), "Details ›");
    document.title = [subject, project.data.title, "trigc"].filter(Boolean).join(" · ");

    // If what had the focus is gone or hidden, the keyboard goes on from the pane that took over.
    const now = document.activeElement;
    const isLost = now === document.body ? focused !== now : !now?.checkVisibility();
    const heir = { list: this.#list.field, details: this.#details.element }[pane];
    if (isLost) (heir ?? (front && this.#tabs.get(front)))?.focus({ preventScroll: true });
  }

  /** @param {Project} project @returns {Scene} */
  #sceneOf(project) {
    const { route } = this.router;
    const { views, files } = project.data;
    /** @param {{ name: string }[]} all @param {string} name */
    const position = (all, name) => {
      const index = all.findIndex((it) => it.name === name);
      return index < 0 ? undefined : index;
    };
    const scope = route.file
      ? { file: position(files, route.file) }
      : { view: position(views, route.in) };
    const chosen = project.find(route.at, route.of);
    const entry = chosen === undefined ? undefined : project.entry(chosen);
    // A variable or a mob may be shared by many zones, so choosing one does not leave this zone.
    const stays = entry && entry.kind !== "trigger" && entry.source.length === 0;
    const view =
      (stays ? scope.view : undefined) ??
      entry?.view ??
      scope.view ??
      (views.length === 1 ? 0 : undefined);
    return {
      project,
      route,
      scope,
      scopeName: scope.file === undefined ? project.viewName(scope.view) : route.file,
      chosen,
      view,
      choose: (id) => {
        // With nothing chosen, the picture that was clicked must stay.
        const here = views.length > 1 ? { in: project.viewName(view), file: "" } : {};
        this.router.go({
          ...(id === undefined ? { at: "", of: "", ...here } : routeTo(project, id)),
          pane: "stage",
        });
      },
      host: this.host,
    };
  }
}
