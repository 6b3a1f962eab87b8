// The worker's side of backends/browser/port.py.
import { png } from "./png.js";

/**
 * @param {Pick<Worker, "addEventListener" | "postMessage">} other the page, or a worker of this one's
 */
function portTo(other) {
  /** @type {unknown[]} */
  const queue = [];
  let wake = () => {};
  const take = (/** @type {unknown} */ message) => {
    queue.push(message);
    wake();
  };
  other.addEventListener("message", ({ data }) => take(data));
  // A poll must let messages in, and setTimeout(0) would take 4 ms to do so.
  const { port1: polled, port2: poller } = new MessageChannel();
  polled.onmessage = () => wake();

  /** @param {number | undefined} milliseconds without them, it waits for as long as it takes */
  async function receive(milliseconds) {
    if (!queue.length) {
      let timer;
      await new Promise((resolve) => {
        wake = () => resolve(undefined);
        if (milliseconds === 0) poller.postMessage(null);
        else if (milliseconds) timer = setTimeout(wake, milliseconds);
      });
      clearTimeout(timer);
    }
    return queue.shift();
  }

  return { receive, take, send: (/** @type {object} */ message) => other.postMessage(message) };
}

/** @param {Boot} boot how this worker was started, which is how it starts others */
export function openPort(boot) {
  /**
   * @param {string} entry
   * @param {number} mostMemory
   */
  function startWorker(entry, mostMemory) {
    const worker = new Worker(import.meta.url, { type: "module" });
    const port = portTo(worker);
    worker.onerror = (event) => {
      event.preventDefault(); // or the page would take it for this worker's own
      port.take({ kind: "failed", cause: event.message ?? "Worker" });
    };
    worker.postMessage({ ...boot, entry, mostMemory });
    return { ...port, stop: () => worker.terminate() };
  }

  return { ...portTo(self), png, startWorker };
}
