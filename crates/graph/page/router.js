// Keeps what is shown in the address, and how far each pane was scrolled in the history.

/**
 * Everything is by name, so that an address outlives edits to the scripts.
 * @typedef {object} Route
 * @property {string} in The view that the page is narrowed to.
 * @property {string} file The file that it is narrowed to.
 * @property {string} tab
 * @property {string} q The search.
 * @property {string} at The address of the chosen entry.
 * @property {string} of That entry's view.
 * @property {string} pane Which pane a narrow window shows.
 */

/** @typedef {{ save(): unknown, restore(saved: any): void }} Keepsake */

/** @type {(keyof Route)[]} */
const FIELDS = ["in", "file", "tab", "q", "at", "of", "pane"];

/** @param {Partial<Route>} route */
export function address(route) {
  const fields = FIELDS.flatMap((name) => (route[name] ? [[name, route[name]]] : []));
  return `#${new URLSearchParams(fields).toString().replaceAll("%2F", "/")}`;
}

/** @param {string} hash @returns {Partial<Route>} */
function parse(hash) {
  const fields = new URLSearchParams(hash.slice(1));
  return Object.fromEntries(FIELDS.flatMap((it) => (fields.has(it) ? [[it, fields.get(it)]] : [])));
}

export class Router {
  /** What each step of the history looked like when it was left. @type {Map<number, unknown[]>} */
  #saved = new Map();
  #step = 0;
  /** @type {Keepsake[]} */
  keepsakes = [];

  /** @param {() => void} changed */
  constructor(changed) {
    this.changed = changed;
    this.#mark();
    addEventListener("popstate", () => {
      this.#save();
      this.#mark();
      changed();
      const saved = this.#saved.get(this.#step);
      if (saved) for (const [index, it] of this.keepsakes.entries()) it.restore(saved[index]);
    });
    document.addEventListener("click", (event) => {
      const link = event.target instanceof Element && event.target.closest("a[href^='#']");
      if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      const change = parse(link.getAttribute("href") ?? "");
      this.go({ ...(change.at && { of: "", pane: "details" }), ...change });
    });
  }

  /** @returns {Route} */
  get route() {
    return { in: "", file: "", tab: "", q: "", at: "", of: "", pane: "", ...parse(location.hash) };
  }

  /** Goes on to a new step. @param {Partial<Route>} change */
  go(change) {
    const next = address({ ...this.route, ...change });
    if (next !== address(this.route)) {
      this.#save();
      history.pushState(null, "", next);
      this.#mark();
    }
    this.changed();
  }

  /** Changes this step, as typing does. @param {Partial<Route>} change */
  amend(change) {
    history.replaceState(history.state, "", address({ ...this.route, ...change }));
    this.changed();
  }

  #mark() {
    if (typeof history.state !== "number") history.replaceState(Math.random(), "");
    this.#step = history.state;
  }

  #save() {
    this.#saved.set(
      this.#step,
      this.keepsakes.map((it) => it.save()),
    );
  }
}

/** @param {Element} element @returns {Keepsake} */
export function scrollOf(element) {
  return {
    save: () => element.scrollTop,
    restore: (top) => element.scrollTo({ top }),
  };
}
