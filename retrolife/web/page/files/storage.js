// The disks' files in IndexedDB. Every write gets a new stamp, by which a tab can tell another tab's changes.

/** @typedef {{ disk: string, path: string, content: Bytes, stamp: number, modified?: number }} StoredFile */

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function answerTo(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** @param {string} disk */
const wholeDisk = (disk) => IDBKeyRange.bound([disk], [disk, []]);

/**
 * `life.py` becomes `life (2).py`.
 * @param {string} path
 * @param {number} number
 */
const numbered = (path, number) => path.replace(/(\.[^./]*)?$/, ` (${number})$1`);

/**
 * @param {Bytes} one
 * @param {Bytes | undefined} other
 */
export function sameBytes(one, other) {
  return one.length === other?.length && one.every((byte, place) => byte === other[place]);
}

export class Shelf {
  #database;

  /** @param {IDBDatabase} database */
  constructor(database) {
    this.#database = database;
  }

  /** Rejects if the browser refuses storage. */
  static async open() {
    const request = indexedDB.open("retrolife", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("files", { keyPath: ["disk", "path"] });
      request.result.createObjectStore("disks");
    };
    return new Shelf(await answerTo(request));
  }

  /** @returns {Promise<string[]>} */
  names() {
    return answerTo(this.#database.transaction("disks").objectStore("disks").getAll());
  }

  /**
   * @param {string} disk
   * @returns {Promise<StoredFile[]>}
   */
  files(disk) {
    return answerTo(this.#database.transaction("files").objectStore("files").getAll(wholeDisk(disk)));
  }

  /** @param {string} disk */
  add(disk) {
    return this.#change(async (_, disks) => disks.put(disk, disk));
  }

  /** @param {string} disk */
  erase(disk) {
    return this.#change(async (files, disks) => [files.delete(wholeDisk(disk)), disks.delete(disk)]);
  }

  /**
   * Store a file or delete it. A version that this tab has not seen is kept under another name, which is given.
   * @param {string} disk
   * @param {Change} change
   * @param {number | undefined} seen the stamp that this tab knows
   * @param {number} stamp
   */
  store(disk, [path, content, modified], seen, stamp) {
    return this.#change(async (files, disks) => {
      /** @type {StoredFile | undefined} */
      const stored = await answerTo(files.get([disk, path]));
      let copy;
      if (stored && stored.stamp !== seen && !sameBytes(stored.content, content)) {
        let number = 2;
        while (await answerTo(files.count([disk, numbered(path, number)]))) number++;
        copy = numbered(path, number);
        files.put({ ...stored, path: copy });
      }
      if (content) files.put({ disk, path, content, stamp, modified });
      else files.delete([disk, path]);
      disks.put(disk, disk);
      return copy;
    });
  }

  /**
   * One transaction. A full storage shows only when it is committed.
   * @template T
   * @param {(files: IDBObjectStore, disks: IDBObjectStore) => Promise<T>} work
   */
  async #change(work) {
    const transaction = this.#database.transaction(["files", "disks"], "readwrite", { durability: "strict" });
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const done = work(transaction.objectStore("files"), transaction.objectStore("disks"));
    return (await Promise.all([done, committed]))[0];
  }
}
