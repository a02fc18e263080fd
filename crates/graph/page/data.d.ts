// What `src/page` writes. Entries, views, files and findings refer to each other by position.

export interface PageData {
  title: string;
  /** The closing lines of `check`. */
  summary: string[];
  files: { name: string; lines: Record<number, string> }[];
  views: View[];
  entries: Entry[];
  findings: Finding[];
  rules: Record<string, { summary: string; page: Prose[] }>;
}

/** A map, a zone or a file. */
export interface View {
  name: string;
  dialect: string;
  target: string;
  plan: Plan | null;
  layout: Layout | null;
}

export interface Line {
  file: number;
  line: number;
}

export type Effect = "enable" | "disable" | "call" | "attach" | "read" | "write" | "use" | "member";

/** A trigger, or something that triggers lean on. */
export interface Entry {
  kind: "trigger" | "group" | "variable" | "object" | "missing";
  noun: string;
  key: string;
  name: string;
  /** What other entries' rows call it. */
  mention: string;
  summary: string;
  /** Unique in its view, and the same after edits to other entries. */
  address: string;
  view: number | null;
  startsDisabled: boolean;
  /** Whether one of its steps ends the level so. */
  wins: boolean;
  loses: boolean;
  showsKey: boolean;
  rows: [label: string | null, text: string][];
  mentions: number[];
  links: Link[];
  place: Line | null;
  source: [file: number, first: number, last: number][];
}

export interface Link {
  to: number;
  verb: string;
  effect: Effect;
  place: Line | null;
}

export type Severity = "error" | "warning" | "note";

export interface Finding {
  rule: string;
  severity: Severity;
  message: string;
  label: string | null;
  help: string | null;
  excerpt: Excerpt;
  related: [message: string, excerpt: Excerpt][];
  fix: "safe" | "unsafe" | null;
  harmless: boolean;
  entries: number[];
  view: number | null;
}

/** A line from 1, and UTF-16 units from 0. */
export type Position = [line: number, column: number];

export interface Excerpt extends Line {
  text: [before: string, marked: string, after: string];
  range: [start: Position, end: Position];
}

export type Prose = string | [element: keyof HTMLElementTagNameMap, children: Prose[]];

export type Point = [x: number, y: number];

export interface Layout {
  boxes: Box[];
  arrows: Arrow[];
}

export interface Box {
  entry: number;
  centre: Point;
  width: number;
  name: string;
  /** One line or two. */
  summary: string[];
}

export interface Arrow {
  from: number;
  to: number;
  verb: string;
  effect: Effect;
  /** `null` if it is drawn only when one of its ends is chosen. */
  bends: Point[] | null;
}

export interface Plan {
  walls: string;
  details: string;
  marks: Mark[];
  relief: Relief | null;
}

export interface Relief {
  columns: number;
  rows: number;
  /** Each run of tiles as a letter, from `a` for no shade, and then its length unless that is 1. */
  shades: string;
  matrix: number[];
}

export interface Mark {
  kind: "area" | "cells" | "wall" | "object" | "holder" | "waypoint" | "spawn";
  entries: number[];
  detail: string;
  figures: string;
  lines: string;
  points: Point[];
  heading: number | null;
}
