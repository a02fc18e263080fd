// @ts-check
// Uses the page through its events alone, and leaves what it saw in the document.
(() => {
  /** @param {string} selector @returns {HTMLElement[]} */
  const all = (selector) => /** @type {HTMLElement[]} */ ([...document.querySelectorAll(selector)]);
  /** @param {string} selector @returns {(string | null)[]} */
  const texts = (selector) => all(selector).map((element) => element.textContent);
  /** @param {Element} target @param {string} type @param {number} clientX @param {number} clientY */
  const point = (target, type, clientX, clientY) =>
    target.dispatchEvent(new PointerEvent(type, { bubbles: true, clientX, clientY }));
  /** @param {string} start */
  const clickBox = (start) => {
    const [name] = all("#whole .name").filter((element) => element.textContent?.startsWith(start));
    for (const type of ["pointerdown", "pointerup"]) point(name, type, 0, 0);
  };
  const firstBox = () => all("#whole rect")[0].getBoundingClientRect();
  const [surface, field] = [all("#canvas")[0], /** @type {HTMLInputElement} */ (all("#search")[0])];

  /** @type {Record<string, unknown>} */
  const seen = { overview: texts("h1")[0], boxes: all("#whole .node").length };

  field.value = "INTRUDER";
  field.dispatchEvent(new Event("input"));
  seen.found = texts("#panel a");
  field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  seen.chosen = texts(".chosen .name")[0];
  seen.sections = texts("h2");
  all("#panel a").find((link) => link.textContent === "lever")?.click();
  seen.followed = texts("h1, h2");

  all("#focus")[0].click();
  seen.neighbours = texts("#near .name");
  seen.wholeIsHidden = getComputedStyle(all("#whole")[0]).display === "none";
  all("#focus")[0].click();

  const before = firstBox();
  point(surface, "pointerdown", 100, 100);
  point(surface, "pointermove", 130, 80);
  point(surface, "pointerup", 130, 80);
  seen.panned = [firstBox().x - before.x, firstBox().y - before.y].map(Math.round);
  surface.dispatchEvent(new WheelEvent("wheel", { deltaY: -200, cancelable: true }));
  seen.zoomedIn = firstBox().width > before.width * 1.5;

  clickBox("<");
  seen.markupName = texts("h1")[0];
  clickBox("Remembers");
  seen.markupLine = texts("td").find((line) => line?.startsWith("%echo%"));
  seen.images = all("img").length;
  seen.requests = performance.getEntriesByType("resource").length;

  const result = Object.assign(document.createElement("script"), { id: "seen", type: "application/json" });
  result.textContent = JSON.stringify(seen).replaceAll("<", "\\u003c");
  document.body.append(result);
})();
