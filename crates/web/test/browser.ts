// What the browser tests share: Chromium, the command line, and ways to read a page.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { after, type TestContext } from "node:test";
import { chromium, type Page } from "playwright-core";
import { CORPUS } from "../examples.ts";

export const TARGET = join(import.meta.dirname, "../../../target");
/** Would run, or break out of its element, wherever it were not kept as text. */
export const MARKUP = "</script><img src=x onerror=alert(1)>&lt;";

const onPath = (process.env.PATH ?? "").split(delimiter).map((it) => join(it, "chromium"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? onPath.find(existsSync),
  args: ["--disable-background-networking", "--disable-gpu"],
});
const scratch = mkdtempSync(join(tmpdir(), "trigc-page-"));
after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** A new folder with these files. */
export function folderWith(files: Record<string, string | Buffer> = {}) {
  const folder = mkdtempSync(join(scratch, "files-"));
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
  return folder;
}

export function trigc(cwd: string, ...args: string[]) {
  const program = process.env.TRIGC ?? join(TARGET, "debug/trigc");
  const done = spawnSync(program, args, { cwd, encoding: "utf8", maxBuffer: 1 << 30 });
  assert.ifError(done.error);
  return done;
}

/** A tab of its own. The test fails on an uncaught error, or a request to anywhere else. */
export async function visit(test: TestContext, url: string, width = 1400) {
  const context = await browser.newContext({ viewport: { width, height: 800 } });
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  const troubles: string[] = [];
  const home = new URL(".", url).href;
  page.on("pageerror", (error) => troubles.push(`${error.stack}`));
  page.on("console", (it) => it.type() === "error" && troubles.push(it.text()));
  context.on("request", (it) => {
    const isLocal = [home, "data:", "blob:"].some((start) => it.url().startsWith(start));
    if (!isLocal || it.method() !== "GET") troubles.push(`${it.method()} ${it.url()}`);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(troubles, []);
  });
  await page.goto(url);
  return page;
}

export function openTab(page: Page, title: string) {
  return page.locator(".tabs a", { hasText: title }).click();
}

export function chosenName(page: Page) {
  return page.locator(".details h2").innerText();
}

/** The folders of our corpus, and of the real one that `TRIGC_CORPUS` names. */
export function corpusProjects() {
  const foldersIn = (folder: string) =>
    readdirSync(folder, { withFileTypes: true }).flatMap((it) =>
      it.isDirectory() ? [join(folder, it.name)] : [],
    );
  const real = process.env.TRIGC_CORPUS;
  const ours = ["airstrike", "armagetron", "dg", "ini", "rts", "conformance"].map((it) =>
    join(CORPUS, it),
  );
  return [
    ...ours,
    ...(real ? foldersIn(resolve(process.env.INIT_CWD ?? ".", real)).flatMap(foldersIn) : []),
  ];
}

/** Each finding of `trigc check` as a line, in order. `undefined` if there is no script. */
export function checked(cwd: string, ...args: string[]) {
  const { stdout } = trigc(cwd, "check", "--notes", "--format", "json", ...args);
  if (!stdout) return undefined;
  const findings: Record<string, string>[] = JSON.parse(stdout).diagnostics;
  return findings
    .map((it) => plain(`${it.file}:${it.line} ${it.severity} ${it.rule} ${it.message}`))
    .sort();
}

/** The same of the cards in the Findings tab, notes included. */
export async function shownFindings(page: Page) {
  await openTab(page, "Findings");
  const notes = page.locator(".chip.note[aria-pressed=false]");
  if (await notes.count()) await notes.click();
  const lines = await page.locator(".cards > .finding").evaluateAll((cards) =>
    cards.map((card) => {
      const [place, severity, rule, message] = [".place", ".severity", ".rule", ".message"].map(
        (it) => card.querySelector(it),
      );
      const file = place?.getAttribute("title")?.replace(/^Edit /, "");
      const line = place?.textContent?.split(":").at(-1);
      return `${file}:${line} ${severity?.textContent} ${rule?.textContent} ${message?.textContent}`;
    }),
  );
  return lines.map(plain).sort();
}

/** The page shows code without its backquotes, and a control as its picture. */
function plain(line: string) {
  return line.replaceAll("`", "").replace(/[\p{Cc}\u2400-\u241f\ufffd]/gu, "?");
}
