// Joins the page that `trigc graph` writes to the compiler, the editor and the other tabs.

import type { Entry } from "../../graph/page/data.d.ts";
import { button, counted, fill, html } from "../../graph/page/dom.js";
import { type Scene, Viewer } from "../../graph/page/viewer.js";
import { CompareTab } from "./compare-tab.ts";
import { ExploreTab } from "./explore-tab.ts";
import { download } from "./intake.ts";
import { Opener } from "./opener.ts";
import { PlayTab } from "./play-tab.ts";
import type { Outcome } from "./protocol.ts";
import { Session } from "./session.ts";
import { SettingsDialog } from "./settings.ts";
import { FIX_LABELS, SourceTab } from "./source-tab.ts";
import { Status } from "./status.ts";
import { blank } from "./store.ts";
import { Welcome } from "./welcome.ts";

const status = new Status();
const session = new Session(status);
const opener = new Opener(session, opened);
const welcome = new Welcome(opener);
const settings = new SettingsDialog(opener);
const source = new SourceTab(opener, () => viewer.router);
const play = new PlayTab(session);
const explore = new ExploreTab(session, (scenario, view) =>
  inPlay(() => play.playText(scenario, view)),
);

const viewer: Viewer = new Viewer({
  tabs: [source, play, explore, new CompareTab(opener)],
  layOut: async (view) =>
    (await session.run("Laying out", (it) => it.ask("layout", { view })))?.value,
  openSource: (place) => source.reveal(place),
  entryActions,
  findingActions: ({ fix }, index) => fix && button(FIX_LABELS[fix], () => session.fix(index)),
  findingsActions,
});

const openButton = button("Open…", () => showWelcome(welcome.element.hidden === true));
const settingsButton = button("Settings", () => settings.open());
const closeButton = button("Close", () => opener.mayDiscard() && session.open(blank()));
const resultButtons = [
  button("Download .bin", () => save("Building", "build", "bin")),
  button("Save as a page", () => save("Laying out", "snapshot", "html"), {
    title: "One file with the triggers, pictures and findings, which opens anywhere",
  }),
];
let shown: Outcome | undefined;

function entryActions({ kind, key }: Entry) {
  return (
    kind === "trigger" &&
    html(
      "div",
      { class: "toolbar" },
      button("Why?", () => inPlay(() => play.why(key)), {
        title: "Why it does or does not fire in the scenario",
      }),
      button("Start it now", () => inPlay(() => play.play(key)), {
        title: "Play with it started at once",
      }),
    )
  );
}

function findingsActions({ project }: Scene) {
  const count = project.data.findings.filter(({ fix }) => fix === "safe").length;
  return (
    count > 0 &&
    button(`Fix ${counted(count, "finding")} safely`, () => session.fix(null), { class: "primary" })
  );
}

function inPlay(action: () => void) {
  viewer.router.go({ tab: play.id, pane: "stage" });
  action();
}

async function save(activity: string, verb: "build" | "snapshot", extension: string) {
  const answer = await session.run(activity, (it) => it.ask(verb, {}));
  const [stem] = (session.outcome?.page.title ?? "").split(/[.,]/);
  if (answer) download(`${stem || "level"}.${extension}`, answer.bytes);
}

function showWelcome(isShown: boolean) {
  welcome.element.hidden = !isShown;
  viewer.element.hidden = isShown;
  openButton.textContent = isShown ? "Back" : "Open…";
}

/** A project opens on its mistakes, if it has any. */
function opened(tab?: string) {
  const page = session.outcome?.page;
  if (!page) return;
  const hasMistakes = page.findings.some(({ severity }) => severity !== "note");
  const usual =
    page.views.length === 0 && !hasMistakes ? "source" : hasMistakes ? "findings" : "graph";
  showWelcome(false);
  viewer.router.go({ in: "", file: "", q: "", at: "", of: "", pane: "", tab: tab ?? usual });
}

session.onChange = () => {
  const { outcome, saved } = session;
  if (!outcome || !shown) showWelcome(!outcome);
  for (const it of [openButton, ...resultButtons]) it.hidden = !outcome;
  for (const it of [settingsButton, closeButton]) it.hidden = saved.files.length === 0;
  welcome.offerJoining(outcome?.page.views.some(({ dialect }) => dialect === "dg") ?? false);
  settings.update();
  if (outcome !== shown) viewer.show(outcome?.page);
  shown = outcome;
};

const privacy = html("span", { class: "quiet private" }, "Nothing leaves this computer");
fill(viewer.actions, privacy, openButton, settingsButton, resultButtons, closeButton);
document.body.append(
  viewer.header,
  status.message,
  welcome.element,
  viewer.element,
  status.busy,
  settings.element,
);
session.onChange();

session.runAlone("Loading the compiler", async (compiler) => {
  const { value } = await compiler.ask("about", {});
  welcome.know(value);
  settings.dialects = value.dialects;
});
session.resume();
