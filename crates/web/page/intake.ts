// Reads the files and folders that are dropped or picked, and hands files back.

import { button, html } from "../../graph/page/dom.js";
import { type Compiler, Failure } from "./compiler.ts";
import type { Bytes, Shelf } from "./protocol.ts";
import type { DroppedFile } from "./store.ts";

/** docs/limits.md lists these. */
const MOST_FILES = 50_000;
const MOST_MIB = 512;
/** A configuration may name a file of any kind, so small ones are always read. */
const SMALL = 64 << 10;

/** Files by their paths, once any folders have been searched. */
export type Offer = Promise<[string, File][]>;

/** Must be called while the drop's event lasts. */
export function dropped({ items, files }: DataTransfer): Offer {
  const entries = [...items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (entries.every((entry) => entry.isFile)) return picked(files);
  // Chromium does not let a page that was opened from disk look into a dropped folder.
  return search(entries).catch((error) => {
    if (error instanceof Failure) throw error;
    const advice = "the browser would not read that folder. Open it with “Choose a folder”";
    throw new Failure(advice, `${error}`);
  });
}

/** Buttons that offer some files or a folder. */
export function pickers(
  take: (offer: Offer) => void,
  [files, folder] = ["Choose files", "Choose a folder"],
) {
  const picker = (label: string, webkitdirectory: boolean) => {
    const input = html("input", { type: "file", multiple: true, webkitdirectory, hidden: true });
    input.addEventListener("change", () => {
      if (input.files?.length) take(picked(input.files));
      input.value = "";
    });
    return [button(label, () => input.click()), input];
  };
  return [...picker(files, false), ...picker(folder, true)];
}

/** Of a file that no check reads, such as an image, only the name is kept. */
export async function read(offer: Offer, shelf: Shelf, compiler: Compiler): Promise<DroppedFile[]> {
  const offered = (await offer).filter(([path]) => !path.split("/").includes(".git"));
  if (offered.length === 0) throw new Failure("there is no file in that");
  checkCount(offered.length);
  const { value: wanted } = await compiler.ask("wanted", { paths: offered.map(([path]) => path) });
  const isRead = offered.map(
    ([, file], at) => wanted[at] || file.size <= SMALL || offered.length === 1,
  );
  const total = offered.reduce((sum, [, file], at) => sum + (isRead[at] ? file.size : 0), 0);
  if (total > MOST_MIB << 20) {
    throw new Failure(
      `these files have ${Math.ceil(total / 2 ** 20)} MiB, and the page’s limit is ${MOST_MIB} MiB. ` +
        "Open fewer, or use the command line",
    );
  }
  const files = [];
  for (const [at, [path, file]] of offered.entries()) {
    const contents = await (isRead[at] ? file : new Blob()).arrayBuffer().catch((error) => {
      throw new Failure(`cannot read \`${path}\``, `${error}`);
    });
    files.push({ shelf, path, bytes: new Uint8Array(contents) });
  }
  return files;
}

export function download(name: string, bytes: Bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  html("a", { href, download: name.split("/").at(-1) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function picked(files: FileList): Offer {
  return Promise.resolve([...files].map((file) => [file.webkitRelativePath || file.name, file]));
}

async function search(waiting: FileSystemEntry[]): Offer {
  const found: [string, File][] = [];
  for (let entry = waiting.pop(); entry; entry = waiting.pop()) {
    checkCount(found.length + waiting.length);
    if (entry.isFile) {
      const source = entry as FileSystemFileEntry;
      found.push([
        entry.fullPath.slice(1),
        await new Promise((done, fail) => source.file(done, fail)),
      ]);
    } else if (entry.name !== ".git") {
      const reader = (entry as FileSystemDirectoryEntry).createReader();
      const next = () =>
        new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
      for (let some = await next(); some.length > 0; some = await next()) waiting.push(...some);
    }
  }
  return found;
}

function checkCount(count: number) {
  if (count <= MOST_FILES) return;
  throw new Failure(
    `that is more than the page’s limit of ${MOST_FILES.toLocaleString("en")} files. ` +
      "Open only the folder with the scripts",
  );
}
