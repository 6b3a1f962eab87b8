// The files of a drop, with those in its folders. Hidden ones inside a folder are left out.

/** @typedef {[path: string, file: File]} Upload */

/**
 * Chromium's way. On file:// it cannot read a folder's entries.
 * @param {FileSystemHandle} handle
 * @param {string} path
 * @returns {AsyncGenerator<Upload>}
 */
async function* underHandle(handle, path) {
  if (handle instanceof FileSystemFileHandle) yield [path, await handle.getFile()];
  if (!(handle instanceof FileSystemDirectoryHandle)) return;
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
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let batch = await next(); batch.length; batch = await next()) {
    for (const inner of batch) if (!inner.name.startsWith(".")) yield* underEntry(inner);
  }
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
