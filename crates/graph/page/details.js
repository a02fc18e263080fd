// The pane that says all that is known of the chosen entry.

import { digest } from "./digest.js";
import { counted, disclosure, fill, html, section } from "./dom.js";
import { findingCard } from "./findings.js";
import { entryLink, entryTitle, placeLabel, rowsOf, sourceOf } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Link } from "./data.d.ts" */
/** @import { Project } from "./project.js" */
/** @import { Scene } from "./viewer.js" */

/** An item with more rows than this, such as a tag on many cells, starts folded. */
const MOST_ROWS_UNFOLDED = 14;

export class Details {
  element = html("aside", { class: "details", "aria-label": "Details", tabindex: -1 });
  /** @type {Scene | undefined} */
  #drawn;

  /** @param {Scene} scene */
  show(scene) {
    const { project, chosen, route } = scene;
    const before = this.#drawn;
    const isSame =
      before?.route.at === route.at &&
      before.route.of === route.of &&
      (chosen !== undefined || before.scopeName === scene.scopeName);
    if (isSame && before.project === project) return;
    this.#drawn = scene;
    // The link that led here is about to go, and the keyboard's place with it.
    const hadFocus = this.element.contains(document.activeElement);
    fill(this.element, chosen === undefined ? digest(scene) : describe(scene, chosen));
    if (!isSame) this.element.scrollTo(0, 0);
    if (hadFocus) this.element.focus({ preventScroll: true });
  }
}

/** @param {Scene} scene @param {number} id @returns {Child[]} */
function describe(scene, id) {
  const { project, host } = scene;
  const entry = project.entry(id);
  const incoming = project.incoming[id] ?? [];
  const linked = new Set([...incoming.map((it) => it.from), ...entry.links.map((it) => it.to)]);
  const items = project.itemsBehind(id).near.filter((it) => isWorthShowing(project, it));
  const users = (project.mentioners[id] ?? []).filter((it) => !linked.has(it));
  const view = project.data.views.length > 1 && project.viewName(entry.view);
  const isOwnFile = entry.place && project.fileName(entry.place.file) === view;
  return [
    html(
      "p",
      { class: "eyebrow" },
      html("span", {}, entry.kind === "missing" ? `missing ${entry.summary}` : entry.noun),
      !entry.name.includes(entry.key) && html("code", {}, entry.key),
      view && !isOwnFile && html("span", {}, view),
      entry.place && placeLabel(scene, entry.place),
    ),
    html("h2", {}, entry.name),
    entry.kind === "missing" && html("p", {}, "Nothing in these files has this name."),
    entry.rows.length > 0 && rowsOf(project, id),
    host.entryActions?.(entry),
    section(
      "Findings",
      (project.findingsIn[id] ?? []).map((it) => findingCard(scene, it, false)),
    ),
    section(
      "Leans on",
      items.map((item) => itemCard(project, item)),
    ),
    section(
      "Incoming",
      incoming.map((it) => linkRow(scene, it, [entryLink(project, it.from), verb(it, " this")])),
    ),
    section(
      "Outgoing",
      entry.links.map((it) => linkRow(scene, it, [verb(it, ""), entryLink(project, it.to)])),
    ),
    section(
      "Used by",
      users.map((user) => html("div", { class: "link" }, entryLink(project, user))),
    ),
    entry.source.length > 0 && html("section", {}, html("h3", {}, "Source"), sourceOf(project, id)),
  ];
}

/** What nearly every trigger names, as a house is, would only be in the way.
 * @param {Project} project @param {number} id */
function isWorthShowing(project, id) {
  const { rows, kind, mention, noun } = project.entry(id);
  return rows.length > 0 && kind === "object" && mention.startsWith(noun);
}

/** @param {Project} project @param {number} id */
function itemCard(project, id) {
  const { rows, mention } = project.entry(id);
  return html(
    "div",
    { class: "card" },
    entryLink(project, id, mention || entryTitle(project, id)),
    rows.length > MOST_ROWS_UNFOLDED
      ? disclosure(counted(rows.length, "line"), () => [rowsOf(project, id)])
      : rowsOf(project, id),
  );
}

/** @param {Link} link @param {string} object */
function verb(link, object) {
  return html("span", { class: `verb ${link.effect}` }, link.verb + object);
}

/** @param {Scene} scene @param {Link} link @param {Child[]} words */
function linkRow(scene, { place }, [first, second]) {
  return html(
    "div",
    { class: "link" },
    html("span", {}, first, " ", second),
    place && placeLabel(scene, place),
  );
}
