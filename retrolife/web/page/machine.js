// The page's end of the line to the DOS machine.
import { startWorker } from "./workers.js";

const heard = new EventTarget();
const { promise: machineWorker, resolve: workerStarted } = /** @type {PromiseWithResolvers<Worker>} */ (
  Promise.withResolvers()
);

export async function startMachine() {
  const worker = await startWorker("retrolife.cli.browser.host");
  const hear = (/** @type {FromMachine} */ data) => heard.dispatchEvent(new MessageEvent(data.kind, { data }));
  worker.onmessage = ({ data }) => hear(data);
  worker.onerror = ({ message }) => hear({ kind: "failed", cause: message ?? "Worker" });
  workerStarted(worker);
}

/** @param {ToMachine} message */
export function send(message) {
  machineWorker.then((worker) => worker.postMessage(message));
}

/**
 * @template {FromMachine["kind"]} Kind
 * @param {Kind} kind
 * @param {(message: Extract<FromMachine, { kind: Kind }>) => void} listener
 * @param {AddEventListenerOptions} [options]
 */
export function on(kind, listener, options) {
  heard.addEventListener(kind, (event) => listener(/** @type {MessageEvent} */ (event).data), options);
}

/**
 * @template {FromMachine["kind"]} Kind
 * @param {ToMachine} message
 * @param {Kind} kind of the answer
 * @returns {Promise<Extract<FromMachine, { kind: Kind }>>}
 */
export function ask(message, kind) {
  send(message);
  return new Promise((resolve) => on(kind, resolve, { once: true }));
}
