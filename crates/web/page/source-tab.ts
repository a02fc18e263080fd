// The tab in which a source is edited, with its findings marked as one types.

import type { Diagnostic } from "@codemirror/lint";
import type { Finding, Line } from "../../graph/page/data.d.ts";
import { button, fill, html } from "../../graph/page/dom.js";
import type { Router } from "../../graph/page/router.js";
import type { Scene, Tab } from "../../graph/page/viewer.js";
import { routeTo, withCode } from "../../graph/page/words.js";
import { Editor } from "./editor.ts";
import { download } from "./intake.ts";
import type { Opener } from "./opener.ts";
import type { Outcome, SourceDocument } from "./protocol.ts";
import type { Session } from "./session.ts";

export const FIX_LABELS = { safe: "Fix", unsafe: "Fix (may change play)" };

export class SourceTab implements Tab {
  readonly id = "source";
  readonly title = "Source";
  readonly element = html("section", { class: "workbench" });
  readonly #editor = new Editor({
    typed: (text) => this.session.type(this.#loaded.name, text),
    moved: (line) => this.#follow(line),
  });
  readonly #picker = html("select", { "aria-label": "File" });
  readonly #discard = button(
    "Discard edits",
    () => this.opener.mayDiscard() && this.session.discardEdits(),
  );
  readonly session: Session;
  #scene: Scene | undefined;
  /** The document to show, and a line to go to in it. */
  #wanted: { name: string; line?: number | undefined; takesFocus?: boolean } = { name: "" };
  #loaded = { name: "", revision: -1 };
  #isLoading = false;
  #marked: Outcome | undefined;
  /** The choice that the editor has already gone to. */
  #followed = "";

  constructor(
    readonly opener: Opener,
    readonly router: () => Router,
  ) {
    this.session = opener.session;
    this.#picker.addEventListener("change", () => {
      this.#wanted = { name: this.#picker.value };
      this.#update();
    });
    const save = button("Download this file", async () => {
      const { name } = this.#loaded;
      const answer = await this.session.read((compiler) => compiler.ask("download", { name }));
      if (answer) download(answer.value, answer.bytes);
    });
    fill(
      this.element,
      html("div", { class: "toolbar" }, this.#picker, save, this.#discard),
      this.#editor.element,
    );
  }

  badge() {
    return this.session.edited.length > 0 && html("span", { class: "badge" }, "edited");
  }

  /** Goes to a line, and brings this tab to the front. */
  reveal({ file, line }: Line) {
    const name = this.#documents.find((it) => it.file === file)?.name;
    if (!name) return;
    this.#wanted = { name, line, takesFocus: true };
    this.#followed = choiceOf(this.router().route);
    this.router().go({ tab: this.id, pane: "stage" });
  }

  show(scene: Scene) {
    this.#scene = scene;
    const { project, route, chosen, scope } = scene;
    if (choiceOf(route) !== this.#followed || !this.#document(this.#wanted.name)) {
      const first = project.data.entries.find((it, id) => it.place && project.isIn(id, scope));
      const place = chosen === undefined ? first?.place : project.entry(chosen).place;
      const named = this.#documents.find((it) => it.file === place?.file);
      const usual = this.#documents.find((it) => it.isScript) ?? this.#documents[0];
      const line = chosen !== undefined || scene.scopeName ? place?.line : undefined;
      if (named) this.#wanted = { name: named.name, line };
      else if (!this.#document(this.#wanted.name)) this.#wanted = { name: usual?.name ?? "" };
      this.#followed = choiceOf(route);
    }
    this.#update();
  }

  get #documents() {
    return this.session.outcome?.documents ?? [];
  }

  #document(name: string) {
    return this.#documents.find((it) => it.name === name);
  }

  #update() {
    const { session } = this;
    const document = this.#document(this.#wanted.name);
    this.#editor.element.hidden = !document;
    if (!document || this.#isLoading) return;
    if (document.name !== this.#loaded.name || session.revision !== this.#loaded.revision) {
      this.#load(document);
      return;
    }
    const { line, takesFocus } = this.#wanted;
    this.#wanted = { name: document.name };
    if (line) this.#editor.goTo(line);
    if (takesFocus) this.#editor.focus();
    this.#discard.hidden = session.edited.length === 0;
    // Findings about text that has since been changed would mark the wrong words.
    if (this.#marked === session.outcome || session.saved.drafts.has(document.name)) return;
    this.#marked = session.outcome;
    this.#fillPicker(document);
    const findings = [...(session.outcome?.page.findings ?? []).entries()];
    const own = findings.filter(([, it]) => it.excerpt.file === document.file);
    this.#editor.mark(own.map(([index, finding]) => this.#diagnostic(finding, index)));
  }

  /** Nothing can be typed meanwhile, since it would be typed into the old text. */
  async #load({ name, dialect }: SourceDocument) {
    const { revision } = this.session;
    const isSame = name === this.#loaded.name;
    this.#isLoading = this.#editor.element.inert = true;
    const text = await this.session.text(name);
    this.#isLoading = false;
    if (text === undefined) return;
    this.#editor.element.inert = false;
    if (isSame) this.#editor.replace(text);
    else this.#editor.load(text, name, dialect);
    [this.#loaded, this.#marked] = [{ name, revision }, undefined];
    this.#update();
  }

  #fillPicker(current: SourceDocument) {
    const { edited } = this.session;
    const group = (label: string, isScript: boolean) => {
      const option = ({ name }: SourceDocument) =>
        html(
          "option",
          { value: name, selected: name === current.name },
          name,
          edited.includes(name) && " (edited)",
        );
      const options = this.#documents.filter((it) => it.isScript === isScript).map(option);
      return options.length > 0 && html("optgroup", { label }, options);
    };
    fill(this.#picker, group("Scripts", true), group("Other files", false));
  }

  #diagnostic(
    { excerpt, severity, message, label, help, rule, fix }: Finding,
    index: number,
  ): Diagnostic {
    const sentences = [message, label, help].flatMap((it) => it ?? []);
    return {
      from: this.#editor.offset(excerpt.range[0]),
      to: this.#editor.offset(excerpt.range[1]),
      severity: severity === "note" ? "info" : severity,
      source: rule,
      message,
      renderMessage: () =>
        html(
          "div",
          {},
          sentences.map((it) => html("p", {}, withCode(it))),
        ),
      actions: fix ? [{ name: FIX_LABELS[fix], apply: () => this.session.fix(index) }] : [],
    };
  }

  /** To put the cursor in a trigger is to choose it. */
  #follow(line: number) {
    const [project, file] = [this.#scene?.project, this.#document(this.#loaded.name)?.file];
    const id = project?.data.entries.findIndex(({ source }) =>
      source.some(([other, first, last]) => other === file && first <= line && line <= last),
    );
    if (!project || id === undefined || id < 0 || id === this.#scene?.chosen) return;
    const change = { ...routeTo(project, id), pane: "stage" };
    this.#followed = choiceOf({ ...this.router().route, ...change });
    // The editor takes no change while it is reporting one.
    queueMicrotask(() => this.router().amend(change));
  }
}

function choiceOf(route: Scene["route"]) {
  return [route.at, route.of, route.in, route.file].join("\n");
}
