// One pupil's disk: their files over those that came with the page, kept in step with the storage.
import { fromBase64, say, settings } from "../dom.js";
import { send } from "../machine.js";
import { warn, withdraw } from "../notices.js";
import { sameBytes } from "./storage.js";

/** @import { Shelf } from "./storage.js" */

/** The folder of marks and drafts. */
export const HIDDEN = ".retrolife/";
/** Where a file of the page's is to be found if the pupil has another of that name. */
const ORIGINALS = "original/";
const PAGE_FILES = new Map(settings.files.map(([path, base64]) => [path, fromBase64(base64)]));

export class Disk {
  /** @type {Map<string, Bytes>} */
  own = new Map();
  /** The paths whose latest change is not in the storage yet. @type {Set<string>} */
  unstored = new Set();
  /** @type {Map<string, number>} */
  #stamps = new Map();
  /** When each was written, in seconds. @type {Map<string, number>} */
  #times = new Map();
  /** What the machine has. @type {Map<string, Bytes>} */
  #inMachine = new Map();
  #work = Promise.resolve();
  #shelf;
  #rescue;

  /**
   * @param {string} name empty for the common disk
   * @param {Shelf | undefined} shelf without one, the disk lasts while the page is open
   * @param {import("../notices.js").Offer} rescue what to offer when a file cannot be stored
   */
  constructor(name, shelf, rescue) {
    this.name = name;
    this.#shelf = shelf;
    this.#rescue = rescue;
  }

  get files() {
    const files = new Map(PAGE_FILES);
    for (const [path, content] of PAGE_FILES) {
      if (!sameBytes(content, this.own.get(path) ?? content)) files.set(ORIGINALS + path, content);
    }
    return new Map([...files, ...this.own]);
  }

  /** The pupil's own files, less any that is just as the page brought it. */
  get work() {
    const isGiven = (/** @type {string} */ path, /** @type {Bytes} */ content) =>
      sameBytes(content, PAGE_FILES.get(path.startsWith(ORIGINALS) ? path.slice(ORIGINALS.length) : path));
    return [...this.own].filter((file) => !isGiven(...file)).map(([path, content]) => this.#dated(path, content));
  }

  /** All the files, for a machine that has none. */
  async load() {
    await this.#inTurn(() => this.#read());
    this.#inMachine = this.files;
    return [...this.#inMachine].map(([path, content]) => this.#dated(path, content));
  }

  /** Take in what other tabs have stored. */
  async refresh() {
    await this.#inTurn(() => this.#read());
    this.#updateMachine();
  }

  /**
   * @param {Change[]} changes
   * @param {boolean} byMachine
   */
  change(changes, byMachine = false) {
    for (const [path, content, modified] of changes) {
      for (const files of byMachine ? [this.own, this.#inMachine] : [this.own]) {
        if (content) files.set(path, content);
        else files.delete(path);
      }
      this.#times.set(path, modified);
      this.unstored.add(path);
    }
    this.#updateMachine();
    return this.#inTurn(() => this.#store());
  }

  /**
   * Delete files of a disk that is no longer in the machine.
   * @param {string[]} paths
   */
  discard(paths) {
    for (const path of paths) {
      this.own.delete(path);
      this.unstored.add(path);
    }
    return this.#inTurn(() => this.#store());
  }

  /** Resolves when the storage has taken or refused every change so far. */
  settled() {
    return this.#work;
  }

  /**
   * @param {string} path
   * @param {Bytes | undefined} content
   * @returns {Change}
   */
  #dated(path, content) {
    return [path, content, this.#times.get(path) ?? 0];
  }

  /** @param {() => Promise<void>} job */
  #inTurn(job) {
    const done = this.#work.then(job);
    this.#work = done.catch(() => {});
    return done;
  }

  async #read() {
    if (!this.#shelf) return;
    const stored = new Map((await this.#shelf.files(this.name)).map((file) => [file.path, file]));
    for (const path of new Set([...stored.keys(), ...this.#stamps.keys()])) {
      const file = stored.get(path);
      if (this.unstored.has(path) || file?.stamp === this.#stamps.get(path)) continue;
      if (file) {
        this.own.set(path, file.content);
        this.#stamps.set(path, file.stamp);
        this.#times.set(path, file.modified ?? 0);
      } else {
        this.own.delete(path);
        this.#stamps.delete(path);
      }
    }
  }

  /** Files that were refused before are tried again. */
  async #store() {
    if (!this.#shelf) return;
    const refused = [];
    for (const path of [...this.unstored]) {
      const [content, stamp] = [this.own.get(path), Math.random()];
      try {
        const copy = await this.#shelf.store(this.name, this.#dated(path, content), this.#stamps.get(path), stamp);
        this.#stamps.set(path, stamp);
        if (this.own.get(path) === content) this.unstored.delete(path);
        if (copy) void this.refresh();
        if (copy && !path.startsWith(HIDDEN)) warn("tabs", say("otherTab", { name: path, copy }));
      } catch {
        refused.push(path);
      }
    }
    if (refused.length) warn("full", say("storageFailed", { name: refused[0] }), this.#rescue);
    else withdraw("full");
  }

  #updateMachine() {
    const [before, now] = [this.#inMachine, this.files];
    const paths = [...new Set([...before.keys(), ...now.keys()])].filter((path) => before.get(path) !== now.get(path));
    this.#inMachine = now;
    if (paths.length) send({ kind: "files", files: paths.map((path) => this.#dated(path, now.get(path))) });
  }
}
