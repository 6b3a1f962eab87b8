// Pyodide, loaded from bytes in place of addresses.

/**
 * On file:// a worker can import nothing but a data: address.
 * @param {Bytes} source
 */
function importSource(source) {
  return import(new FileReaderSync().readAsDataURL(new Blob([source], { type: "text/javascript" })));
}

/**
 * @param {{ mkdirTree(path: string): void, writeFile(path: string, content: Bytes): void }} files
 * @param {Bytes} archive a line of JSON with each file's path and size, then their contents
 */
function install(files, archive) {
  let start = archive.indexOf("\n".charCodeAt(0)) + 1;
  for (const [path, size] of JSON.parse(new TextDecoder().decode(archive.subarray(0, start)))) {
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, archive.subarray(start, start + size));
    start += size;
  }
}

/**
 * So that a list that grows without end does not take the tab down with it.
 * @param {number} most
 */
function limitMemory(most) {
  const { grow } = WebAssembly.Memory.prototype;
  WebAssembly.Memory.prototype.grow = function (/** @type {number} */ pages) {
    if (this.buffer.byteLength + pages * 65536 > most) throw new RangeError("the memory limit");
    return grow.call(this, pages);
  };
}

/** @param {Boot} boot */
export async function startPython({ parts, lock, mostMemory }) {
  if (mostMemory) limitMemory(mostMemory);
  // Pyodide fetches just two files.
  globalThis.fetch = async (address) =>
    String(address).endsWith(".wasm")
      ? new Response(parts.wasm, { headers: { "Content-Type": "application/wasm" } })
      : new Response(parts.library);
  const [{ loadPyodide }, glue] = await Promise.all([parts.loader, parts.glue].map(importSource));
  const pyodide = await loadPyodide({
    indexURL: "file:///pyodide/",
    createPyodideModule: glue.default,
    lockFileContents: lock,
    env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" },
  });
  install(pyodide.FS, parts.packages);
  return pyodide;
}
