// Findings as cards, and the tab that lists them all.

import { button, counted, disclosure, fill, html } from "./dom.js";
import { SEVERITIES } from "./project.js";
import { codeLine, entryLink, placeLabel, withCode } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Excerpt, Finding, Prose, Severity } from "./data.d.ts" */
/** @import { Scene, Tab } from "./viewer.js" */

/** A finding that stands for more triggers than this names them only when asked. */
const MOST_NAMED = 3;

/** @implements {Tab} */
export class FindingsTab {
  id = "findings";
  title = "Findings";
  element = html("section", { class: "sheet" });
  #list = html("div", { class: "cards" });
  /** As on the command line, notes are hidden until they are asked for. @type {Set<Severity>} */
  #shown = new Set(["error", "warning"]);
  #rule = "";
  /** @type {Scene | undefined} */
  #drawn;

  /** @param {Scene} scene */
  badge({ project, scope }) {
    const severities = project.findingsOf(scope).map((it) => project.data.findings[it]?.severity);
    const count = severities.filter((it) => it !== "note").length;
    const worst = severities.includes("error") ? "error" : "warning";
    return count > 0 && html("span", { class: `badge ${worst}` }, `${count}`);
  }

  /** @param {Scene} scene */
  show(scene) {
    if (this.#drawn?.project === scene.project && this.#drawn.scopeName === scene.scopeName) return;
    this.#drawn = scene;
    const { project, scope, host } = scene;
    const { findings, summary } = project.data;
    const indexes = project.findingsOf(scope);
    const here = indexes.flatMap((index) => findings[index] ?? []);
    const elsewhere = findings.length - here.length;
    const redraw = () => this.#fillList(scene, indexes);
    fill(
      this.element,
      html("h2", {}, summary[0]),
      summary.length > 1 &&
        disclosure("More about this check", () =>
          summary.slice(1).map((it) => html("p", {}, withCode(it))),
        ),
      elsewhere > 0 &&
        html(
          "p",
          { class: "quiet" },
          `${counted(elsewhere, "finding")} outside ${scene.scopeName}. `,
          html("a", { href: "#in=&file=" }, "Show the whole project"),
        ),
      here.length > 0 &&
        html(
          "div",
          { class: "toolbar" },
          SEVERITIES.map((severity) => this.#toggle(severity, here, redraw)),
          this.#rulePicker(here, redraw),
          host.findingsActions?.(scene),
        ),
      this.#list,
    );
    redraw();
  }

  /** @param {Severity} severity @param {Finding[]} findings @param {() => void} redraw */
  #toggle(severity, findings, redraw) {
    const count = findings.filter((it) => it.severity === severity).length;
    const flip = () => {
      if (!this.#shown.delete(severity)) this.#shown.add(severity);
      toggle.setAttribute("aria-pressed", `${this.#shown.has(severity)}`);
      redraw();
    };
    const state = { class: `chip ${severity}`, "aria-pressed": `${this.#shown.has(severity)}` };
    const toggle = button(counted(count, severity), flip, state);
    return count > 0 && toggle;
  }

  /** @param {Finding[]} findings @param {() => void} redraw */
  #rulePicker(findings, redraw) {
    /** @type {Map<string, number>} */
    const counts = new Map();
    for (const { rule } of findings) counts.set(rule, (counts.get(rule) ?? 0) + 1);
    if (!counts.has(this.#rule)) this.#rule = "";
    const options = [...counts].sort((one, other) => other[1] - one[1]);
    const picker = html(
      "select",
      { "aria-label": "Rule" },
      html("option", { value: "" }, "Every rule"),
      options.map(([rule, count]) => html("option", { value: rule }, `${rule} (${count})`)),
    );
    picker.value = this.#rule;
    picker.addEventListener("change", () => {
      this.#rule = picker.value;
      redraw();
    });
    return counts.size > 1 && picker;
  }

  /** The worst come first, and those that players would not notice last.
   * @param {Scene} scene @param {number[]} indexes */
  #fillList(scene, indexes) {
    const wanted = indexes.flatMap((index) => {
      const it = scene.project.data.findings[index];
      if (!it || !(this.#rule ? it.rule === this.#rule : this.#shown.has(it.severity))) return [];
      return [{ index, order: 2 * SEVERITIES.indexOf(it.severity) + +it.harmless }];
    });
    wanted.sort((one, other) => one.order - other.order);
    fill(
      this.#list,
      wanted.map(({ index }) => findingCard(scene, index, true)),
    );
  }
}

/** @param {Scene} scene @param {number} index @param {boolean} namesEntries */
export function findingCard(scene, index, namesEntries) {
  const { project, host } = scene;
  const finding = project.data.findings[index];
  if (!finding) return null;
  const { rule, severity, message, label, help, excerpt, related, entries, harmless } = finding;
  const explanation = project.data.rules[rule];
  const links = () => entries.flatMap((id, at) => [at > 0 && ", ", entryLink(project, id)]);
  return html(
    "article",
    { class: `card finding ${severity}` },
    html(
      "header",
      {},
      html("span", { class: "severity" }, severity),
      html("span", { class: "rule" }, rule),
      harmless && html("span", { class: "quiet" }, "harmless as things stand"),
      placeLabel(scene, excerpt),
    ),
    html("p", { class: "message" }, withCode(message)),
    excerptOf(excerpt, label),
    related.map(([words, other]) =>
      excerptOf(other, words, other.file !== excerpt.file && placeLabel(scene, other)),
    ),
    help && html("p", {}, html("b", {}, "Help: "), withCode(help)),
    namesEntries &&
      entries.length > 0 &&
      (entries.length > MOST_NAMED
        ? disclosure(`In ${counted(entries.length, "place")}`, links)
        : html("p", { class: "quiet" }, "In ", links())),
    html(
      "footer",
      {},
      explanation &&
        disclosure("Explain", () => [
          html("p", {}, html("b", {}, withCode(`${explanation.summary}.`))),
          ...explanation.page.map(prose),
        ]),
      host.findingActions?.(finding, index),
    ),
  );
}

/** @param {Excerpt} excerpt @param {string | null} words @param {Child} [place] */
function excerptOf({ line, text: [before, marked, after] }, words, place) {
  return html(
    "div",
    { class: "code" },
    codeLine(line, [before.trimStart(), html("mark", {}, marked), after]),
    words && html("div", { class: "remark" }, withCode(words), place && " ", place),
  );
}

/** @param {Prose} part @returns {Child} */
export function prose(part) {
  return typeof part === "string" ? part : html(part[0], {}, part[1].map(prose));
}
