// The drive: which disk is in the machine, and changing it.
import { Disk } from "./disk.js";
import { byId, download, language, say, settings } from "../dom.js";
import { ask, on, send } from "../machine.js";
import { tell, warn, withdraw, withdrawAll } from "../notices.js";
import { Shelf, sameBytes } from "./storage.js";

const LEAST_ROOM = 2 << 20; // bytes of storage
const LAST_DISK = "retrolife-disk";

/** @type {import("../notices.js").Offer} */
const RESCUE = ["downloadAll", downloadAll];
/** @type {Shelf | undefined} */
let shelf;
export let disk = new Disk("", undefined, RESCUE);
/** Whether the person at the page has said who they are, if only by choosing the common disk. */
export let isSignedIn = false;
let changing = Promise.resolve();

/** @param {string} name */
export const diskTitle = (name) => name || say("commonDisk");

/** The pupils', without the common one. */
export async function diskNames() {
  for (let awaited; awaited !== changing; ) await (awaited = changing); // a change may bring on more
  const stored = (await shelf?.names().catch(() => [])) ?? [];
  const names = [...new Set([disk.name, ...stored])].filter(Boolean);
  return names.sort((one, other) => one.localeCompare(other, language()));
}

/** As with marks, case and ё make no difference to a name. @param {string} name */
const spelling = (name) => name.toLowerCase().replaceAll("ё", "е");

/**
 * @param {string} name
 * @param {string[]} known
 */
export const asKnown = (name, known) => known.find((other) => spelling(other) === spelling(name)) ?? name;

/** A reload keeps its disk. A new tab starts on the common one, so that nobody works on another's unawares. */
export function openDrive() {
  changing = insertFirst();
}

async function insertFirst() {
  let name = "";
  try {
    if (!settings.showsRun) {
      shelf = await Shelf.open();
      name = sessionStorage.getItem(LAST_DISK) ?? "";
    }
  } catch {
    if (!shelf) warn("storage", say("storageRefused"), RESCUE);
  }
  isSignedIn = Boolean(name) || settings.showsRun;
  await insert(name);
  await checkRoom();
}

/**
 * @param {string} name
 * @param {string[]} [start] a command in place of the page's own
 * @param {Change[]} [brought]
 */
async function insert(name, start, brought = []) {
  disk = new Disk(name, shelf, RESCUE);
  /** @type {Change[]} */
  const files = await disk.load().catch(() => {
    warn("storage", say("storageRefused"), RESCUE);
    disk = new Disk(name, undefined, RESCUE);
    return disk.load();
  });
  const { command, given, window } = settings;
  const [pupil, seed] = [isSignedIn ? name : undefined, settings.seed ?? undefined];
  const inserted = ask(
    { kind: "insert", files, given, pupil, brought, command, start, window, language: language(), seed },
    "inserted",
  );
  showDiskName();
  try {
    if (shelf) sessionStorage.setItem(LAST_DISK, name);
    await shelf?.add(name);
  } catch {
    warn("full", say("storageLow"), RESCUE);
  }
  await inserted; // by then the machine has merged what was brought
}

export function showDiskName() {
  byId("disk-name").textContent = diskTitle(disk.name);
}

async function checkRoom() {
  const { quota = Infinity, usage = 0 } = (await navigator.storage?.estimate().catch(() => undefined)) ?? {};
  if (shelf && quota - usage < LEAST_ROOM) warn("room", say("storageLow"), RESCUE);
  else withdraw("room");
}

/**
 * The program is ended first, which rescues unsaved work to the disk that it belongs on.
 * @param {() => Promise<void>} insertNext
 */
function swap(insertNext) {
  byId("machine").ariaBusy = "true";
  changing = changing.then(async () => {
    await ask({ kind: "eject" }, "ejected");
    await disk.settled();
    withdrawAll(["storage", "room", "machine"]); // the others were for this disk's owner
    await insertNext();
    byId("machine").ariaBusy = null;
  });
  return changing;
}

/**
 * @param {string} name
 * @param {string[] | undefined} start
 * @param {(file: Change) => "move" | "copy" | "leave"} fateOf for each file of the disk that is taken out
 */
export async function changeDisk(name, start, fateOf) {
  const wasSignedIn = isSignedIn;
  isSignedIn = true;
  if (name === disk.name) {
    if (!wasSignedIn) send({ kind: "nameless" });
    if (start) send({ kind: "start", command: start });
    return;
  }
  await swap(async () => {
    const [old, taken] = [disk, disk.work.filter((file) => fateOf(file) !== "leave")];
    await insert(name, start, taken);
    await disk.settled();
    const hasArrived = (/** @type {Change} */ [path, content]) =>
      content && sameBytes(content, disk.own.get(path)) && !disk.unstored.has(path);
    await old.discard(taken.filter((file) => fateOf(file) === "move" && hasArrived(file)).map(([path]) => path));
  });
}

export function eraseDisk() {
  return swap(async () => {
    await shelf?.erase(disk.name).catch(() => warn("storage", say("storageRefused")));
    isSignedIn = false;
    await insert("");
  });
}

/**
 * Move a folder of this disk to a pupil's, which is made if there is none.
 * @param {string} folder
 * @param {string} pupil
 */
export function giveAway(folder, pupil) {
  const from = disk;
  const move = async () => {
    if (!shelf) return;
    const [to, files] = [asKnown(pupil, await shelf.names()), from.work.filter(([path]) => path.startsWith(folder))];
    for (const file of files) await shelf.store(to, file, undefined, Math.random());
    await from.change(files.map(([path]) => [path, undefined, 0]));
  };
  changing = changing.then(move).catch(() => warn("full", say("storageLow"), RESCUE));
}

/** @param {boolean} forTeacher */
export async function zipWork(forTeacher) {
  await disk.refresh().catch(() => {}); // what this tab has is still worth taking
  const names = settings.showsRun ? [...disk.files.keys()] : disk.work.map(([path]) => path);
  return ask({ kind: "zip", names, forTeacher }, "zipped");
}

/**
 * @param {string} name
 * @param {Bytes} content
 */
export function downloadZip(name, content) {
  download(`${name.replace(/[\\/:*?"<>|]/g, "_")}.zip`, content);
}

export async function downloadAll() {
  downloadZip(disk.name || "retrolife", (await zipWork(false)).content);
}

on("changed", ({ files }) => {
  disk.change(files, true).then(checkRoom);
  const [name, content] = files[0];
  if (content && files.length === 1 && /\.png$/i.test(name)) {
    tell(say("pictureSaved", { name }), ["download", () => downloadFile(name)]);
  }
});

/** @param {string} path */
export function downloadFile(path) {
  const content = disk.files.get(path);
  if (content) download(path.slice(path.lastIndexOf("/") + 1), content);
}

addEventListener("focus", () => changing.then(() => disk.refresh()).catch(() => {}));
