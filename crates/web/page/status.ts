// Shows that work is going on, lets it be cancelled, and says why it failed.

import { button, type Child, fill, html } from "../../graph/page/dom.js";
import { withCode } from "../../graph/page/words.js";
import { Failure } from "./compiler.ts";

export class Status {
  onCancel: () => void = () => {};
  readonly #words = html("span");
  readonly #bar = html("progress");
  /** The style keeps it out of sight for work that ends quickly. */
  readonly busy = html(
    "div",
    { class: "busy", role: "status", hidden: true },
    this.#words,
    this.#bar,
    button("Cancel", () => this.onCancel()),
  );
  readonly message = html("div", { class: "banner", role: "alert", hidden: true });
  #jobs: { activity: string }[] = [];

  /** Gives the function to call when the work has ended. */
  begin(activity: string) {
    const job = { activity };
    this.#jobs.push(job);
    if (this.#jobs.length === 1) this.#update();
    return () => {
      this.#jobs = this.#jobs.filter((other) => other !== job);
      this.#update();
    };
  }

  progress(done: number, total: number) {
    if (done === total) return this.#update();
    this.#words.textContent = `${this.#jobs[0]?.activity}: ${done} of ${total}`;
    this.#bar.value = done / total;
  }

  fail(error: unknown) {
    const { message, detail } =
      error instanceof Failure ? error : new Failure("something went wrong", `${error}`);
    const sentence = `${message.charAt(0).toUpperCase()}${message.slice(1)}.`;
    this.#say("error", html("p", {}, withCode(sentence)), detail && html("pre", {}, detail));
  }

  /** Adds ways to go on to the message that is shown. */
  offer(...ways: Child[]) {
    this.message.firstElementChild?.append(html("div", { class: "toolbar" }, ways));
  }

  cancelled(again: () => void) {
    this.#say("note", html("p", {}, "Cancelled. ", button("Check again", again)));
  }

  clear() {
    this.message.hidden = true;
  }

  #say(tone: string, ...parts: Child[]) {
    fill(
      this.message,
      html("div", {}, parts),
      button("Dismiss", () => this.clear()),
    );
    this.message.className = `banner notice ${tone}`;
    this.message.hidden = false;
  }

  #update() {
    const [job] = this.#jobs;
    this.busy.hidden = !job;
    this.#words.textContent = job ? `${job.activity}…` : "";
    this.#bar.removeAttribute("value");
  }
}
