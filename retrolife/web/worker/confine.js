// What keeps a pupil's program in its worker. Besides this, the page's policy lets no worker use the network or
// evaluate a string, and each has an origin of its own, with no storage.

const TICK = 4; // ms
// One a tick, in turn: SIGVTALRM for cli/browser/child.py, and SIGPROF for child/loop_watchdog.py.
const SIGNALS = [26, 27, 27, 27, 27, 27];

// The language's own objects, and what Pyodide needs while it runs.
const KEPT = new RegExp(
  "^(Object|Function|Array|Number|BigInt|String|Boolean|Symbol|Promise|Proxy|Reflect|RegExp|Date|Math|JSON|Intl|" +
    "(Weak)?(Map|Set)|WeakRef|FinalizationRegistry|Iterator|\\w*Error|(Big)?(Int|Uint|Float)\\d+(Clamped)?Array|" +
    "ArrayBuffer|DataView|WebAssembly|Text(En|De)coder|MessageChannel|is(NaN|Finite)|parse(Int|Float)|" +
    "(set|clear)Timeout|queueMicrotask|performance|crypto|globalThis|constructor)$",
);

/**
 * Whatever else a browser gives a worker goes, so a new way out needs no new line here.
 * @param {any} pyodide
 */
export function seal(pyodide) {
  const nowhere = { write: (/** @type {Bytes} */ bytes) => bytes.length };
  pyodide.setStdout(nowhere);
  pyodide.setStderr(nowhere);
  for (let owner = globalThis; owner !== Object.prototype; owner = Object.getPrototypeOf(owner)) {
    if (Object.hasOwn(owner, "dispatchEvent")) continue; // every event target shares it
    for (const name of Object.getOwnPropertyNames(owner)) if (!KEPT.test(name)) Reflect.deleteProperty(owner, name);
  }
  Object.assign(globalThis, { console: new Proxy({}, { get: () => () => {} }) });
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

/**
 * Files lie outside Python's memory. Each counts at its present size until it is deleted.
 * @param {any} pyodide
 * @param {Most} most
 */
function limitFiles({ FS, ERRNO_CODES }, most) {
  let used = 0;
  const { write, doTruncate, destroyNode } = FS;
  const resize = (/** @type {{ mode: number, usedBytes: number }} */ node, /** @type {number} */ size) => {
    if (!FS.isFile(node.mode)) return;
    if (size > most.file || used + size - node.usedBytes > most.files) throw new FS.ErrnoError(ERRNO_CODES.EFBIG);
    used += size - node.usedBytes;
  };
  FS.write = (/** @type {any[]} */ ...given) => {
    const [stream, , , length, position = stream.isAppend ? stream.node.usedBytes : stream.position] = given;
    resize(stream.node, Math.max(stream.node.usedBytes, position + length));
    return write(...given);
  };
  FS.doTruncate = (/** @type {any[]} */ ...given) => {
    resize(given[1], given[2]);
    return doTruncate(...given);
  };
  FS.destroyNode = (/** @type {any} */ node) => {
    if (!FS.streams.some((/** @type {any} */ stream) => stream?.node === node)) resize(node, 0);
    return destroyNode(node);
  };
}

/** Python asks this, very often, for the number of a signal. */
function ticker() {
  let [due, ticks] = [0, 0];
  function signal() {
    if (performance.now() < due) return 0;
    due = performance.now() + TICK;
    return SIGNALS[ticks++ % SIGNALS.length];
  }
  return Object.defineProperty({}, 0, { get: signal, set() {} });
}

/**
 * @param {any} pyodide
 * @param {Most} most
 */
export function confine(pyodide, most) {
  pyodide.setInterruptBuffer(ticker());
  limitMemory(most.memory);
  limitFiles(pyodide, most);
}
