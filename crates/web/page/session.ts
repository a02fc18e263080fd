// The open project: its files, edits and findings, and the jobs that the compiler does on it.

import { Cancelled, Compiler, Failure } from "./compiler.ts";
import type { Outcome, Settings, Shelf } from "./protocol.ts";
import type { Status } from "./status.ts";
import { blank, type DroppedFile, type Saved, Store } from "./store.ts";

/** How long typing must pause before the text is checked, in milliseconds. */
const PAUSE = 200;

export class Session {
  readonly compiler = new Compiler();
  saved = blank();
  /** Of the last check that could be done. */
  outcome: Outcome | undefined;
  /** Goes up whenever a document's text may have changed outside the editor. */
  revision = 0;
  onChange: () => void = () => {};
  readonly #store = new Store();
  /** One job at a time, since each may take several requests. */
  #queue: Promise<unknown> = Promise.resolve();
  #cancellations = 0;
  /** How much the worker knows of the project as it now is. */
  #worker: "nothing" | "files" | "findings" = "nothing";
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly status: Status) {
    this.compiler.onProgress = (done, total) => status.progress(done, total);
    this.compiler.onReset = () => {
      this.#worker = "nothing";
    };
    status.onCancel = () => {
      this.#cancellations += 1;
      this.compiler.cancel();
    };
  }

  /** The names of the documents that differ from what was opened. */
  get edited() {
    const [edits] = this.saved.edits;
    const names = edits.map(([{ path, member }]) => (member ? `${path}!${member}` : path));
    return [...new Set([...names, ...this.saved.drafts.keys()])];
  }

  filesOn(shelf: Shelf) {
    return this.saved.files.filter((file) => file.shelf === shelf);
  }

  async resume() {
    const saved = await this.#store.load().catch(() => undefined);
    if (!saved?.files.length) return this.onChange();
    this.saved = saved;
    await this.check();
  }

  /** In place of all that is open. */
  open(saved: Saved) {
    return this.#change("Opening", () => {
      [this.saved, this.outcome, this.#worker] = [saved, undefined, "nothing"];
    });
  }

  /** As `open`, but only once the new files have been checked, and the author `agrees`. */
  exchange(saved: Saved, agrees: () => boolean) {
    return this.#enqueue("Opening", async () => {
      this.#worker = "nothing";
      await this.#send(saved);
      const { value } = await this.compiler.ask("check", { settings: saved.settings });
      if (!agrees()) return "declined";
      [this.saved, this.outcome, this.#worker] = [saved, value, "findings"];
      this.revision += 1;
      this.save();
      this.status.clear();
      this.onChange();
      return "opened";
    });
  }

  /** Replaces the reference files or the old version, or adds to the project. */
  shelve(shelf: Shelf, files: DroppedFile[]) {
    return this.#change("Opening", () => {
      const paths = new Set(files.map((file) => file.path));
      const stays = (it: DroppedFile) =>
        it.shelf !== shelf || (shelf === "project" && !paths.has(it.path));
      this.saved.files = [...this.saved.files.filter(stays), ...files];
      this.#worker = "nothing";
    });
  }

  configure(settings: Settings) {
    return this.#change("Checking", () => {
      this.saved.settings = settings;
      this.#worker = "nothing";
    });
  }

  discardEdits() {
    return this.#change("Checking", () => {
      const { edits, drafts } = blank();
      [this.saved.edits, this.saved.drafts, this.#worker] = [edits, drafts, "nothing"];
    });
  }

  type(name: string, text: string) {
    this.saved.drafts.set(name, text);
    this.save("drafts");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.check(), PAUSE);
  }

  /** Makes the fix of one of the findings that are shown, or else every safe fix. */
  fix(finding: number | null) {
    const shown = this.outcome;
    return this.run("Fixing", async (compiler) => {
      if (finding !== null && this.outcome !== shown) {
        throw new Failure("the findings have changed since then, so nothing was fixed");
      }
      await compiler.ask("fix", { finding });
      this.#worker = "files";
      await this.#keepEdits();
      this.revision += 1;
      await this.#check();
    });
  }

  check() {
    return this.#enqueue("Checking", () => this.#catchUp());
  }

  /** Does a job on the project as it now is. If it fails, the page says why, and it gives nothing. */
  run<T>(activity: string, job: (compiler: Compiler) => Promise<T>) {
    return this.#enqueue(activity, async () => {
      await this.#catchUp();
      return job(this.compiler);
    });
  }

  /** As `run`, for a job that needs no project. */
  runAlone<T>(activity: string, job: (compiler: Compiler) => Promise<T>) {
    return this.#enqueue(activity, () => job(this.compiler));
  }

  /** As `run`, for a job that can be done even while the project cannot be checked. */
  read<T>(job: (compiler: Compiler) => Promise<T>) {
    return this.#enqueue("Reading", async () => {
      await this.#takeFiles();
      await this.#takeDrafts();
      return job(this.compiler);
    });
  }

  /** The text of a document, with whatever has been typed into it. */
  async text(name: string) {
    return (
      this.saved.drafts.get(name) ?? (await this.read((it) => it.ask("text", { name })))?.value
    );
  }

  save(...parts: (keyof Saved)[]) {
    this.#store.save(this.saved, ...parts).catch((error) => {
      const reason =
        "this browser will not store the project, so download your edits before leaving";
      this.status.fail(new Failure(reason, `${error}`));
    });
  }

  #change(activity: string, change: () => void) {
    return this.#enqueue(activity, () => {
      change();
      this.revision += 1;
      this.save();
      return this.#catchUp();
    });
  }

  #enqueue<T>(activity: string, job: () => Promise<T>): Promise<T | undefined> {
    const cancellations = this.#cancellations;
    const end = this.status.begin(activity);
    const result = this.#queue
      .then(() => (cancellations === this.#cancellations ? job() : undefined))
      .catch((error) => {
        if (error instanceof Cancelled) this.status.cancelled(() => this.check());
        else this.status.fail(error);
        return undefined;
      })
      .finally(end);
    this.#queue = result;
    return result;
  }

  /** Tells the worker whatever it lacks: after a cancellation, that is everything. */
  async #catchUp() {
    if (this.saved.files.length === 0) return this.onChange();
    await this.#takeFiles(this.saved.drafts.size === 0);
    await this.#takeDrafts();
    if (this.#worker === "files") await this.#check();
  }

  /** A member of an archive is known only to a check, so one is tried unless it `willCheck`. */
  async #takeFiles(willCheck = false) {
    if (this.#worker !== "nothing") return;
    await this.#send(this.saved);
    this.#worker = "files";
    if (!willCheck) await this.#check().catch(unlessRefused);
  }

  async #send({ files, edits }: Saved) {
    const listed = files.map((it): [Shelf, string, number] => [it.shelf, it.path, it.bytes.length]);
    const contents = files.map((it) => it.bytes);
    await this.compiler.ask("open", { files: listed }, contents);
    await this.compiler.ask("restore", { edits: edits[0] }, [edits[1]]);
  }

  async #takeDrafts() {
    const drafts = [...this.saved.drafts];
    if (drafts.length === 0) return;
    this.#worker = "files";
    for (const [name, text] of drafts) await this.compiler.ask("edit", { name, text });
    await this.#keepEdits(drafts);
  }

  async #keepEdits(taken: [string, string][] = []) {
    const { value, bytes } = await this.compiler.ask("edits", {});
    const { saved } = this;
    saved.edits = [value, bytes];
    for (const [name, text] of taken)
      if (saved.drafts.get(name) === text) saved.drafts.delete(name);
    this.save("edits", "drafts");
  }

  async #check() {
    try {
      this.outcome = (await this.compiler.ask("check", { settings: this.saved.settings })).value;
      this.#worker = "findings";
      this.status.clear();
    } catch (error) {
      if (error instanceof Failure) this.outcome ??= editorOnly(error, this.edited);
      throw error;
    } finally {
      this.onChange();
    }
  }
}

function unlessRefused(error: unknown) {
  if (!(error instanceof Failure)) throw error;
}

/** What keeps a project from being checked may be a file that the author can correct here. */
function editorOnly({ document }: Failure, edited: string[]): Outcome | undefined {
  const names = [...new Set([...(document ? [document] : []), ...edited])];
  const files = names.map((name) => ({ name, lines: {} }));
  const summary = ["The project could not be checked."];
  const page = {
    title: names.join(", "),
    summary,
    files,
    views: [],
    entries: [],
    findings: [],
    rules: {},
  };
  const documents = names.map((name, file) => ({ name, file, dialect: null, isScript: true }));
  return names.length > 0 ? { page, documents, scenarios: [] } : undefined;
}
