// The page's end of the worker. To cancel is to end the worker, which then forgets everything.

import type { Bytes, FromWorker, Refusal, Requests, ToWorker } from "./protocol.ts";

const WORKER = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));

export class Cancelled extends Error {}

/** A reason that is worded for the author. */
export class Failure extends Error {
  constructor(
    message: string,
    readonly detail = "",
    readonly document: string | null = null,
  ) {
    super(message);
  }
}

interface Waiting {
  resolve(answer: { json: string; bytes: Bytes }): void;
  reject(error: Error): void;
}

export class Compiler {
  onProgress: (done: number, total: number) => void = () => {};
  /** Called when the worker has ended, with all that it was given. */
  onReset: () => void = () => {};
  #module: Promise<WebAssembly.Module> | undefined;
  #worker: Worker | undefined;
  /** The worker answers in the order in which it was asked. */
  #waiting: Waiting[] = [];

  async ask<Verb extends keyof Requests>(
    verb: Verb,
    fields: Requests[Verb][0],
    attachments: Bytes[] = [],
  ): Promise<{ value: Requests[Verb][1]; bytes: Bytes }> {
    const request = { json: JSON.stringify({ do: verb, ...fields }), attachments };
    const { json, bytes } = await new Promise<{ json: string; bytes: Bytes }>((resolve, reject) => {
      const waiting = { resolve, reject };
      this.#waiting.push(waiting);
      this.#module ??= load();
      this.#module.then(
        (module) => this.#waiting.includes(waiting) && this.#post(module, request),
        (error) => {
          this.#module = undefined;
          this.#reset(new Failure("the compiler could not be loaded", `${error}`));
        },
      );
    });
    const answer: { value: Requests[Verb][1] } | { error: Refusal } = JSON.parse(json);
    if ("value" in answer) return { value: answer.value, bytes };
    throw new Failure(answer.error.message, answer.error.detail, answer.error.document);
  }

  cancel() {
    this.#reset(new Cancelled());
  }

  #post(module: WebAssembly.Module, request: ToWorker) {
    if (!this.#worker) {
      this.#worker = new Worker(WORKER);
      this.#worker.onmessage = ({ data }) => this.#hear(data);
      this.#worker.onerror = () => this.#reset(new Failure("the compiler could not be started"));
      this.#worker.postMessage({ module } satisfies ToWorker);
    }
    this.#worker.postMessage(request);
  }

  #hear(message: FromWorker) {
    if ("progress" in message) this.onProgress(...message.progress);
    else if ("json" in message) this.#waiting.shift()?.resolve(message);
    else {
      const reason =
        "the compiler stopped. These files may need more memory than a browser gives it; " +
        "if they are small, this is a fault in trigc";
      this.#reset(new Failure(reason, message.crash));
    }
  }

  #reset(reason: Error) {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.onReset();
    for (const waiting of this.#waiting.splice(0)) waiting.reject(reason);
  }
}

async function load() {
  await new Promise((onload, fail) => {
    const onerror = () => fail(new Error("compiler.js did not arrive"));
    const script = Object.assign(document.createElement("script"), { onload, onerror });
    document.head.append(Object.assign(script, { src: "compiler.js" }));
  });
  return unpackCompiler();
}
