// What the details pane says while nothing is chosen: how the level ends, and what is wrong in it.

import { counted, html, section } from "./dom.js";
import { entryLink } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Scene } from "./viewer.js" */

/** Of each kind. The list has them all. */
const MOST_NAMED = 6;

/** @type {[keys: string[], what: string][]} */
const KEYS = [
  [["/"], "Search by name, number or action"],
  [["↑", "↓"], "Move through the list"],
  [["←", "+", "0"], "Pan, zoom and fit a picture"],
  [["Esc"], "Choose nothing"],
];

/** @param {Scene} scene @returns {Child[]} */
export function digest({ project, scope, route }) {
  const { entries, views, title } = project.data;
  const here = [...entries.keys()].filter((id) => project.isIn(id, scope));
  const triggers = here.filter((id) => project.entry(id).kind === "trigger");
  const shown = views.filter((_, view) => scope.view === undefined || scope.view === view);
  const games = new Set(
    shown.map((it) => [...new Set([it.dialect, it.target].filter(Boolean))].join(" · ")),
  );
  const disabled = triggers.filter((id) => project.entry(id).startsDisabled).length;

  /** @param {string} heading @param {string} tone @param {(id: number) => boolean} isWanted */
  const some = (heading, tone, isWanted) => {
    const ids = here.filter(isWanted);
    const card = (/** @type {number} */ id) =>
      html(
        "div",
        { class: `brief ${tone}` },
        entryLink(project, id),
        html("span", { class: "quiet" }, project.entry(id).summary),
      );
    return section(heading, ids.slice(0, MOST_NAMED).map(card), ids.length);
  };
  return [
    route.at && html("p", { class: "notice" }, `This project no longer has “${route.at}”.`),
    html("p", { class: "eyebrow" }, [...games].join(", ")),
    html("h2", {}, route.file || project.shortViewName(scope.view) || title),
    html(
      "p",
      { class: "quiet" },
      counted(triggers.length, "trigger"),
      disabled > 0 && `, ${disabled} disabled at the start`,
      triggers.length > 0 && ". Choose one to read it in words.",
    ),
    some("Won by", "enable", (id) => project.entry(id).wins),
    some("Lost by", "disable", (id) => project.entry(id).loses),
    some("With errors", "error", (id) => project.worstIn(id) === "error"),
    some("With warnings", "warning", (id) => project.worstIn(id) === "warning"),
    html(
      "dl",
      { class: "keys" },
      KEYS.flatMap(([keys, what]) => [
        html(
          "dt",
          {},
          keys.map((it) => html("kbd", {}, it)),
        ),
        html("dd", {}, what),
      ]),
    ),
  ];
}
