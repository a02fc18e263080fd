// Becomes `compiler.js`, which the page loads once it is drawn. Browsers unpack no Brotli for a
// script, and gzip would be a third larger.

import start, { decompress } from "brotli-dec-wasm/web";
import decoder from "decoder";
import packed from "packed-compiler";

globalThis.unpackCompiler = async () => {
  await start({ module_or_path: decoder });
  return WebAssembly.compile(decompress(packed) as Uint8Array<ArrayBuffer>);
};
