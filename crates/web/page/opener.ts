// Every way in: a drop, a picker, pasted text or an example.

import { button } from "../../graph/page/dom.js";
import { Failure } from "./compiler.ts";
import { dropped, type Offer, read } from "./intake.ts";
import type { Shelf } from "./protocol.ts";
import type { Session } from "./session.ts";
import { blank, type DroppedFile } from "./store.ts";

export interface Example {
  title: string;
  game: string;
  about: string;
  /** The tab to start in. */
  tab: string;
  /** Each file's bytes in Base64, by its path. */
  files: Record<string, string>;
}

export class Opener {
  /** `opened` is given the tab to start in, or nothing to leave that open. */
  constructor(
    readonly session: Session,
    readonly opened: (tab?: string) => void,
  ) {
    const carriesFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
    const outline = (isOn: boolean) => document.body.classList.toggle("dropping", isOn);
    addEventListener("dragover", (event) => {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      outline(true);
    });
    addEventListener("dragleave", (event) => outline(event.relatedTarget !== null));
    // Before the editor, which would take a file for text to insert.
    addEventListener(
      "drop",
      (event) => {
        outline(false);
        if (!event.dataTransfer || !carriesFiles(event)) return;
        event.preventDefault();
        event.stopPropagation();
        const zone = event.target instanceof Element ? event.target.closest("[data-shelf]") : null;
        this.take(
          dropped(event.dataTransfer),
          (zone?.getAttribute("data-shelf") ?? "project") as Shelf,
        );
      },
      { capture: true },
    );
  }

  async take(offer: Offer, shelf: Shelf) {
    const files = await this.session.runAlone("Reading", (compiler) =>
      read(offer, shelf, compiler),
    );
    if (files && shelf === "project") await this.#replace(files);
    else if (files) await this.session.shelve(shelf, files);
  }

  /** With `joins`, it is judged as a part of the project that is open. */
  async paste(text: string, dialect: string | null, joins: boolean) {
    const { session } = this;
    const bytes = new TextEncoder().encode(text);
    const path = await session.runAlone("Reading", async (compiler) => {
      if (!text.trim()) throw new Failure("paste a trigger into the box first");
      return (await compiler.ask("name-pasted", { dialect }, [bytes])).value;
    });
    if (!path) return;
    const files: DroppedFile[] = [{ shelf: "project", path, bytes }];
    if (!joins) return this.#replace(files, "source");
    await session.shelve("project", files);
    this.opened("findings");
  }

  example({ files, tab }: Example) {
    const decode = (text: string) => Uint8Array.from(atob(text), (it) => it.charCodeAt(0));
    const entries = Object.entries(files);
    return this.#replace(
      entries.map(([path, text]) => ({ shelf: "project", path, bytes: decode(text) })),
      tab,
    );
  }

  /** Whether the author agrees to lose any edits. */
  mayDiscard() {
    const { edited } = this.session;
    return edited.length === 0 || confirm(`Discard your edits to ${edited.join(", ")}?`);
  }

  /** Files that cannot be checked leave an open project as it is. They may be its rules. */
  async #replace(files: DroppedFile[], tab?: string) {
    const { session } = this;
    const open = async () => {
      if (!this.mayDiscard()) return;
      await session.open(blank(files));
      this.opened(tab);
    };
    if (!session.outcome) return open();
    const result = await session.exchange(blank(files), () => this.mayDiscard());
    if (result === "opened") this.opened(tab);
    if (result) return;
    const references = files.map((file): DroppedFile => ({ ...file, shelf: "reference" }));
    session.status.offer(
      button("Use as reference files", () =>
        session.shelve("reference", [...session.filesOn("reference"), ...references]),
      ),
      button("Open anyway", open),
    );
  }
}
