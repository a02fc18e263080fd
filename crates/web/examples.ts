// The examples that the page offers, from the repository's corpus.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import type { Example } from "./page/opener.ts";

export const CORPUS = join(import.meta.dirname, "../../corpus");

/** Each file at or under these paths, by its way from the folder that holds the path. */
export function filesAt(...paths: string[]): Record<string, Buffer> {
  const under = (path: string, name: string): [string, Buffer][] =>
    statSync(path).isDirectory()
      ? readdirSync(path).flatMap((child) => under(join(path, child), `${name}/${child}`))
      : [[name, readFileSync(path)]];
  return Object.fromEntries(paths.flatMap((path) => under(path, basename(path))));
}

/** A WAD with these lumps. */
export function wad(lumps: [name: string, contents: Buffer][]) {
  const header = Buffer.alloc(12, "PWAD");
  const directory = Buffer.alloc(16 * lumps.length);
  let offset = header.length;
  for (const [index, [name, contents]] of lumps.entries()) {
    directory.writeUInt32LE(offset, 16 * index);
    directory.writeUInt32LE(contents.length, 16 * index + 4);
    directory.write(name, 16 * index + 8, 8);
    offset += contents.length;
  }
  header.writeUInt32LE(lumps.length, 4);
  header.writeUInt32LE(offset, 8);
  return Buffer.concat([header, ...lumps.map(([, contents]) => contents), directory]);
}

/** The vault's map, with a script. */
export function vaultWad(script: Buffer) {
  const map = readFileSync(join(import.meta.dirname, "examples/vault.udmf"));
  const nothing = Buffer.alloc(0);
  return wad([
    ["RSCRIPT", script],
    ["MAP01", nothing],
    ["TEXTMAP", map],
    ["ENDMAP", nothing],
  ]);
}

export function examples(): Example[] {
  const corpus = (...paths: string[]) => filesAt(...paths.map((path) => join(CORPUS, path)));
  const example = (
    title: string,
    game: string,
    about: string,
    tab: string,
    files: Record<string, Buffer>,
  ) => {
    const encoded = Object.entries(files).map(([path, bytes]) => [path, bytes.toString("base64")]);
    return { title, game, about, tab, files: Object.fromEntries(encoded) };
  };
  const vault = readFileSync(join(CORPUS, "rts/vault.rts"));
  const flawed = `${vault}`
    .replace("ENABLE_SCRIPT prize", "ENABLE_SCRIPT prise")
    .replace("WAIT 2", "WIAT 2");
  return [
    example(
      "Two typos",
      "EDGE RTS",
      "A vault that no one can leave. Find out why, and fix it.",
      "findings",
      { "vault.wad": vaultWad(Buffer.from(flawed)) },
    ),
    example("The vault", "EDGE RTS", "Two guards, a key card and a prize, on their map.", "map", {
      "vault.wad": vaultWad(vault),
      ...corpus("rts/vault.scenario"),
    }),
    example(
      "River crossing",
      "Tiberian Sun",
      "A mission with a bridge, a timer and a commando.",
      "graph",
      corpus("ini/river-crossing.map", "ini/river-crossing.won.scenario"),
    ),
    example(
      "The harbour",
      "DG Scripts",
      "A small quest in a MUD’s world.",
      "graph",
      corpus("dg/harbour"),
    ),
    example(
      "Fortress",
      "Armagetron",
      "Two teams, and a zone for each to defend.",
      "map",
      corpus("armagetron/fortress.aamap.xml", "armagetron/fortress.scenario"),
    ),
    example(
      "Patrol",
      "Airstrike",
      "Timers and tags in a dogfight.",
      "graph",
      corpus("airstrike/patrol.lvl", "airstrike/patrol.won.scenario"),
    ),
  ];
}
