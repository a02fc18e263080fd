// @ts-check
// The side panel, search and selection. The address holds the selection, so Back works and a
// trigger can be linked to: `#12`, or `#12/near` for its neighbours.

const MOST_LISTED = 200;
const panel = byId("panel");
const search = /** @type {HTMLInputElement} */ (byId("search"));
const focusButton = /** @type {HTMLButtonElement} */ (byId("focus"));
const drawn = drawWhole();
const haystacks = data.nodes.map((node) => ({
  title: `${node.name}\n${node.key}\n${node.summary}`.toLowerCase(),
  source: [...node.words, ...data.sources[node.id].map(([, text]) => text)].join("\n").toLowerCase(),
}));

/** @returns {{node: GraphNode | undefined, isFocused: boolean}} */
function selection() {
  const [id, mode] = location.hash.slice(1).split("/");
  const node = /^\d+$/.test(id) ? data.nodes[Number(id)] : undefined;
  return { node, isFocused: node !== undefined && mode === "near" };
}

/** @param {number | null} id @param {boolean} [isFocused] @returns {string} */
function address(id, isFocused = selection().isFocused) {
  return id === null ? "#" : `#${id}${isFocused ? "/near" : ""}`;
}

/**
 * @template T
 * @param {string} heading
 * @param {T[]} items
 * @param {(row: Element, item: T) => void} fill
 */
function list(heading, items, fill) {
  if (!items.length) return;
  add(panel, "h2", {}, `${heading} (${items.length})`);
  const rows = add(panel, "ul", {});
  for (const item of items.slice(0, MOST_LISTED)) fill(add(rows, "li", {}), item);
  if (items.length > MOST_LISTED) add(rows, "li", { class: "faint" }, `and ${items.length - MOST_LISTED} more`);
}

/** @param {Element} row @param {number | null} id */
function link(row, id) {
  if (id === null) add(row, "span", {}, "the level");
  else add(row, "a", { href: address(id) }, data.nodes[id].name);
}

/** @param {Element} row @param {GraphNode} node */
function describe(row, node) {
  link(row, node.id);
  add(row, "span", { class: "faint" }, node.key === node.name ? node.summary : node.key);
}

/** @param {Element} row @param {{file?: string, line?: number}} place */
function locate(row, { file, line }) {
  if (file) add(row, "span", { class: "faint" }, `${file.split(/[\\/]/).pop()}:${line}`);
}

/** @param {GraphNode} node */
function showNode(node) {
  add(panel, "h1", {}, node.name);
  if (!node.words.length) add(panel, "p", {}, node.summary);
  const facts = [
    node.kind === "missing" ? "not defined in these files" : node.key,
    node.file && `${node.file}:${node.line}`,
  ];
  add(panel, "p", { class: "faint" }, facts.filter(Boolean).join(" · "));
  if (node.words.length) add(panel, "pre", {}, node.words.join("\n"));
  list("Findings", node.findings, (row, finding) => {
    add(row, "b", { class: finding.severity }, `${finding.severity}[${finding.rule}]`);
    add(row, "span", {}, finding.message);
    add(row, "span", { class: "faint" }, `line ${finding.line}`);
  });
  list("Incoming", data.edges.filter((edge) => edge.to === node.id), (row, edge) => {
    link(row, edge.from);
    add(row, "span", { class: edge.effect }, `${edge.verb} this`);
    locate(row, edge);
  });
  list("Outgoing", data.edges.filter((edge) => edge.from === node.id), (row, edge) => {
    add(row, "span", { class: edge.effect }, edge.verb);
    link(row, edge.to);
    locate(row, edge);
  });
  if (!data.sources[node.id].length) return;
  add(panel, "h2", {}, "Source");
  const table = add(panel, "table", {});
  const flagged = new Set(node.findings.map((finding) => finding.line));
  for (const [line, text] of data.sources[node.id]) {
    const row = add(table, "tr", { class: flagged.has(line) ? "flagged" : "" });
    add(row, "th", {}, String(line));
    add(row, "td", {}, text);
  }
}

function showOverview() {
  const triggers = data.nodes.filter((node) => node.kind === "trigger");
  add(panel, "h1", {}, `${triggers.length} ${triggers.length === 1 ? "trigger" : "triggers"}`);
  add(panel, "p", { class: "faint" },
    "Click a box to read it. Drag to pan; scroll, + or - to zoom. A dashed trigger starts disabled, and a dot marks a finding. " +
    "A much-used variable shows its arrows when it, or a user of it, is chosen.");
  const degrees = data.nodes.map(() => 0);
  for (const { from, to } of data.arrows) for (const end of [from, to]) degrees[end] += 1;
  const busiest = data.nodes.filter((node) => degrees[node.id] > 0).sort((a, b) => degrees[b.id] - degrees[a.id]);
  list("Most connected", busiest.slice(0, 10), describe);
  list("With errors", triggers.filter((node) => worstSeverity(node) === "error"), describe);
  list("With warnings", triggers.filter((node) => worstSeverity(node) === "warning"), describe);
}

/** Matches in a name come before those in source. @returns {GraphNode[]} */
function matches() {
  const query = search.value.trim().toLowerCase();
  const inTitle = (/** @type {GraphNode} */ node) => haystacks[node.id].title.includes(query);
  const inSource = data.nodes.filter((node) => !inTitle(node) && haystacks[node.id].source.includes(query));
  return [...data.nodes.filter(inTitle), ...inSource];
}

/** Dims all but these. @param {number[] | null} nodes @param {number} [hub] Its arrows stay lit. */
function light(nodes, hub) {
  const lit = new Set(nodes);
  byId("whole").classList.toggle("dimmed", nodes !== null);
  drawn.nodes.forEach((element, id) => {
    element.classList.toggle("lit", lit.has(id));
    element.classList.toggle("chosen", id === hub);
  });
  data.arrows.forEach(({ from, to }, index) => drawn.arrows[index].classList.toggle("lit", from === hub || to === hub));
}

function showSearch() {
  if (!search.value.trim()) return showSelection();
  const found = matches();
  panel.replaceChildren();
  if (!found.length) add(panel, "h2", {}, "No match");
  list("Matches", found, describe);
  light(found.map((node) => node.id));
}

function showSelection() {
  const { node, isFocused } = selection();
  const wasFocused = canvas.classList.contains("focused");
  panel.replaceChildren();
  panel.scrollTop = 0;
  byId("near").replaceChildren();
  canvas.classList.toggle("focused", isFocused);
  focusButton.disabled = !node;
  focusButton.setAttribute("aria-pressed", String(isFocused));
  if (!node) {
    showOverview();
    light(null);
    if (wasFocused) fit();
    return;
  }
  showNode(node);
  const touching = data.arrows.filter(({ from, to }) => from === node.id || to === node.id);
  light([node.id, ...touching.flatMap(({ from, to }) => [from, to])], node.id);
  if (isFocused) {
    drawNeighbours(node);
    fit();
  } else if (wasFocused || camera.scale < 0.6 || !isInView(drawn.nodes[node.id])) {
    centreOn(data.layout.boxes[node.id][0], 0.9);
  }
}

/** @param {Element} element @returns {boolean} */
function isInView(element) {
  const [inner, outer] = [element.getBoundingClientRect(), canvas.getBoundingClientRect()];
  return inner.left >= outer.left && inner.right <= outer.right && inner.top >= outer.top && inner.bottom <= outer.bottom;
}

/** @param {string} hash */
function go(hash) {
  location.hash = hash;
  showSelection();
}

listenToPointer((id) => (id !== null || !selection().isFocused) && go(address(id)));
addEventListener("hashchange", showSelection);
byId("fit").addEventListener("click", fit);
focusButton.addEventListener("click", () => go(address(selection().node?.id ?? null, !selection().isFocused)));
search.addEventListener("input", showSearch);
panel.addEventListener("click", (event) => event.target instanceof HTMLAnchorElement && go(event.target.hash));
addEventListener("keydown", (event) => {
  if (event.target === search) {
    if (event.key === "Enter") go(address(matches()[0]?.id ?? null));
  } else if (event.key === "/") {
    event.preventDefault();
    search.select();
  } else if (event.key === "Escape") {
    go(address(null));
  } else if ("+=-".includes(event.key) && !event.ctrlKey && !event.metaKey) {
    zoom(canvas.clientWidth / 2, canvas.clientHeight / 2, event.key === "-" ? 0.7 : 1.4);
  }
});
fit();
showSelection();
