// A card for each map, zone or file, for when no one of them is chosen.

import { counted, html } from "./dom.js";
import { address } from "./router.js";

/** @import { Scene } from "./viewer.js" */

/** @param {Scene} scene @param {(view: number) => boolean} [isWanted] */
export function overview({ project, scope }, isWanted = () => true) {
  const { views, entries, findings } = project.data;
  const tallies = views.map(() => ({ trigger: 0, error: 0, warning: 0, note: 0 }));
  for (const [id, { kind, view }] of entries.entries()) {
    const tally = tallies[view ?? -1];
    if (tally && kind === "trigger" && project.isIn(id, scope)) tally.trigger += 1;
  }
  for (const { view, severity } of findings) {
    const tally = tallies[view ?? -1];
    if (tally) tally[severity] += 1;
  }
  const cards = tallies.map(({ trigger, error, warning }, view) => {
    if (!isWanted(view) || (scope.file !== undefined && trigger === 0)) return null;
    const name = project.viewName(view);
    const href = `${address({ in: name })}&file=`;
    return html(
      "a",
      { class: "card", href, title: name },
      html("b", {}, project.shortViewName(view)),
      html("span", { class: "quiet" }, counted(trigger, "trigger")),
      html(
        "span",
        {},
        error > 0 && html("span", { class: "badge error" }, counted(error, "error")),
        warning > 0 && html("span", { class: "badge warning" }, counted(warning, "warning")),
      ),
    );
  });
  return html(
    "div",
    { class: "sheet" },
    html("h2", {}, views.length ? "Choose a map, zone or file" : "There is nothing to draw"),
    html("div", { class: "tiles" }, cards),
  );
}
