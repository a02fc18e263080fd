// Bundles the page and the compiler's WebAssembly into a folder. `cargo xtask web` runs this.
//
// Everything is a plain script, since a page that is opened from disk may fetch nothing else.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, constants } from "node:zlib";
import { build, type OnLoadResult, type Plugin } from "esbuild";
import { examples } from "./examples.ts";

const [wasm, outdir] = process.argv.slice(2);
if (!wasm || !outdir) throw new Error("name the compiler's WebAssembly, and the folder to write");

const compiler = readFileSync(wasm);
/** A debug build is many times a release's size, and is not worth packing well. */
const quality = compiler.length > 16 << 20 ? 1 : 10;
const params = { [constants.BROTLI_PARAM_QUALITY]: quality, [constants.BROTLI_PARAM_LGWIN]: 24 };

/** `page/modules.d.ts` describes these. */
const made: Record<string, OnLoadResult> = {
  examples: { contents: JSON.stringify(examples()), loader: "json" },
  "packed-compiler": { contents: brotliCompressSync(compiler, { params }), loader: "binary" },
};
const madeModules: Plugin = {
  name: "made",
  setup({ onResolve, onLoad }) {
    const filter = new RegExp(`^(${Object.keys(made).join("|")})$`);
    onResolve({ filter }, ({ path }) => ({ path, namespace: "made" }));
    onLoad({ filter, namespace: "made" }, ({ path }) => made[path]);
  },
};

const options = { bundle: true, minify: true, target: "es2022" };
const worker = await build({ ...options, entryPoints: ["page/worker.ts"], write: false });
const { metafile } = await build({
  ...options,
  entryPoints: {
    main: "page/main.ts",
    compiler: "page/packed.ts",
    style: "page/style.css",
    index: "page/index.html",
  },
  loader: { ".html": "copy", ".wasm": "binary" },
  alias: { decoder: "brotli-dec-wasm/web/bg.wasm" },
  define: { WORKER_SOURCE: JSON.stringify(worker.outputFiles[0]?.text) },
  metafile: true,
  outdir,
  plugins: [madeModules],
});

// Each package in the bundle asks that its notice go with it.
const folders = Object.keys(metafile.inputs).flatMap(
  (path) => /^node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
);
const notices = [...new Set(folders)].sort().flatMap((folder) => {
  const files = readdirSync(folder).filter((name) => /^licen[cs]e/i.test(name));
  if (files.length === 0) throw new Error(`${folder} has no licence`);
  return files.map(
    (name) =>
      `==== ${folder.replace("node_modules/", "")}\n\n${readFileSync(join(folder, name))}\n`,
  );
});
writeFileSync(join(outdir, "licences.txt"), notices.join(""));
