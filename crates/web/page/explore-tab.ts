// The tab that looks for a way to win, and for traps.

import { button, fill, html } from "../../graph/page/dom.js";
import type { Scene, Tab } from "../../graph/page/viewer.js";
import { placeLabel, withCode } from "../../graph/page/words.js";
import type { ExploredUnit, Walkthrough } from "./protocol.ts";
import type { Session } from "./session.ts";
import { ViewPicker } from "./view-picker.ts";

const TONES: Record<string, string> = { winnable: "enable", unwinnable: "error" };

export class ExploreTab implements Tab {
  readonly id = "explore";
  readonly title = "Explore";
  readonly element = html("section", { class: "sheet" });
  readonly #view = new ViewPicker();
  readonly #goal = html("input", {
    class: "wide",
    "aria-label": "Goal",
    placeholder: "Or another goal: anything that a scenario can expect",
  });
  readonly #result = html("div", { class: "result" });
  #scene: Scene | undefined;
  #files: unknown;

  constructor(
    readonly session: Session,
    readonly play: (scenario: string, view: number) => void,
  ) {
    const start = button("Can it be won?", () => this.#explore(), { class: "primary" });
    this.#goal.addEventListener("keydown", (event) => event.key === "Enter" && this.#explore());
    fill(
      this.element,
      html("div", { class: "toolbar" }, start, this.#view.element, this.#goal),
      this.#result,
    );
  }

  show(scene: Scene) {
    if (this.#files !== this.session.saved.files) {
      this.#files = this.session.saved.files;
      this.#result.classList.remove("stale");
      fill(
        this.#result,
        html(
          "p",
          { class: "quiet" },
          "trigc plays the level in a stand-in game, to find a route to the win and any trap from which there is none.",
        ),
      );
    } else if (this.#scene?.project !== scene.project) this.#result.classList.add("stale");
    this.#scene = scene;
    this.#view.show(scene);
  }

  async #explore() {
    const request = { view: this.#view.value, goal: this.#goal.value.trim() || null };
    const answer = await this.session.run("Exploring", (it) => it.ask("explore", request));
    const scene = this.#scene;
    if (!answer || !scene) return;
    const { units, assumptions } = answer.value;
    fill(
      this.#result,
      units.flatMap((unit) => this.#describe(scene, unit, request.view)),
      html("p", { class: "quiet" }, assumptions),
    );
    this.#result.classList.remove("stale");
  }

  #describe(
    scene: Scene,
    { name, verdict, summary, tally, routes, traps, faults }: ExploredUnit,
    view: number,
  ) {
    const card = (tone: string, label: string, { title, steps, scenario, place }: Walkthrough) =>
      html(
        "article",
        { class: `card finding ${tone}` },
        html(
          "header",
          {},
          html("span", { class: "severity" }, label),
          place && placeLabel(scene, place),
        ),
        html("p", { class: "message" }, withCode(title)),
        html(
          "ol",
          {},
          steps.map(([deed, result]) =>
            html("li", {}, withCode(deed), html("div", { class: "quiet" }, withCode(result))),
          ),
        ),
        html(
          "footer",
          {},
          button(`Play this ${label}`, () => this.play(scenario, view)),
        ),
      );
    return [
      html(
        "h2",
        { class: `notice ${TONES[verdict] ?? "note"}` },
        withCode(`${name}: ${summary.replace("`--goal`", "the box above")}`),
      ),
      ...routes.map((route) => card("enable", "route", route)),
      ...traps.map((trap) => card("warning", "trap", trap)),
      ...faults.map(([text, place]) =>
        html("p", { class: "notice error" }, withCode(text), " ", placeLabel(scene, place)),
      ),
      tally && html("p", {}, `${tally}.`),
    ];
  }
}
