// Pyodide, loaded from bytes in place of addresses.

const OFFICE = "/lib/office.zip";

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

/** @param {Boot} boot */
export async function startPython({ parts, lock, isSealed }) {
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
    jsglobals: isSealed ? {} : globalThis,
    env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1" },
  });
  install(pyodide.FS, parts.packages);
  // Each wait of Python's ends in two callbacks. As tasks they would cost more than the message itself.
  pyodide.pyimport("pyodide.webloop").scheduleCallback = (/** @type {() => void} */ callback, delay = 0) =>
    delay ? setTimeout(callback, delay) : queueMicrotask(callback);
  if (parts.office) {
    pyodide.FS.writeFile(OFFICE, parts.office);
    pyodide.pyimport("sys").path.append(OFFICE);
  }
  return pyodide;
}
