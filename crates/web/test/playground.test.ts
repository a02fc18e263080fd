// The page with the compiler inside, as `cargo xtask web` has built it, served from this computer.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, truncateSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { basename, dirname, extname, join } from "node:path";
import { after, type TestContext, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { CORPUS, examples, vaultWad } from "../examples.ts";
import {
  checked,
  chosenName,
  corpusProjects,
  folderWith,
  MARKUP,
  openTab,
  shownFindings,
  TARGET,
  trigc,
  visit,
} from "./browser.ts";

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
};
const server = createServer(async (request, response) => {
  const name = basename(request.url ?? "");
  const bytes = await readFile(join(TARGET, "web", name)).catch(() => undefined);
  response.writeHead(bytes ? 200 : 404, {
    "content-type": TYPES[extname(name)] ?? "application/octet-stream",
  });
  response.end(bytes);
}).listen(0, "127.0.0.1");
await once(server, "listening");
after(() => server.close());

const VAULT = readFileSync(join(CORPUS, "rts/vault.rts"), "utf8");
const RIVER = join(CORPUS, "ini/river-crossing.map");

/** Waits until the compiler has nothing left to do. */
async function idle(page: Page) {
  await page.waitForTimeout(350);
  await page.locator(".busy[hidden]").waitFor({ state: "attached" });
}

async function start(t: TestContext) {
  const { port } = server.address() as AddressInfo;
  const page = await visit(t, `http://127.0.0.1:${port}/some/folder/index.html`);
  await idle(page);
  return page;
}

/** Drops real files and folders, as a file manager does. */
async function drop(page: Page, files: string[], onto = "body") {
  const { x, y, width, height } = (await page.locator(onto).boundingBox()) ?? assert.fail(onto);
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"] as const) {
    await browser.send("Input.dispatchDragEvent", {
      type,
      x: x + width / 2,
      y: y + height / 2,
      data,
    });
  }
  await idle(page);
}

async function dropped(t: TestContext, name: string, contents: string | Buffer) {
  const [page, folder] = [await start(t), folderWith({ [name]: contents })];
  await drop(page, [join(folder, name)]);
  return { page, folder };
}

async function press(page: Page, name: string | RegExp) {
  await page.getByRole("button", { name, exact: true }).first().click();
  await idle(page);
}

async function downloaded(page: Page, name: string) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await download.path());
}

async function typeAtEndOf(page: Page, line: string, text: string) {
  await openTab(page, "Source");
  await idle(page);
  await page.locator(".workbench .cm-line", { hasText: line }).first().click();
  await page.keyboard.press("End");
  await page.keyboard.type(text);
}

const stage = (page: Page) => page.locator(".stage").innerText();

test("dropped folders of every dialect give the findings of `check`", async (t) => {
  const page = await start(t);
  for (const folder of corpusProjects()) {
    const expected = checked(dirname(folder), basename(folder));
    if (!expected) continue;
    await t.test(folder, async () => {
      await drop(page, [folder]);
      assert.equal(await page.locator("h1").innerText(), basename(folder));
      assert.deepEqual(await shownFindings(page), expected);
    });
  }
});

test("each example opens, is drawn, and plays", async (t) => {
  const page = await start(t);
  for (const { title } of examples()) {
    await press(page, new RegExp(title));
    await openTab(page, "Graph");
    await page.locator(".node").first().waitFor();
    await openTab(page, "Play");
    await press(page, "Play");
    assert.match(
      await stage(page),
      title === "Two typos" ? /The vault lies/ : /Every expectation was met/,
      title,
    );
    await press(page, "Open…");
  }
});

test("a fix in a WAD changes that lump alone, and the `.bin` is the command line's", async (t) => {
  const flawed = vaultWad(Buffer.from(VAULT.replace("WAIT 2", "WIAT 2")));
  const { page } = await dropped(t, "vault.wad", flawed);
  await press(page, "Download .bin");
  assert.match(await page.getByRole("alert").innerText(), /the scripts have errors/);
  await page.getByText("Explain").first().click();
  await page.locator(".finding footer pre").first().waitFor();
  await press(page, /^Fix( \(.*)?$/);
  assert.deepEqual(await page.locator(".finding:is(.error, .warning)").allInnerTexts(), []);

  await openTab(page, "Source");
  await idle(page);
  const mended = await downloaded(page, "Download this file");
  assert.equal(`${mended.subarray(flawed.length)}`, VAULT);
  assert.ok(flawed.filter((byte, at) => byte !== mended[at]).length <= 8);
  const folder = folderWith({ "vault.wad": mended });
  assert.equal(trigc(folder, "build", "vault.wad", "-o", "a.bin").status, 0);
  assert.deepEqual(await downloaded(page, "Download .bin"), readFileSync(join(folder, "a.bin")));
});

test("typing gives findings, keeps every other byte, and outlives a reload", async (t) => {
  const stored = (text: string) =>
    Buffer.from(text.replace("east", "\xe9ast").replaceAll("\n", "\r\n"), "latin1");
  const { page } = await dropped(t, "vault.rts", stored(VAULT));
  await typeAtEndOf(page, "NAME welcome", "\nENABLE_SCRIPT nobody");
  await page.locator(".cm-lintRange-warning").waitFor();
  assert.equal(await chosenName(page), "welcome");
  await page.keyboard.type("_at_all");
  await page.reload();
  await idle(page);
  const expected = VAULT.replace("NAME welcome", "NAME welcome\n    ENABLE_SCRIPT nobody_at_all");
  assert.deepEqual(await downloaded(page, "Download this file"), stored(expected));
  await openTab(page, "Compare");
  await idle(page);
  assert.match(await stage(page), /1 changed.*nobody_at_all/s);
});

test("the encoding, the target and reference files can be chosen", async (t) => {
  const text =
    "START_MAP MAP01\nRADIUS_TRIGGER 0 0 64\nNAME \xc4\xc1\nSPAWN_THING GOBLIN\nEND_RADIUS_TRIGGER\nEND_MAP\n";
  const { page, folder } = await dropped(t, "a.rts", Buffer.from(text, "latin1"));
  const reference = join(folderWith({ "things.ddf": "<THINGS>\n[GOBLIN:9000]\n" }), "things.ddf");
  const before = await shownFindings(page);
  await press(page, "Settings");
  await page.getByLabel("Encoding").selectOption("koi8-r");
  await page.getByLabel("Target for rts").selectOption("edge-classic");
  await drop(page, [reference], "dialog");
  await press(page, "Done");
  assert.deepEqual(await page.locator(".results .name").allTextContents(), ["да"]);
  const options = ["--encoding=koi8-r", "--target=edge-classic", `--reference=${reference}`];
  assert.deepEqual(await shownFindings(page), checked(folder, "a.rts", ...options));
  assert.notDeepEqual(await shownFindings(page), before);
});

test("a route is found, played and explained; an old version is compared", async (t) => {
  const page = await start(t);
  await drop(page, [RIVER]);
  await openTab(page, "Explore");
  await press(page, "Can it be won?");
  assert.match(await stage(page), /can be won on easy, normal and hard/);
  await press(page, "Play this route");
  assert.match(await stage(page), /The radar is out.*Every expectation was met/s);
  await page.locator(".results a", { hasText: "Time is up" }).first().click();
  await page.locator(".details").getByRole("button", { name: "Why?" }).click();
  await idle(page);
  assert.match(await stage(page), /It did nothing that the game would see/);

  const old = readFileSync(RIVER, "utf8").replace("13,0,20", "13,0,45");
  await openTab(page, "Compare");
  await drop(page, [join(folderWith({ "old.map": old }), "old.map")], ".stage");
  assert.match(await stage(page), /- and +45 s have passed\s+\+ and +20 s have passed/);
});

test("a pasted trigger is checked and played, and its text stays text", async (t) => {
  const page = await start(t);
  await page
    .getByLabel("A trigger or a script")
    .fill(`%echo% ${MARKUP}\nif %actor.is_pc%\nsay Hello`);
  await press(page, "Check it");
  assert.match((await shownFindings(page)).join("\n"), /^pasted trigger:2 /m);
  await openTab(page, "Play");
  await press(page, "Play");
  assert.ok((await stage(page)).includes(MARKUP));
  assert.equal(await page.locator("[onerror]").count(), 0);
});

test("long work can be cancelled, and the page goes on", async (t) => {
  const endless =
    'START_MAP A\nRADIUS_TRIGGER 0 0 -1\nTAGGED_REPEATABLE 0 1T\nTIP "again"\nEND_RADIUS_TRIGGER\nEND_MAP\n';
  const { page } = await dropped(t, "a.rts", endless);
  await openTab(page, "Play");
  await page.locator(".scenario .cm-content").fill("ticks 100000000");
  await page.getByRole("button", { name: "Play", exact: true }).click();
  await press(page, "Cancel");
  assert.match(await page.getByRole("alert").innerText(), /Cancelled/);
  await page.locator(".scenario .cm-content").fill("ticks 3");
  await press(page, "Play");
  assert.match(await stage(page), /in 3 ticks/);
});

test("bad or huge input gets a clear message", async (t) => {
  const page = await start(t);
  const folder = folderWith({
    "notes.txt": "Buy milk.",
    "cut.zip": "PK\x03\x04",
    "huge.wad": "",
    "big.map": "[Triggers]\n",
  });
  truncateSync(join(folder, "huge.wad"), 600 << 20);
  truncateSync(join(folder, "big.map"), 40 << 20);
  const cases = {
    "notes.txt": /No trigger script was found/,
    "huge.wad": /limit is 512 MiB/,
    "cut.zip": /cut\.zip.*error/s,
    "big.map": /limit of 32 MiB/,
  };
  for (const [name, message] of Object.entries(cases)) {
    await drop(page, [join(folder, name)]);
    assert.match(await page.locator("body").innerText(), message);
  }
});

test("it runs straight from disk, and keeps its project there too", async (t) => {
  const page = await visit(t, pathToFileURL(join(TARGET, "web/index.html")).href);
  await idle(page);
  await drop(page, [RIVER]);
  await page.reload();
  await page.locator(".node", { hasText: "Time is up" }).waitFor();
});

test("a drop with no script in it loses nothing, and may become reference files", async (t) => {
  const { page } = await dropped(t, "vault.rts", VAULT);
  await typeAtEndOf(page, "NAME welcome", "\nSPAWN_THING GOBLIN");
  await idle(page);
  const folder = folderWith({
    "notes.txt": "Buy milk.",
    "things.ddf": "<THINGS>\n[GOBLIN:9000]\n",
  });
  await drop(page, [join(folder, "notes.txt")]);
  assert.match(await page.getByRole("alert").innerText(), /No trigger script was found/);
  assert.match(`${await shownFindings(page)}`, /GOBLIN/);
  await drop(page, [join(folder, "things.ddf")]);
  await press(page, "Use as reference files");
  assert.doesNotMatch(`${await shownFindings(page)}`, /GOBLIN/);
  assert.match(await page.locator(".tabs").innerText(), /edited/);
});

test("a wrong configuration can be corrected in the page", async (t) => {
  const page = await start(t);
  await drop(page, [folderWith({ "trigc.toml": 'encoding = "koi8', "vault.rts": VAULT })]);
  assert.match(await page.getByRole("alert").innerText(), /trigc\.toml is corrected/);
  await typeAtEndOf(page, "encoding", '-r"');
  await page.locator(".results a", { hasText: "ambush" }).waitFor();
});
