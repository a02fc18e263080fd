// Bundles the page and the compiler's WebAssembly into a folder. `cargo xtask web` runs this.
//
// Everything is a plain script, since a page that is opened from disk may fetch nothing else.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { build, type Plugin } from "esbuild";
import { examples } from "./examples.ts";

const [wasm, outdir] = process.argv.slice(2);
if (!wasm || !outdir) throw new Error("name the compiler's WebAssembly, and the folder to write");

const examplesModule: Plugin = {
  name: "examples",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^examples$/ }, ({ path }) => ({ path, namespace: path }));
    onLoad({ filter: /^/, namespace: "examples" }, () => ({
      contents: JSON.stringify(examples()),
      loader: "json",
    }));
  },
};

const options = { bundle: true, minify: true, target: "es2022" };
const worker = await build({ ...options, entryPoints: ["page/worker.ts"], write: false });
const { metafile } = await build({
  ...options,
  entryPoints: ["page/main.ts", "page/style.css", "page/index.html"],
  loader: { ".html": "copy" },
  define: { WORKER_SOURCE: JSON.stringify(worker.outputFiles[0]?.text) },
  metafile: true,
  outdir,
  plugins: [examplesModule],
});

const packed = gzipSync(readFileSync(wasm), { level: 9 }).toString("base64");
writeFileSync(join(outdir, "compiler.js"), `var PACKED_COMPILER = "${packed}";\n`);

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
