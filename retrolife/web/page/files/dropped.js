// The files of a drop, with those in its folders. Hidden ones inside a folder are left out.
// A folder is itself given too, by a path that ends in a slash.
import { say } from "../dom.js";

const MOST_READ = { files: 30_000, megabytes: 256 };

/** @typedef {[path: string, file: File]} Upload */
/** @typedef {[path: string, content: Bytes, modified: number]} Read */

/**
 * Chromium's way. On file:// it cannot read a folder's entries.
 * @param {FileSystemHandle} handle
 * @param {string} path
 * @returns {AsyncGenerator<Upload>}
 */
async function* underHandle(handle, path) {
  if (handle instanceof FileSystemFileHandle) yield [path, await handle.getFile()];
  if (!(handle instanceof FileSystemDirectoryHandle)) return;
  yield [`${path}/`, new File([], path)];
  for await (const [name, inner] of handle) if (!name.startsWith(".")) yield* underHandle(inner, `${path}/${name}`);
}

/**
 * The way of Firefox, which has no handles, and of any browser on plain http.
 * @param {FileSystemEntry} entry
 * @returns {AsyncGenerator<Upload>}
 */
async function* underEntry(entry) {
  if (entry.isFile) {
    const file = /** @type {FileSystemFileEntry} */ (entry);
    yield [entry.fullPath.slice(1), await new Promise((resolve, reject) => file.file(resolve, reject))];
    return;
  }
  yield [`${entry.fullPath.slice(1)}/`, new File([], entry.name)];
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await next(); batch.length; batch = await next()) {
    for (const inner of batch) if (!inner.name.startsWith(".")) yield* underEntry(inner);
  }
}

/**
 * @param {HTMLInputElement} input it is emptied, so that the same file can be chosen again
 * @returns {Upload[]}
 */
export function chosenFiles(input) {
  const files = [...(input.files ?? [])];
  input.value = "";
  return files.map((file) => [file.webkitRelativePath || file.name, file]);
}

/**
 * Rejects with the words to show.
 * @param {AsyncIterable<Upload> | Upload[]} uploads
 */
export async function readUploads(uploads) {
  /** @type {Read[]} */
  const files = [];
  let size = 0;
  try {
    for await (const [path, file] of uploads) {
      size += file.size;
      if (size > MOST_READ.megabytes << 20 || files.length >= MOST_READ.files) throw say("tooMuch", MOST_READ);
      files.push([path, new Uint8Array(await file.arrayBuffer()), file.lastModified / 1000]);
    }
  } catch (error) {
    throw error instanceof Error ? say("unreadable", { cause: error.message }) : error;
  }
  return files;
}

/**
 * Call it during the event: the items cannot be read later.
 * @param {DataTransferItem[]} items
 * @returns {AsyncGenerator<Upload>}
 */
export function droppedFiles(items) {
  const found = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? { entry, handle: item.getAsFileSystemHandle?.() } : { file: item.getAsFile() };
  });
  return (async function* () {
    for (const { file, entry, handle } of found) {
      const folder = await handle;
      if (file) yield [file.name, file];
      else if (folder) yield* underHandle(folder, folder.name);
      else if (entry) yield* underEntry(entry);
    }
  })();
}
