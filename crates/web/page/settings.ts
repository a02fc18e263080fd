// The dialog that chooses the target, the encoding and the reference files.

import { button, type Child, fill, html } from "../../graph/page/dom.js";
import { pickers } from "./intake.ts";
import type { Opener } from "./opener.ts";
import type { About, Settings } from "./protocol.ts";

const ENCODINGS = [
  "utf-8",
  "windows-1252",
  "windows-1250",
  "windows-1251",
  "windows-1253",
  "windows-1254",
  "windows-1257",
  "iso-8859-2",
  "iso-8859-15",
  "koi8-r",
  "koi8-u",
  "ibm866",
  "gbk",
  "big5",
  "shift_jis",
  "euc-jp",
  "euc-kr",
];

export class SettingsDialog {
  readonly element = html("dialog", { "aria-label": "Settings", "data-shelf": "reference" });
  dialects: About["dialects"] = [];
  readonly #references = html("span");

  constructor(readonly opener: Opener) {}

  open() {
    const { session } = this.opener;
    const { settings } = session.saved;
    const change = (some: Partial<Settings>) =>
      session.configure({ ...session.saved.settings, ...some });
    const views = session.outcome?.page.views ?? [];
    const inUse = this.dialects.filter(
      ({ name, targets }) =>
        targets.length > 0 && (views.length === 0 || views.some((it) => it.dialect === name)),
    );
    const target = ({ name, targets }: About["dialects"][number]) =>
      choice(
        `Target for ${name}`,
        targets,
        settings.targets.find((it) => targets.includes(it)),
        (chosen) => {
          const others = session.saved.settings.targets.filter((it) => !targets.includes(it));
          change({ targets: chosen ? [...others, chosen] : others });
        },
      );
    const lenient = html("input", { type: "checkbox", checked: settings.lenient });
    lenient.addEventListener("change", () => change({ lenient: lenient.checked }));
    fill(
      this.element,
      html("h2", {}, "Settings"),
      html("p", { class: "quiet" }, "These override a trigc.toml among the files."),
      inUse.map(target),
      choice("Encoding", ENCODINGS, settings.encoding, (encoding) => change({ encoding })),
      choice(
        "Dialect",
        this.dialects.map((it) => it.name),
        settings.dialect,
        (dialect) => change({ dialect }),
      ),
      field("Lenient: go on past errors, as the game would", lenient),
      html("h3", {}, "Reference files"),
      html(
        "p",
        {},
        "Rules, DDF, a game’s WAD or the rest of a world, read only for the names that they define. ",
        this.#references,
      ),
      html(
        "div",
        { class: "toolbar" },
        pickers((offer) => this.opener.take(offer, "reference")),
        button("Remove them", () => session.shelve("reference", [])),
      ),
      html(
        "div",
        { class: "toolbar closing" },
        button("Done", () => this.element.close(), { class: "primary" }),
      ),
    );
    this.update();
    this.element.showModal();
  }

  update() {
    const tops = this.opener.session.filesOn("reference").map(({ path }) => path.split("/")[0]);
    fill(
      this.#references,
      html("b", {}, tops.length ? `Now: ${[...new Set(tops)].join(", ")}` : "Drop them here."),
    );
  }
}

function choice(
  label: string,
  names: string[],
  chosen: string | null | undefined,
  changed: (name: string | null) => void,
) {
  const options = names.map((name) => html("option", { selected: name === chosen }, name));
  const select = html(
    "select",
    { "aria-label": label },
    html("option", { value: "" }, "Automatic"),
    options,
  );
  select.addEventListener("change", () => changed(select.value || null));
  return field(label, select);
}

function field(label: string, control: Child) {
  return html("label", { class: "field" }, html("span", {}, label), control);
}
