// An entry in words, with links to what it mentions, and its source.

import { html } from "./dom.js";
import { address } from "./router.js";

/** @import { Child } from "./dom.js" */
/** @import { Line } from "./data.d.ts" */
/** @import { Project } from "./project.js" */
/** @import { Scene } from "./viewer.js" */

/** Rows that mention more than this are left without links, which would take long to find. */
const MOST_LINKED = 400;

/** The part of a route that chooses an entry. @param {Project} project @param {number} id */
export function routeTo(project, id) {
  const { address: at, view } = project.entry(id);
  return { at, of: project.data.views.length > 1 ? project.viewName(view) : "" };
}

/** @param {Project} project @param {number} id @param {(Child | Child[])[]} children */
export function entryLink(project, id, ...children) {
  const label = children.length ? children : [entryTitle(project, id)];
  return html("a", { href: address(routeTo(project, id)) }, ...label);
}

/** Its name, after its number where authors go by that. @param {Project} project @param {number} id */
export function entryTitle(project, id) {
  const { showsKey, key, name } = project.entry(id);
  return showsKey ? `${key} ${name}` : name;
}

/** `file:line`, which opens the source if the page can. @param {Scene} scene @param {Line} place */
export function placeLabel({ project, host }, place) {
  const name = project.fileName(place.file);
  const text = `${name.split("/").at(-1)}:${place.line}`;
  const { openSource } = host;
  if (!openSource) return html("span", { class: "place", title: name }, text);
  const link = html("button", { type: "button", class: "place", title: `Edit ${name}` }, text);
  link.addEventListener("click", () => openSource(place));
  return link;
}

/** Shows what a message has in backquotes as code. @param {string} message */
export function withCode(message) {
  return message
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? html("code", {}, part) : part));
}

/** What `trigc show` says of an entry. @param {Project} project @param {number} id */
export function rowsOf(project, id) {
  const { rows, mentions } = project.entry(id);
  const others = [...(project.incoming[id] ?? []).map((link) => link.from), ...mentions];
  const link = linker(project, others.slice(-MOST_LINKED));
  const row = (/** @type {[string | null, string]} */ [label, text]) =>
    html(
      "div",
      { class: label === null ? "row fact" : "row" },
      label !== null && html("span", { class: "label" }, label),
      // A step that wraps must keep to its own depth.
      html(
        "span",
        { class: "text", style: `margin-left: ${Math.min(12, text.search(/\S|$/)) / 2}em` },
        link(text.trimStart()),
      ),
    );
  return html("div", { class: "rows" }, rows.map(row));
}

/**
 * Gives a function that turns each mention of these entries in a text into a link. Where two
 * share their words, neither is linked.
 * @param {Project} project @param {number[]} ids
 */
function linker(project, ids) {
  /** @type {Map<string, number | null>} */
  const targets = new Map();
  for (const id of new Set(ids)) {
    const { mention } = project.entry(id);
    if (mention) targets.set(mention, targets.has(mention) ? null : id);
  }
  const choices = [...targets.keys()].sort((one, other) => other.length - one.length);
  const escaped = choices.map((it) => it.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  // Any other quoted text is passed over whole: a word in a name is no mention.
  const pattern = new RegExp(`(?<!\\w)(${[...escaped, '"[^"]*"'].join("|")})(?!\\w)`);
  return (/** @type {string} */ text) =>
    text.split(pattern).map((part, index) => {
      const id = index % 2 ? targets.get(part) : null;
      return id == null ? part : entryLink(project, id, part);
    });
}

/** An entry's numbered lines, with those that have a finding marked. @param {Project} project @param {number} id */
export function sourceOf(project, id) {
  const { files, findings } = project.data;
  const marks = new Map(
    (project.findingsIn[id] ?? []).flatMap((index) => {
      const it = findings[index];
      return it ? [[`${it.excerpt.file}:${it.excerpt.line}`, it.severity]] : [];
    }),
  );
  const lines = project.entry(id).source.flatMap(([file, first, last]) =>
    Array.from({ length: last - first + 1 }, (_, index) => {
      const number = first + index;
      return codeLine(number, [files[file]?.lines[number]], marks.get(`${file}:${number}`));
    }),
  );
  return html("div", { class: "code" }, lines);
}

/** @param {number} number @param {Child[]} text @param {string} [severity] */
export function codeLine(number, text, severity) {
  return html(
    "div",
    { class: `line ${severity ?? ""}` },
    html("span", { class: "number" }, `${number}`),
    html("span", { class: "text" }, text),
  );
}
