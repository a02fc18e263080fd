// The tab that plays a scenario, and shows its timeline or the story of one trigger.

import { placeholder } from "@codemirror/view";
import type { Entry } from "../../graph/page/data.d.ts";
import { button, counted, fill, html } from "../../graph/page/dom.js";
import { prose } from "../../graph/page/findings.js";
import type { Project } from "../../graph/page/project.js";
import type { Scene, Tab } from "../../graph/page/viewer.js";
import { entryLink, placeLabel, withCode } from "../../graph/page/words.js";
import { Editor } from "./editor.ts";
import { download } from "./intake.ts";
import type { Played, TimelineRow } from "./protocol.ts";
import type { Session } from "./session.ts";
import { ViewPicker } from "./view-picker.ts";

const HINT =
  "Say what the player does and what should happen, a line each.\n" +
  "With nothing here, the level is played with no one doing anything.";

const GRAMMAR =
  "A line sets the scene, or says `at 3s` what happens, or begins with `expect`, `at 3s expect` or " +
  "`by 3s expect`. `ticks 30s` ends the run then.";

export class PlayTab implements Tab {
  readonly id = "play";
  readonly title = "Play";
  readonly element = html("section", { class: "sheet" });
  readonly #editor = new Editor({ typed: (text) => this.#keep(text) });
  readonly #file = html("select", { "aria-label": "Scenario" });
  readonly #view = new ViewPicker();
  readonly #phrases = html("details", { class: "phrases" });
  readonly #story = html("div", { class: "result" });
  readonly #timeline = html("div", { class: "result" });
  #scene: Scene | undefined;
  /** The files that the list of scenarios was made for. */
  #listed: unknown;
  /** Settles once the editor has the chosen scenario. */
  #loading: Promise<void> = Promise.resolve();
  #revision = 0;
  #start: string | null = null;

  constructor(readonly session: Session) {
    this.#file.addEventListener("change", () => this.#load());
    const play = button("Play", () => this.play(), { class: "primary" });
    const save = button("Download", () =>
      download(this.#file.value || "level.scenario", new TextEncoder().encode(this.#editor.text)),
    );
    this.#phrases.addEventListener("toggle", () => this.#listPhrases());
    fill(
      this.element,
      html("div", { class: "toolbar" }, play, this.#file, this.#view.element, save),
      html("div", { class: "scenario" }, this.#editor.element),
      this.#phrases,
      this.#story,
      this.#timeline,
    );
  }

  show(scene: Scene) {
    const isEdited = this.#scene?.project !== scene.project;
    this.#scene = scene;
    this.#view.show(scene);
    if (isEdited) for (const it of [this.#story, this.#timeline]) it.classList.add("stale");
    if (this.#listed === this.session.saved.files) {
      if (this.#revision !== this.session.revision) this.#load();
      return;
    }
    this.#phrases.open = false;
    fill(this.#phrases, html("summary", {}, "What a scenario can say"), html("div"));
    this.#listed = this.session.saved.files;
    const names = this.session.outcome?.scenarios ?? [];
    fill(
      this.#file,
      names.map((name) => html("option", {}, name)),
      html("option", { value: "" }, "My own scenario"),
    );
    if (this.session.saved.scenario) this.#file.value = "";
    this.#file.hidden = names.length === 0;
    for (const it of [this.#story, this.#timeline]) fill(it);
    this.#load();
  }

  /** Plays a scenario that is in no file, such as a route. */
  playText(text: string, view: number) {
    this.#file.value = "";
    this.#keep(text);
    this.#view.value = view;
    this.#load();
    return this.play();
  }

  /** `start` is the key of a trigger to start at once, whatever would usually start it. */
  async play(start: string | null = null) {
    this.#start = start;
    const played = await this.#ask(null);
    if (!played || !this.#scene) return;
    fill(this.#story);
    fill(
      this.#timeline,
      timeline(this.#scene, played, (key) => this.why(key)),
      verdict(played, this.#editor.text),
    );
    this.#timeline.classList.remove("stale");
  }

  async why(key: Entry["key"]) {
    const played = await this.#ask(key);
    if (!played) return;
    const story = played.story ?? played.failures;
    fill(
      this.#story,
      html("div", { class: "card" }, html("h3", {}, "Why"), html("pre", {}, story)),
    );
    this.#story.classList.remove("stale");
    this.#story.scrollIntoView({ block: "nearest" });
  }

  async #ask(why: string | null) {
    await this.#loading;
    const [file, view, scenario] = [this.#file.value || null, this.#view.value, this.#editor.text];
    const request = { file, view, scenario, start: this.#start, why };
    return (await this.session.run("Playing", (it) => it.ask("play", request)))?.value;
  }

  async #listPhrases() {
    const dialect = this.#scene?.project.data.views[this.#view.value]?.dialect;
    if (!this.#phrases.open || !dialect) return;
    const answer = await this.session.runAlone("Reading", (it) => it.ask("phrases", { dialect }));
    this.#phrases.lastChild?.replaceWith(
      html("div", {}, html("p", {}, withCode(GRAMMAR)), answer?.value.map(prose)),
    );
  }

  #load() {
    this.#revision = this.session.revision;
    const name = this.#file.value;
    this.#view.isWanted = !name;
    this.#loading = Promise.resolve(
      name ? this.session.text(name) : this.session.saved.scenario,
    ).then((text) => {
      if (name === this.#file.value)
        this.#editor.load(text ?? "", "Scenario", null, placeholder(HINT));
    });
  }

  #keep(text: string) {
    if (this.#file.value) return this.session.type(this.#file.value, text);
    this.session.saved.scenario = text;
    this.session.save("scenario");
  }
}

function timeline(scene: Scene, { rows, rowsLeftOut }: Played, why: (key: string) => void) {
  const { project } = scene;
  const row = (it: TimelineRow, index: number) => {
    const { trigger, tick, time, who, words } = it;
    const id = triggerOf(project, it);
    const place = id === undefined ? null : project.entry(id).place;
    const isNewTime = rows[index - 1]?.tick !== tick;
    const isNewActor = isNewTime || rows[index - 1]?.who !== who;
    return html(
      "tr",
      { class: [isNewTime && "new", trigger === null && "cause"].filter(Boolean).join(" ") },
      html("td", { class: "time", title: `tick ${tick}` }, isNewTime && time),
      html("td", {}, isNewActor && (id === undefined ? who : entryLink(project, id, who))),
      html("td", {}, words),
      html(
        "td",
        {},
        place && it.place && placeLabel(scene, { file: place.file, line: it.place[1] }),
      ),
      html(
        "td",
        {},
        isNewActor && trigger !== null && button("Why?", () => why(trigger), { class: "small" }),
      ),
    );
  };
  const headings = ["Time", "Trigger", "What happens", "Source", ""].map((it) =>
    html("th", {}, it),
  );
  return [
    rows.length > 0 &&
      html(
        "table",
        { class: "timeline" },
        html("thead", {}, html("tr", {}, headings)),
        html("tbody", {}, rows.map(row)),
      ),
    rowsLeftOut > 0 &&
      html(
        "p",
        { class: "quiet" },
        `And ${counted(rowsLeftOut, "more row")}. A line such as “ticks 30s” ends the run sooner.`,
      ),
  ];
}

function verdict({ ending, failures }: Played, scenario: string) {
  const expects = /^[^#]*\bexpect\b/m.test(scenario);
  return [
    html("p", {}, ending),
    failures
      ? html("pre", { class: "notice error" }, failures)
      : expects && html("p", { class: "notice enable" }, "Every expectation was met."),
  ];
}

/** Two files may each have a trigger with the key. */
function triggerOf(project: Project, { trigger, place }: TimelineRow) {
  const ids = project.byAddress.get(trigger ?? "") ?? [];
  const isThere = (id: number) =>
    project.fileName(project.entry(id).place?.file ?? -1).endsWith(place?.[0] ?? "");
  return ids.find(isThere) ?? ids[0];
}
