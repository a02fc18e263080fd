// The tab that shows what differs in meaning from an old version, or from the files as opened.

import { button, fill, html } from "../../graph/page/dom.js";
import type { Tab } from "../../graph/page/viewer.js";
import { withCode } from "../../graph/page/words.js";
import { pickers } from "./intake.ts";
import type { Opener } from "./opener.ts";
import type { Comparison, Outcome } from "./protocol.ts";

const TONES: Record<string, string> = { "+": "added", "-": "removed" };

export class CompareTab implements Tab {
  readonly id = "compare";
  readonly title = "Compare";
  readonly element = html("section", { class: "sheet", "data-shelf": "old" });
  readonly #about = html("p", { class: "quiet" });
  readonly #forget = button("Forget the old version", () => this.opener.session.shelve("old", []));
  readonly #result = html("div", { class: "result" });
  #compared: Outcome | undefined;

  constructor(readonly opener: Opener) {
    const choices = pickers(
      (offer) => opener.take(offer, "old"),
      ["Choose an old version", "Choose an old folder"],
    );
    fill(
      this.element,
      html("div", { class: "toolbar" }, choices, this.#forget),
      this.#about,
      this.#result,
    );
  }

  async show() {
    const { session } = this.opener;
    if (this.#compared === session.outcome) return;
    this.#compared = session.outcome;
    const old = [...new Set(session.filesOn("old").map(({ path }) => path.split("/")[0]))];
    this.#forget.hidden = old.length === 0;
    this.#about.textContent = old.length
      ? `What has changed since ${old.join(", ")}.`
      : "What your edits have changed. Drop an old version here to compare with that instead.";
    const answer = await session.run("Comparing", (it) => it.ask("compare", {}));
    fill(this.#result, answer && describe(answer.value));
  }
}

function describe({ summary, isWhole, changes, lostWins, newFindings, goneFindings }: Comparison) {
  const line = (text: string) =>
    html(
      "div",
      { class: `line ${TONES[text.charAt(0)] ?? ""}` },
      html("span", { class: "text" }, text),
    );
  const findings = (title: string, lines: string[]) =>
    lines.length > 0 &&
    html(
      "div",
      { class: "card" },
      html("h3", {}, title),
      lines.map((it) => html("p", {}, withCode(it))),
    );
  return [
    html("h2", {}, summary),
    !isWhole &&
      html(
        "p",
        { class: "notice warning" },
        "Not everything could be read, so not all was compared.",
      ),
    ...lostWins.map((it) => html("p", { class: "notice error" }, withCode(it))),
    ...changes.map(({ heading, location, lines }) =>
      html(
        "article",
        { class: "card" },
        html(
          "div",
          { class: "link" },
          html("b", {}, heading),
          html("span", { class: "place" }, location),
        ),
        html("div", { class: "code" }, lines.map(line)),
      ),
    ),
    findings("New findings", newFindings),
    findings("Findings that are gone", goneFindings),
  ];
}
