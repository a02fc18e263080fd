// Bundles the page into the folder that is named. `cargo xtask web` adds the compiler to it.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import { examples } from "./examples.ts";

const [outdir] = process.argv.slice(2);
if (!outdir) throw new Error("name the folder to write");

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

const { metafile } = await build({
  entryPoints: ["page/main.ts", "page/worker.ts", "page/style.css", "page/index.html"],
  loader: { ".html": "copy" },
  bundle: true,
  minify: true,
  target: "es2022",
  metafile: true,
  outdir,
  plugins: [examplesModule],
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
