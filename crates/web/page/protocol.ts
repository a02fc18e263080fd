// The requests that `src/lib.rs` answers, and the messages between the page and its worker.

import type { Layout, Line, PageData, Prose } from "../../graph/page/data.d.ts";

/** What a file was dropped as. */
export type Shelf = "project" | "reference" | "old";

export interface Settings {
  dialect: string | null;
  targets: string[];
  encoding: string | null;
  lenient: boolean;
}

export interface About {
  version: string;
  dialects: { name: string; targets: string[] }[];
}

export interface SourceDocument {
  name: string;
  file: number;
  dialect: string | null;
  isScript: boolean;
}

export interface Outcome {
  page: PageData;
  documents: SourceDocument[];
  scenarios: string[];
}

export type StoredEdit = [key: { path: string; member: string | null }, length: number];

export interface PlayRequest {
  file: string | null;
  view: number;
  scenario: string;
  start: string | null;
  why: string | null;
}

export interface TimelineRow {
  time: string;
  tick: number;
  trigger: string | null;
  who: string;
  words: string;
  place: [file: string, line: number] | null;
}

export interface Played {
  rows: TimelineRow[];
  rowsLeftOut: number;
  story: string | null;
  ending: string;
  failures: string;
}

export interface Walkthrough {
  title: string;
  steps: [deed: string, result: string][];
  scenario: string;
  place: Line | null;
}

export interface ExploredUnit {
  name: string;
  verdict: string;
  summary: string;
  tally: string | null;
  routes: Walkthrough[];
  traps: Walkthrough[];
  faults: [message: string, place: Line][];
}

export interface Comparison {
  summary: string;
  isWhole: boolean;
  changes: { heading: string; location: string | null; lines: string[] }[];
  lostWins: string[];
  newFindings: string[];
  goneFindings: string[];
}

type Nothing = Record<string, never>;

/** For each request, its fields and the value of its answer. */
export interface Requests {
  about: [Nothing, About];
  wanted: [{ paths: string[] }, boolean[]];
  "name-pasted": [{ dialect: string | null }, string];
  open: [{ files: [Shelf, string, number][] }, null];
  check: [{ settings: Settings }, Outcome];
  layout: [{ view: number }, Layout];
  text: [{ name: string }, string];
  edit: [{ name: string; text: string }, null];
  fix: [{ finding: number | null }, number];
  edits: [Nothing, StoredEdit[]];
  restore: [{ edits: StoredEdit[] }, null];
  download: [{ name: string }, string];
  build: [Nothing, null];
  snapshot: [Nothing, null];
  phrases: [{ dialect: string }, Prose[]];
  play: [PlayRequest, Played];
  explore: [{ view: number; goal: string | null }, { units: ExploredUnit[]; assumptions: string }];
  compare: [Nothing, Comparison];
}

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Refusal {
  message: string;
  detail: string;
  /** The file that has to be corrected. */
  document: string | null;
}

export type ToWorker = { module: WebAssembly.Module } | { json: string; attachments: Bytes[] };

export type FromWorker =
  { progress: [done: number, total: number] } | { json: string; bytes: Bytes } | { crash: string };
