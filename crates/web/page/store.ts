// Keeps the open project in the browser's own storage, so that a reload loses nothing.

import { delMany, get, getMany, setMany, update } from "idb-keyval";
import type { Bytes, Settings, Shelf, StoredEdit } from "./protocol.ts";

export interface DroppedFile {
  shelf: Shelf;
  path: string;
  bytes: Bytes;
}

export interface Saved {
  files: DroppedFile[];
  settings: Settings;
  /** As the compiler packs them. */
  edits: [StoredEdit[], Bytes];
  /** The editor's text, by the document's name, until the compiler has taken it. */
  drafts: Map<string, string>;
  /** The scenario that was last typed. */
  scenario: string;
}

const PARTS = ["files", "settings", "edits", "drafts", "scenario"] as const;
/** Each browser tab has a project of its own, and only the latest few are kept. */
const MOST_PROJECTS = 8;
const RECENT = "trigc/recent";
const OWN = "trigc/project";
const RESCUED = "trigc/rescued";

const keysOf = (id: string) => PARTS.map((part) => `trigc/${id}/${part}`);

export function blank(files: DroppedFile[] = []): Saved {
  const settings = { dialect: null, targets: [], encoding: null, lenient: false };
  return { files, settings, edits: [[], new Uint8Array()], drafts: new Map(), scenario: "" };
}

export class Store {
  #id: string | undefined;
  #writesUnderWay = 0;
  /** What was typed since the last moment at which every write had ended. */
  readonly #unsure = new Map<string, string>();
  #scenario = "";

  /** Leaving the page abandons its writes, so their text goes where it is stored at once. */
  constructor() {
    addEventListener("beforeunload", (event) => {
      if (this.#writesUnderWay === 0) return;
      try {
        sessionStorage.setItem(RESCUED, JSON.stringify([[...this.#unsure], this.#scenario]));
      } catch {
        event.preventDefault();
      }
    });
  }

  /** This tab's project, or for a new tab the latest of any. */
  async load(): Promise<Saved | undefined> {
    const own = sessionStorage.getItem(OWN);
    const id = own ?? (await get<string[]>(RECENT))?.[0];
    if (!id) return undefined;
    const values = await getMany(keysOf(id));
    if (values.includes(undefined)) return undefined;
    this.#id = own ?? undefined;
    const entries = PARTS.map((part, at) => [part, values[at]]);
    const saved = Object.fromEntries(entries) as unknown as Saved;
    const rescued = sessionStorage.getItem(RESCUED);
    if (own && rescued) {
      const [drafts, scenario]: [[string, string][], string] = JSON.parse(rescued);
      Object.assign(saved, { drafts: new Map([...saved.drafts, ...drafts]), scenario });
      await this.save(saved, "drafts", "scenario");
    }
    return saved;
  }

  /** With no parts, all of them. */
  async save(saved: Saved, ...parts: (keyof Saved)[]) {
    if (parts.length === 0) this.#unsure.clear();
    for (const [name, text] of saved.drafts) this.#unsure.set(name, text);
    this.#scenario = saved.scenario;
    this.#writesUnderWay += 1;
    await this.#write(saved, parts).finally(() => {
      this.#writesUnderWay -= 1;
    });
    if (this.#writesUnderWay > 0) return;
    this.#unsure.clear();
    sessionStorage.removeItem(RESCUED);
  }

  /** The first time, it writes every part, so that a new tab has a copy of its own. */
  async #write(saved: Saved, parts: (keyof Saved)[]) {
    const isNew = !this.#id;
    this.#id ??= `${Date.now()}-${Math.random()}`;
    const id = this.#id;
    sessionStorage.setItem(OWN, id);
    const written = isNew || parts.length === 0 ? PARTS : parts;
    await setMany(written.map((part) => [`trigc/${id}/${part}`, saved[part]]));
    let old: string[] = [];
    await update<string[]>(RECENT, (ids = []) => {
      const recent = [id, ...ids.filter((other) => other !== id)];
      old = recent.splice(MOST_PROJECTS);
      return recent;
    });
    await delMany(old.flatMap(keysOf));
  }
}
