// Finds the entries that have every word of a query, the likeliest first.

/** @import { Entry } from "./data.d.ts" */
/** @import { Project, Scope } from "./project.js" */

export class Search {
  /** All that can be searched of each entry, in lower case. @type {string[] | undefined} */
  #texts;

  /** @param {Project} project */
  constructor(project) {
    this.project = project;
  }

  /**
   * The whole project is searched, so that a number is found from any zone. Among equals, those in
   * the scope come first.
   * @param {string} query @param {Scope} scope
   */
  run(query, scope) {
    const { project } = this;
    const whole = query.trim().toLowerCase();
    const words = [...whole.matchAll(/"([^"]+)"|\S+/g)].map(([word, quoted]) => quoted ?? word);
    this.#texts ??= project.data.entries.map((entry, id) => this.#textOf(entry, id));
    const found = this.#texts.flatMap((text, id) => {
      if (!words.every((word) => text.includes(word))) return [];
      const entry = project.entry(id);
      const order = [rank(entry, whole, words), entry.kind !== "trigger", !project.isIn(id, scope)];
      return [{ id, order: order.reduce((/** @type {number} */ sum, it) => 2 * sum + +it, 0) }];
    });
    return found.sort((one, other) => one.order - other.order).map(({ id }) => id);
  }

  /** @param {Entry} entry @param {number} id */
  #textOf(entry, id) {
    const { project } = this;
    const { files, findings } = project.data;
    const source = entry.source.flatMap(([file, first, last]) =>
      Array.from({ length: last - first + 1 }, (_, index) => files[file]?.lines[first + index]),
    );
    return [
      `#${entry.key}`,
      entry.name,
      entry.summary,
      entry.noun,
      project.viewName(entry.view),
      entry.place && project.fileName(entry.place.file),
      ...entry.rows.map(([, text]) => text),
      ...(project.findingsIn[id] ?? []).map((index) => findings[index]?.rule),
      ...source,
    ]
      .join("\n")
      .toLowerCase();
  }
}

/** @param {Entry} entry @param {string} whole @param {string[]} words */
function rank(entry, whole, words) {
  const [key, name] = [entry.key.toLowerCase(), entry.name.toLowerCase()];
  const isTrigger = entry.kind === "trigger";
  const tests = [
    isTrigger && (key === whole || `#${key}` === whole),
    key === whole || name === whole || entry.address.toLowerCase() === whole,
    words.every((word) => key.includes(word) || name.includes(word)),
    true,
  ];
  return tests.indexOf(true);
}
