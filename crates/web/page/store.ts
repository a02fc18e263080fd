// Keeps the open project in the browser's own storage, so that a reload loses nothing.

import { delMany, get, getMany, set, update } from "idb-keyval";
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

const keysOf = (id: string) => PARTS.map((part) => `trigc/${id}/${part}`);

export function blank(files: DroppedFile[] = []): Saved {
  const settings = { dialect: null, targets: [], encoding: null, lenient: false };
  return { files, settings, edits: [[], new Uint8Array()], drafts: new Map(), scenario: "" };
}

export class Store {
  #id: string | undefined;

  /** This tab's project, or for a new tab the latest of any. */
  async load(): Promise<Saved | undefined> {
    const own = sessionStorage.getItem(OWN);
    const id = own ?? (await get<string[]>(RECENT))?.[0];
    if (!id) return undefined;
    const values = await getMany(keysOf(id));
    if (values.includes(undefined)) return undefined;
    this.#id = own ?? undefined;
    return Object.fromEntries(PARTS.map((part, at) => [part, values[at]])) as unknown as Saved;
  }

  /** The first time, it writes every part, so that a new tab has a copy of its own. */
  async save(saved: Saved, ...parts: (keyof Saved)[]) {
    const isNew = !this.#id;
    this.#id ??= `${Date.now()}-${Math.random()}`;
    const id = this.#id;
    sessionStorage.setItem(OWN, id);
    const written = isNew || parts.length === 0 ? PARTS : parts;
    await Promise.all(written.map((part) => set(`trigc/${id}/${part}`, saved[part])));
    let old: string[] = [];
    await update<string[]>(RECENT, (ids = []) => {
      const recent = [id, ...ids.filter((other) => other !== id)];
      old = recent.splice(MOST_PROJECTS);
      return recent;
    });
    await delMany(old.flatMap(keysOf));
  }
}
