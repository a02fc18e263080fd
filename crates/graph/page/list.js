// The pane with the search box, the choice of map, zone or file, and the list of entries.

import { counted, fill, html } from "./dom.js";
import { Search } from "./search.js";
import { entryLink, routeTo } from "./words.js";

/** @import { Project } from "./project.js" */
/** @import { Router } from "./router.js" */
/** @import { Scene } from "./viewer.js" */

export class List {
  field = html("input", {
    type: "search",
    placeholder: "Search ( / )",
    "aria-label": "Search by name, number, file or what it does",
    autocomplete: "off",
    spellcheck: "false",
  });
  results = html("div", { class: "results" });
  #scope = html("select", { "aria-label": "Map, zone or file" });
  #count = html("p", { class: "tally", role: "status" });
  element = html(
    "nav",
    { class: "list", "aria-label": "Triggers" },
    this.field,
    this.#scope,
    this.#count,
    this.results,
  );
  /** In the order shown. @type {Map<number, HTMLElement>} */
  #rows = new Map();
  /** @type {HTMLElement | undefined} */
  #current;
  /** @type {Scene | undefined} */
  #drawn;
  /** @type {Search | undefined} */
  #search;

  /** @param {Router} router */
  constructor(router) {
    this.field.addEventListener("input", () => {
      // Back returns to the list as it was before the search, but not to each letter of it.
      const change = { q: this.field.value };
      router.route.q ? router.amend(change) : router.go(change);
    });
    this.field.addEventListener("keydown", (event) => {
      const [first] = this.#rows;
      if (!first || !this.#drawn || event.isComposing) return;
      if (event.key === "Enter")
        router.go({ ...routeTo(this.#drawn.project, first[0]), pane: "details" });
      else if (event.key === "ArrowDown") first[1].focus();
      else return;
      event.preventDefault();
    });
    this.results.addEventListener("keydown", (event) => this.#move(event));
    this.#scope.addEventListener("change", () => {
      const [kind, name] = [this.#scope.value[0], this.#scope.value.slice(1)];
      router.go({
        in: kind === "v" ? name : "",
        file: kind === "f" ? name : "",
        q: "",
        at: "",
        of: "",
      });
    });
  }

  /** @param {Scene} scene */
  show(scene) {
    const { project, route, chosen } = scene;
    const before = this.#drawn;
    this.#drawn = scene;
    if (before?.project !== project) {
      this.#search = new Search(project);
      this.#fillScopes(project);
    }
    if (this.field.value !== route.q) this.field.value = route.q;
    this.#scope.value = scene.scopeName && (route.file ? "f" : "v") + scene.scopeName;
    const isOtherList = before?.route.q !== route.q || before.scopeName !== scene.scopeName;
    if (isOtherList || before?.project !== project) this.#fillRows(scene);
    if (isOtherList) this.results.scrollTo(0, 0);

    const row = this.#rows.get(chosen ?? -1);
    this.#current?.removeAttribute("aria-current");
    row?.setAttribute("aria-current", "true");
    this.#makeCurrent(row ?? this.#rows.values().next().value);
    if (before?.route.at !== route.at) row?.scrollIntoView({ block: "nearest" });
  }

  /** Tab stops at one row only, and the arrow keys reach the others.
   * @param {HTMLElement | undefined} row */
  #makeCurrent(row) {
    this.#current?.setAttribute("tabindex", "-1");
    row?.setAttribute("tabindex", "0");
    this.#current = row;
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    const rows = [...this.#rows.values()];
    const at = rows.indexOf(/** @type {HTMLElement} */ (event.target));
    /** @type {Record<string, number>} */
    const steps = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: 12,
      PageUp: -12,
      End: Infinity,
      Home: -at,
    };
    const step = steps[event.key];
    if (step === undefined) return;
    event.preventDefault();
    (at === 0 && step === -1
      ? this.field
      : rows[Math.max(0, Math.min(rows.length - 1, at + step))]
    )?.focus();
  }

  /** @param {Project} project */
  #fillScopes(project) {
    const { views, entries } = project.data;
    const names = new Set(views.map((view) => view.name));
    const files = new Set(
      entries.flatMap(({ kind, place }) =>
        kind === "trigger" && place ? [project.fileName(place.file)] : [],
      ),
    );
    const otherFiles = files.size > 1 ? [...files].filter((name) => !names.has(name)) : [];
    /** @param {string} label @param {string} kind @param {string[]} choices */
    const group = (label, kind, choices) =>
      choices.length > 0 &&
      html(
        "optgroup",
        { label },
        choices.map((it) => html("option", { value: kind + it }, it)),
      );
    fill(
      this.#scope,
      html("option", { value: "" }, "The whole project"),
      group("Maps and zones", "v", [...names]),
      group("Files", "f", otherFiles),
    );
    this.#scope.hidden = names.size + otherFiles.length < 2;
  }

  /** @param {Scene} scene */
  #fillRows({ project, scope, route }) {
    const isSearch = route.q.trim() !== "";
    const ids = isSearch
      ? (this.#search?.run(route.q, scope) ?? [])
      : [...project.data.entries.keys()].filter((id) => project.isIn(id, scope));
    /** @type {Map<string, number[]>} */
    const groups = new Map([["trigger", []]]);
    for (const id of ids) {
      const noun = isSearch ? "trigger" : project.entry(id).noun;
      if (!groups.has(noun)) groups.set(noun, []);
      groups.get(noun)?.push(id);
    }
    const namesView = project.data.views.length > 1 && (isSearch || scope.view === undefined);
    const hadFocus = this.results.contains(document.activeElement);
    this.#rows = new Map(
      [...groups.values()].flat().map((id) => [id, row(project, id, namesView)]),
    );
    fill(
      this.results,
      [...groups].flatMap(([noun, members]) => [
        noun !== "trigger" &&
          html("h3", {}, noun, html("span", { class: "count" }, `${members.length}`)),
        ...members.map((id) => this.#rows.get(id)),
      ]),
    );
    this.#count.textContent = counted(
      groups.get("trigger")?.length ?? 0,
      isSearch ? "result" : "trigger",
    );
    if (hadFocus) this.field.focus();
  }
}

/** @param {Project} project @param {number} id @param {boolean} namesView */
function row(project, id, namesView) {
  const { name, key, noun, showsKey, summary, view, startsDisabled } = project.entry(id);
  const worst = project.worstIn(id);
  const home = namesView && project.shortViewName(view);
  const about = [home, summary !== noun && summary];
  const link = entryLink(
    project,
    id,
    html("span", { class: "name" }, showsKey && html("code", {}, key), name),
    worst &&
      worst !== "note" &&
      html("span", { class: `dot ${worst}`, role: "img", "aria-label": worst }),
    html("span", { class: "summary" }, about.filter(Boolean).join(" · ")),
  );
  link.tabIndex = -1;
  link.classList.toggle("off", startsDisabled);
  return link;
}
