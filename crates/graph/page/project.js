// The page's data, indexed for the questions that the panes ask.

/** @import { Entry, Link, PageData, Severity } from "./data.d.ts" */

/** From the worst. @type {Severity[]} */
export const SEVERITIES = ["error", "warning", "note"];

/** A part of the project: one view, one file, or with neither all of it.
 * @typedef {{ view?: number, file?: number }} Scope */

export class Project {
  /** @param {PageData} data */
  constructor(data) {
    this.data = data;
    /** @type {(Link & { from: number })[][]} */
    this.incoming = data.entries.map(() => []);
    /** @type {number[][]} */
    this.mentioners = data.entries.map(() => []);
    /** @type {number[][]} */
    this.findingsIn = data.entries.map(() => []);
    /** @type {Map<string, number[]>} */
    this.byAddress = new Map();
    data.entries.forEach((entry, id) => {
      for (const link of entry.links) this.incoming[link.to]?.push({ ...link, from: id });
      for (const other of entry.mentions) this.mentioners[other]?.push(id);
      const namesakes = this.byAddress.get(entry.address) ?? [];
      namesakes.push(id);
      this.byAddress.set(entry.address, namesakes);
    });
    data.findings.forEach((finding, index) => {
      for (const id of finding.entries) this.findingsIn[id]?.push(index);
    });
  }

  /** @param {number} id @returns {Entry} */
  entry(id) {
    const entry = this.data.entries[id];
    if (!entry) throw new RangeError(`there is no entry ${id}`);
    return entry;
  }

  /** @param {number} file */
  fileName(file) {
    return this.data.files[file]?.name ?? "";
  }

  /** @param {number | null | undefined} view */
  viewName(view) {
    return this.data.views[view ?? -1]?.name ?? "";
  }

  /** Without its folders. @param {number | null | undefined} view */
  shortViewName(view) {
    return this.viewName(view).replace(/^[^(]*\//, "");
  }

  /**
   * The entry at an address. If several views have one, that of the view with this name.
   * @param {string} address @param {string} viewName
   */
  find(address, viewName) {
    const ids = this.byAddress.get(address) ?? [];
    const inView = ids.find((id) => this.viewName(this.entry(id).view) === viewName);
    return inView ?? (viewName && ids.length > 1 ? undefined : ids[0]);
  }

  /** @param {number} id @param {Scope} scope */
  isIn(id, { view, file }) {
    const entry = this.entry(id);
    if (file !== undefined) return entry.place?.file === file;
    return view === undefined || entry.view === view;
  }

  /** The positions of the findings in a scope. @param {Scope} scope */
  findingsOf(scope) {
    const { view, file } = scope;
    return this.data.findings.flatMap((finding, index) => {
      const isHere =
        file === undefined
          ? view === undefined || finding.view === view
          : finding.excerpt.file === file;
      return isHere || finding.entries.some((id) => this.isIn(id, scope)) ? [index] : [];
    });
  }

  /** The worst severity among an entry's findings. @param {number} id */
  worstIn(id) {
    const findings = (this.findingsIn[id] ?? []).map((index) => this.data.findings[index]);
    return SEVERITIES.find((severity) => findings.some((it) => it?.severity === severity));
  }

  /**
   * The items that an entry leans on, and those that they lean on, as a team does its waypoint.
   * @param {number} id
   */
  itemsBehind(id) {
    /** @param {number} from */
    const items = (from) =>
      this.entry(from).mentions.filter((it) => this.entry(it).kind !== "trigger");
    const near = items(id);
    return { near, all: new Set([...near, ...near.flatMap(items)]) };
  }
}
