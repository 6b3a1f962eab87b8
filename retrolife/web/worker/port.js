// The worker's side of backends/browser/port.py.
import { png } from "./png.js";

const MOST_AT_ONCE = 4; // programs, each of which may fill its memory

/** About how many bytes it holds. @param {Letter} message */
const weightOf = ({ line, content }) => 1000 + (line?.byteLength || 0) + (content?.byteLength || 0);

/** @typedef {{ kind: string, cause?: string, line?: Bytes, content?: Bytes }} Letter */

/**
 * @param {Pick<Worker, "addEventListener" | "postMessage"> & { terminate?(): void }} other the page, or a worker
 * @param {number} mostUnread bytes; a worker that is further ahead than that is ended
 */
function portTo(other, mostUnread = Infinity) {
  /** @type {Letter[]} */
  const queue = [];
  let [wake, unread] = [() => {}, 0];
  const take = (/** @type {Letter} */ message) => {
    queue.push(message);
    unread += weightOf(message);
    wake();
  };
  other.addEventListener("message", ({ data }) => {
    if (typeof data?.kind === "string" && unread + weightOf(data) < mostUnread) return take(data);
    other.terminate?.();
    take({ kind: "failed", cause: "a flood of messages" });
  });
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
    const message = queue.shift();
    if (message) unread -= weightOf(message);
    return message;
  }

  const post = other.postMessage.bind(other); // a sealed worker loses its own
  return { receive, take, send: (/** @type {object} */ message) => post(message) };
}

/**
 * @param {{ callPromising(): Promise<void>, destroy(): void }} work a Python function
 * @returns {(milliseconds: number) => Promise<boolean>} whether all the calls have ended in that time
 */
function inTurns(work) {
  const length = Math.min(Math.max(navigator.hardwareConcurrency, 2), MOST_AT_ONCE);
  const calls = Promise.all(Array.from({ length }, () => work.callPromising()));
  const ended = calls.then(() => work.destroy()).then(() => true);
  return (milliseconds) => Promise.race([ended, new Promise((resolve) => setTimeout(resolve, milliseconds, false))]);
}

/** @param {Boot} boot how this worker was started, which is how it starts others */
export function openPort(boot) {
  /**
   * @param {string} entry
   * @param {Most} most
   * @param {boolean} isSealed
   */
  function startWorker(entry, most, isSealed) {
    const worker = new Worker(import.meta.url, { type: "module" });
    const port = portTo(worker, most.files);
    worker.onerror = (event) => {
      event.preventDefault(); // or the page would take it for this worker's own
      port.take({ kind: "failed", cause: event.message ?? "Worker" });
    };
    worker.postMessage({ ...boot, parts: { ...boot.parts, office: undefined }, entry, most, isSealed });
    return { ...port, stop: () => worker.terminate() };
  }

  const { send, receive } = portTo(self);
  return boot.most ? { send, receive } : { send, receive, png, startWorker, inTurns };
}
