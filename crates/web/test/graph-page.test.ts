// The page that `trigc graph` writes, used in Chromium as an author would use it.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type TestContext, test } from "node:test";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { CORPUS, vaultWad } from "../examples.ts";
import {
  checked,
  chosenName,
  corpusProjects,
  folderWith,
  MARKUP,
  openTab,
  shownFindings,
  trigc,
  visit,
} from "./browser.ts";

const RIVER = join(CORPUS, "ini/river-crossing.map");

function graph(path: string, output = join(folderWith(), "graph.html")) {
  const { status, stderr } = trigc(dirname(path), "graph", basename(path), "-o", output);
  assert.ok(status === 0 || status === 1, stderr);
  return pathToFileURL(output).href;
}

const script = (name: string, ...lines: string[]) =>
  ["RADIUS_TRIGGER 0 0 64", `NAME ${name}`, ...lines, "END_RADIUS_TRIGGER\n"].join("\n");
const map = (name: string, ...scripts: string[]) =>
  `START_MAP ${name}\n${scripts.join("")}END_MAP\n`;
const record = (vnum: number, name: string, body: string) =>
  `#${vnum}\n${name}~\n2 g 100\n~\n${body}\n~\n`;

/** A ring of 300 scripts that all disable the first. */
function ring(t: TestContext) {
  const link = (_: unknown, n: number) =>
    script(`t${n}`, `ENABLE_SCRIPT t${(n + 1) % 300}`, "DISABLE_SCRIPT t0");
  const folder = folderWith({ "ring.rts": map("MAP01", ...Array.from({ length: 300 }, link)) });
  return visit(t, graph(join(folder, "ring.rts")));
}

async function search(page: Page, query: string) {
  await page.getByRole("searchbox").fill(query);
  return page.locator(".results .name").allTextContents();
}

test("its findings are those of `check`, over the corpus", async (t) => {
  let total = 0;
  for (const folder of corpusProjects()) {
    const expected = checked(dirname(folder), basename(folder));
    if (!expected) continue;
    total += expected.length;
    await t.test(folder, async (t) =>
      assert.deepEqual(await shownFindings(await visit(t, graph(folder))), expected),
    );
  }
  assert.ok(total > 100);
});

test("an INI trigger is in words, with its holders and its team's script", async (t) => {
  const page = await visit(t, graph(RIVER));
  assert.deepEqual(await search(page, "reinforce bike"), ["Patrol answers the alarm"]);
  await page.keyboard.press("Enter");
  const details = page.locator(".details");
  assert.match(
    await details.innerText(),
    /reinforce with team "Bike patrol".*guard the area for 30 s/s,
  );
  await details.getByRole("link", { name: '"Both lasers are down"' }).click();
  assert.match(await details.innerText(), /is on the building NALASR of Nod at 56,44/);
});

test("a MUD is searched by number, file and several words, and seen a zone at a time", async (t) => {
  const world = folderWith({
    "trg/1.trg": `${record(101, "Guards 102", "set seen 1\nremote seen %actor.id%")}${record(102, "Guards 103", "rdelete seen %actor.id%")}$~\n`,
    "trg/2.trg": `${record(200, "Far away", "%echo% A bell rings.")}$~\n`,
    "wld/1.wld": "#150\nThe Gate~\n~\n1 0 0\nS\nT 102\n$~\n",
  });
  const page = await visit(t, graph(world));
  await search(page, "102");
  await page.keyboard.press("Enter");
  assert.equal(await chosenName(page), "Guards 103");
  assert.match(
    await page.locator(".details").innerText(),
    /room "The Gate" \(150\).*deletes variable seen/s,
  );
  assert.deepEqual(await search(page, "rings 2.trg bell"), ["200Far away"]);
  await page.getByLabel("Map, zone or file").selectOption({ index: 2 });
  assert.deepEqual(await page.locator(".results .name").allTextContents(), ["200Far away"]);
  assert.equal(await page.locator(".node").count(), 1);
});

test("an address still opens its trigger after an edit", async (t) => {
  const folder = folderWith({
    "a.rts": map("MAP01", script("lever"), script("door")) + map("MAP02", script("door")),
  });
  const [source, output] = [join(folder, "a.rts"), join(folder, "a.html")];
  const page = await visit(t, graph(source, output));
  await page.locator(".results a", { hasText: "door" }).last().click();
  writeFileSync(source, map("MAP00", script("new")) + readFileSync(source, "utf8"));
  graph(source, output);
  await page.reload();
  assert.match(await page.locator(".eyebrow").innerText(), /MAP02\/door/);
  assert.equal(await page.title(), "door · a.rts · trigc");
});

test("a long list is whole, and Back returns to where it was", async (t) => {
  const page = await ring(t);
  const scroll = () => page.locator(".results").evaluate((list) => list.scrollTop);
  assert.equal((await search(page, "disable_script")).length, 300);
  assert.equal((await search(page, "")).length, 300);
  await page.locator(".results a", { hasText: "t280" }).click();
  const before = await scroll();
  await page.locator(".details a", { hasText: "t0" }).first().click();
  await search(page, "t17");
  await page.goBack();
  await page.goBack();
  assert.equal(await chosenName(page), "t280");
  assert.equal(await page.locator(".results a").count(), 300);
  assert.ok(before > 0 && (await scroll()) === before);
});

test("a large graph starts at a size that can be read, and shows a hub's arrows when it is chosen", async (t) => {
  const page = await ring(t);
  const hub = page.locator(".node", { hasText: "+30" });
  assert.ok(((await page.locator(".node rect").first().boundingBox())?.height ?? 0) > 32);
  assert.equal(await page.locator(".arrow.disable").count(), 1);
  const top = async () => (await hub.boundingBox())?.y ?? assert.fail();
  const before = await top();
  await page.locator(".minimap").click();
  assert.notEqual(await top(), before);
  await search(page, "t0");
  await page.keyboard.press("Enter");
  assert.match(`${await hub.getAttribute("class")}`, /chosen/);
  assert.equal(await page.locator(".arrow.disable").count(), 300);
  await page.locator(".details a", { hasText: "t7" }).first().click();
  await page.getByRole("button", { name: "Neighbours only" }).click();
  assert.deepEqual(await page.locator(".node .name").allTextContents(), ["t7", "t6", "t0", "t8"]);
});

test("the keyboard reaches everything, and never loses its place", async (t) => {
  const page = await visit(t, graph(RIVER));
  const focus = () =>
    page.evaluate(() => document.activeElement?.closest(".list, .details")?.className);
  for (const key of ["/", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter"])
    await page.keyboard.press(key);
  assert.deepEqual([await chosenName(page), await focus()], ["Patrol answers the alarm", "list"]);
  await page.locator(".details a").first().press("Enter");
  assert.deepEqual([await chosenName(page), await focus()], ["Both lasers are down", "details"]);

  const box = async () => (await page.locator(".node rect").first().boundingBox()) ?? assert.fail();
  const before = await box();
  await page.locator(".surface").first().press("ArrowRight");
  assert.equal(Math.round((await box()).x - before.x), -80);
  await page.keyboard.press("+");
  assert.ok((await box()).width > before.width * 1.2);
});

test("a narrow window shows one pane at a time, at its full width", async (t) => {
  const page = await visit(t, graph(RIVER), 380);
  const widths = async () =>
    Promise.all(
      [".list", ".stage", ".details"].map(
        async (it) => (await page.locator(it).boundingBox())?.width ?? 0,
      ),
    );
  assert.deepEqual(await widths(), [0, 380, 0]);
  await openTab(page, "List");
  await page.locator(".results a", { hasText: "Time is up" }).first().press("Enter");
  assert.deepEqual(await widths(), [0, 0, 380]);
  assert.equal(await page.evaluate(() => document.activeElement?.className), "details");
  await page.goBack();
  assert.deepEqual(await widths(), [380, 0, 0]);
});

test("what is chosen on a map is chosen everywhere", async (t) => {
  const wad = join(
    folderWith({ "vault.wad": vaultWad(readFileSync(join(CORPUS, "rts/vault.rts"))) }),
    "vault.wad",
  );
  const fortress = join(CORPUS, "armagetron/fortress.aamap.xml");
  const cases = [
    [wad, ".area", "ambush"],
    [RIVER, ".cells", "Bridge"],
    [RIVER, ".holder", "Radar"],
    [fortress, ".area", "fortress@250,50"],
    [fortress, ".spawn", "spawn 1"],
  ] as const;
  for (const [path, kind, name] of cases) {
    const page = await visit(t, `${graph(path)}#tab=map`);
    const mark = page.locator(`.mark${kind}`, { hasText: name }).first();
    const { x, y, width, height } = (await mark.boundingBox()) ?? assert.fail(name);
    await page.mouse.click(x + width * (kind === ".area" ? 0.8 : 0.5), y + height / 2);
    assert.equal(await chosenName(page), name);
    assert.match(await page.locator(".results [aria-current]").innerText(), new RegExp(name));
    assert.match(`${await mark.getAttribute("class")}`, /chosen/);
    if (path === wad)
      assert.match(`${await page.locator(".wall-lines").getAttribute("d")}`, /M1360 /);
  }
});

test("names on a map never lie over each other, and more come with zooming in", async (t) => {
  const spot = (n: number) =>
    `RADIUS_TRIGGER ${n === 9 ? 3000 : n * 60} 0 8\nNAME spot${n}\nTIP "a"\nEND_RADIUS_TRIGGER\n`;
  const spots = Array.from({ length: 10 }, (_, n) => spot(n));
  const source = join(folderWith({ "a.rts": map("MAP01", ...spots) }), "a.rts");
  const page = await visit(t, `${graph(source)}#tab=map&at=MAP01/spot4`);
  const names = async () => {
    const boxes = await page
      .locator(".labels text")
      .evaluateAll((all) => all.map((it) => it.getBoundingClientRect().toJSON()));
    for (const [at, one] of boxes.entries()) {
      const overlaps = (other: DOMRect) =>
        Math.abs(one.y - other.y) < one.height && one.left < other.right && other.left < one.right;
      assert.ok(!boxes.slice(0, at).some(overlaps));
    }
    return page.locator(".labels text").allTextContents();
  };
  const hasAll = (shown: string[]) => [5, 6, 7, 8].every((n) => shown.includes(`spot${n}`));
  const before = await names();
  assert.ok(before[0] === "spot4" && !hasAll(before), `${before}`);
  await page.locator(".mark.chosen").hover({ force: true });
  await page.mouse.wheel(0, -800);
  await page.locator(".labels text", { hasText: "spot0" }).waitFor({ state: "detached" });
  assert.ok(hasAll(await names()));
});

test("with nothing chosen, it says how the level ends", async (t) => {
  const page = await visit(t, graph(RIVER));
  assert.match(
    await page.locator(".details").innerText(),
    /8 triggers.*WON BY.*The radar is out.*LOST BY.*The commando is dead.*Time is up/s,
  );
});

test("script text stays text", async (t) => {
  const name = "<b onclick=x>&amp;.trg";
  const folder = folderWith({ [name]: `${record(1, MARKUP, `${MARKUP}\n%echo% ${MARKUP}`)}$~\n` });
  const page = await visit(t, `${graph(join(folder, name))}#at=1&tab=findings`);
  assert.equal(await page.title(), `${MARKUP} · ${name} · trigc`);
  assert.ok((await page.locator(".details .code").last().innerText()).includes(`%echo% ${MARKUP}`));
  await openTab(page, "Graph");
  assert.equal(await page.locator("img, [onclick]").count(), 0);
});
