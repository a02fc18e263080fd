// The first screen, which is also where other files are opened.

import examples from "examples";
import { button, fill, html } from "../../graph/page/dom.js";
import { pickers } from "./intake.ts";
import type { Example, Opener } from "./opener.ts";
import type { About } from "./protocol.ts";

export class Welcome {
  readonly element = html("main", { class: "welcome" });
  readonly #dialect = html(
    "select",
    { "aria-label": "Dialect" },
    html("option", { value: "" }, "Any dialect"),
  );
  readonly #joins = html("input", { type: "checkbox" });
  readonly #joinsLabel = html(
    "label",
    { hidden: true },
    this.#joins,
    " as a part of the open world",
  );
  readonly #version = html("span");

  constructor(opener: Opener) {
    const text = html("textarea", {
      rows: 5,
      spellcheck: "false",
      "aria-label": "A trigger or a script",
      placeholder: "if %actor.is_pc%\n  say Welcome, %actor.name%!\nend",
    });
    const paste = () => opener.paste(text.value, this.#dialect.value || null, this.#joins.checked);
    const tile = (example: Example) => {
      const card = button("", () => opener.example(example), { class: "card" });
      return fill(
        card,
        html("h3", {}, example.game),
        html("b", {}, example.title),
        html("span", { class: "quiet" }, example.about),
      );
    };
    fill(
      this.element,
      html("h2", {}, "Drop a level, and understand it"),
      html(
        "p",
        { class: "lead" },
        "trigc finds the mistakes in a game’s trigger scripts, puts each trigger into words, " +
          "shows where it is, and plays the level to see whether it can be won.",
      ),
      html(
        "div",
        { class: "ways" },
        html(
          "section",
          { class: "card dropzone" },
          html("b", {}, "Drop files, a folder, a WAD or a zip"),
          html(
            "p",
            { class: "quiet" },
            "EDGE RTS · DG Scripts · Tiberian Sun and Red Alert 2 · Armagetron · Airstrike",
          ),
          html(
            "div",
            { class: "toolbar" },
            pickers((offer) => opener.take(offer, "project")),
          ),
        ),
        html(
          "section",
          { class: "card" },
          html("b", {}, "Or paste a trigger"),
          text,
          html(
            "div",
            { class: "toolbar" },
            button("Check it", paste, { class: "primary" }),
            this.#dialect,
            this.#joinsLabel,
          ),
        ),
      ),
      html(
        "p",
        { class: "notice enable" },
        html("b", {}, "Your files stay on this computer. "),
        "trigc runs inside this page. Nothing is uploaded, or fetched from elsewhere.",
      ),
      html("h3", {}, "Or open an example"),
      html("div", { class: "tiles" }, examples.map(tile)),
      html("p", { class: "quiet" }, this.#version, html("a", { href: "licences.txt" }, "Licences")),
    );
  }

  know({ dialects, version }: About) {
    this.#dialect.append(...dialects.map(({ name }) => html("option", {}, name)));
    this.#version.textContent = `trigc ${version} · `;
  }

  /** Only a DG trigger can be judged as a part of a project that it is not stored in. */
  offerJoining(isOffered: boolean) {
    this.#joinsLabel.hidden = !isOffered;
    this.#joins.checked &&= isOffered;
  }
}
