// Runs the compiler off the main thread. `src/wasm.rs` is the other side of these calls.

import type { Bytes, FromWorker, ToWorker } from "./protocol.ts";

interface Exports {
  memory: WebAssembly.Memory;
  reserve(length: number): number;
  serve(jsonLength: number): void;
}

let loading: Promise<Exports>;
let memory: WebAssembly.Memory;
let panic = "";

const send = (message: FromWorker) => postMessage(message);
/** An address above 2 GiB comes as a negative number. */
const at = (start: number, length: number) => new Uint8Array(memory.buffer, start >>> 0, length);
const text = (start: number, length: number) => new TextDecoder().decode(at(start, length));

const page = {
  progress: (done: number, total: number) => send({ progress: [done, total] }),
  answer: (json: number, jsonLength: number, bytes: number, length: number) =>
    send({ json: text(json, jsonLength), bytes: at(bytes, length).slice() }),
  panicked: (start: number, length: number) => {
    panic = text(start, length);
  },
};

/** The zip library brings imports for random numbers, which only encrypting would call. */
function importsOf(module: WebAssembly.Module) {
  const imports: Record<string, WebAssembly.ModuleImports> = {};
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    const refuse = () => {
      throw new Error(`${name} is not provided`);
    };
    imports[from] = { ...imports[from], [name]: refuse };
  }
  return { ...imports, page };
}

async function serve(json: string, attachments: Bytes[]) {
  const exports = await loading;
  memory = exports.memory;
  const request = new TextEncoder().encode(json);
  const parts = [request, ...attachments];
  let next = exports.reserve(parts.reduce((sum, part) => sum + part.length, 0));
  for (const part of parts) {
    at(next, part.length).set(part);
    next += part.length;
  }
  exports.serve(request.length);
}

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) {
    loading = WebAssembly.instantiate(data.module, importsOf(data.module)).then(
      (instance) => instance.exports as unknown as Exports,
    );
  } else {
    serve(data.json, data.attachments).catch((error) => send({ crash: panic || `${error}` }));
  }
});
