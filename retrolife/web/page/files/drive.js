// The drive: which disk is in the machine, changing it, and taking its files away as a zip.
import { Disk, ORIGINALS } from "./disk.js";
import { byId, download, language, say, settings } from "../dom.js";
import { ask, on, send } from "../machine.js";
import { tell, warn, withdraw } from "../notices.js";
import { Shelf } from "./storage.js";

const LEAST_ROOM = 2 << 20; // bytes of storage
const LAST_DISK = "retrolife-disk";

/** @type {import("../notices.js").Offer} */
const RESCUE = ["downloadAll", downloadAll];
/** @type {Shelf | undefined} */
let shelf;
export let disk = new Disk("", undefined, RESCUE);
let changing = Promise.resolve();

/** @param {string} name */
export const diskTitle = (name) => name || say("commonDisk");

export async function diskNames() {
  const stored = (await shelf?.names().catch(() => [])) ?? [];
  return [...new Set(["", disk.name, ...stored])].sort((one, other) => one.localeCompare(other, language()));
}

/** A reload keeps its disk. A new tab starts on the common one, so that nobody works on another's unawares. */
export async function openDrive() {
  let name = "";
  try {
    if (!settings.showsRun) {
      shelf = await Shelf.open();
      name = sessionStorage.getItem(LAST_DISK) ?? "";
    }
  } catch {
    if (!shelf) warn("storage", say("storageRefused"), RESCUE);
  }
  await insert(name);
  await checkRoom();
  return diskNames();
}

/** @param {string} name */
async function insert(name) {
  disk = new Disk(name, shelf, RESCUE);
  /** @type {Change[]} */
  const files = await disk.load().catch(() => {
    warn("storage", say("storageRefused"), RESCUE);
    disk = new Disk(name, undefined, RESCUE);
    return disk.load();
  });
  const { command, window, seed } = settings;
  send({ kind: "insert", files, command, window, language: language(), seed: seed ?? undefined });
  showDiskName();
  try {
    if (shelf) sessionStorage.setItem(LAST_DISK, name);
    await shelf?.add(name);
  } catch {
    warn("full", say("storageLow"), RESCUE);
  }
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
 * @param {() => Promise<string>} choose gives the next disk's name
 */
function swap(choose) {
  byId("machine").ariaBusy = "true";
  changing = changing.then(async () => {
    await ask({ kind: "eject" }, "ejected");
    await disk.settled();
    await insert(await choose());
    byId("machine").ariaBusy = null;
  });
  return changing;
}

/** @param {string} name */
export async function changeDisk(name) {
  await disk.settled();
  if (name === disk.name || (disk.unstored.size && !confirm(say("leaveUnstored")))) return;
  await swap(async () => name);
}

export function eraseDisk() {
  return swap(async () => {
    withdraw("rescue");
    withdraw("full");
    await shelf?.erase(disk.name).catch(() => warn("storage", say("storageRefused")));
    return "";
  });
}

/**
 * @param {string} name
 * @param {(path: string) => boolean} wanted
 */
async function downloadZip(name, wanted) {
  await disk.refresh().catch(() => {}); // what this tab has is still worth taking
  const { content } = await ask({ kind: "zip", names: [...disk.files.keys()].filter(wanted) }, "zipped");
  download(`${name.replace(/[\\/:*?"<>|]/g, "_")}.zip`, content);
}

export function downloadAll() {
  return downloadZip(disk.name || "retrolife", () => true);
}

/** @param {string} pupil */
export function handIn(pupil) {
  return downloadZip(pupil, (path) => !path.endsWith(".BAK") && (disk.own.has(path) || !path.startsWith(ORIGINALS)));
}

on("changed", ({ files }) => {
  disk.change(files, true).then(checkRoom);
  for (const [name, content] of files) {
    if (content && /\.png$/i.test(name)) tell(say("pictureSaved", { name }), ["download", () => downloadFile(name)]);
  }
});

/** @param {string} path */
export function downloadFile(path) {
  const content = disk.files.get(path);
  if (content) download(path.slice(path.lastIndexOf("/") + 1), content);
}

addEventListener("focus", () => changing.then(() => disk.refresh()).catch(() => {}));
