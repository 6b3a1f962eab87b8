// Unpacks the parts that the page carries, and starts Python workers from them.
import { byId, fromBase64, settings } from "./dom.js";

/** @param {string} name */
async function unpack(name) {
  const holder = byId(`part-${name}`);
  const packed = new Response(fromBase64(holder.textContent)).body;
  holder.remove();
  return new Uint8Array(await new Response(packed?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
}

/** @type {Promise<(entry: string) => Worker> | undefined} */
let starter;

/** @param {string} entry the Python module whose `main` it calls */
export async function startWorker(entry) {
  return (await (starter ??= unpackRuntime()))(entry);
}

async function unpackRuntime() {
  const names = ["worker", "wasm", "library", "packages", "loader", "glue", "office"];
  const [worker, wasm, library, packages, loader, glue, office] = await Promise.all(names.map(unpack));
  // On file:// only a data: address starts a module worker. Its origin is its own, so it cannot reach the disks.
  const address = `data:text/javascript,${encodeURIComponent(new TextDecoder().decode(worker))}`;

  return (/** @type {string} */ entry) => {
    const started = new Worker(address, { type: "module" });
    /** @type {Boot} */
    const boot = { entry, lock: settings.lock, parts: { wasm, library, packages, loader, glue, office } };
    started.postMessage(boot);
    return started;
  };
}
