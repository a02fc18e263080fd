// `build.ts` makes this module from the files in the repository's corpus.
declare module "examples" {
  const examples: import("./opener.ts").Example[];
  export default examples;
}

/** `worker.ts`, bundled. */
declare const WORKER_SOURCE: string;

/** The WebAssembly as gzip in Base64, once `compiler.js` has run. */
declare const PACKED_COMPILER: string;
