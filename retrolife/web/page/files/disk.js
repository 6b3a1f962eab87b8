// One pupil's disk: their files over those that came with the page, kept in step with the storage.
import { fromBase64, say, settings } from "../dom.js";
import { send } from "../machine.js";
import { warn, withdraw } from "../notices.js";
import { sameBytes } from "./storage.js";

/** @import { Shelf } from "./storage.js" */

/** Where a file of the page's is to be found if the pupil has another of that name. */
export const ORIGINALS = "original/";
const PAGE_FILES = new Map(settings.files.map(([path, base64]) => [path, fromBase64(base64)]));

export class Disk {
  /** @type {Map<string, Bytes>} */
  own = new Map();
  /** The paths whose latest change is not in the storage yet. @type {Set<string>} */
  unstored = new Set();
  /** @type {Map<string, number>} */
  #stamps = new Map();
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

  /** All the files, for a machine that has none. */
  async load() {
    await this.#inTurn(() => this.#read());
    this.#inMachine = this.files;
    return [...this.#inMachine];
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
    for (const [path, content] of changes) {
      for (const files of byMachine ? [this.own, this.#inMachine] : [this.own]) {
        if (content) files.set(path, content);
        else files.delete(path);
      }
      this.unstored.add(path);
    }
    this.#updateMachine();
    return this.#inTurn(() => this.#store());
  }

  /** Resolves when the storage has taken or refused every change so far. */
  settled() {
    return this.#work;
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
        const copy = await this.#shelf.store(this.name, [path, content], this.#stamps.get(path), stamp);
        this.#stamps.set(path, stamp);
        if (this.own.get(path) === content) this.unstored.delete(path);
        if (copy) {
          warn("tabs", say("otherTab", { name: path, copy }));
          void this.refresh();
        }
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
    if (paths.length) send({ kind: "files", files: paths.map((path) => [path, now.get(path)]) });
  }
}
