// What `build.ts` makes for the page.

declare module "examples" {
  const examples: import("./opener.ts").Example[];
  export default examples;
}

/** The compiler's WebAssembly, as Brotli. */
declare module "packed-compiler" {
  const bytes: Uint8Array;
  export default bytes;
}

/** The WebAssembly that unpacks it. */
declare module "decoder" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** `worker.ts`, bundled. */
declare const WORKER_SOURCE: string;

/** There once `compiler.js` has run. */
declare var unpackCompiler: () => Promise<WebAssembly.Module>;
