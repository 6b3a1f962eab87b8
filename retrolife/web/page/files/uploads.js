// Files that are dropped on the page or chosen in it.
import { offerClass, takeClass } from "../desk/desk.js";
import { byId, dialog, say } from "../dom.js";
import { bringWorkIn } from "../handing.js";
import { ask, send } from "../machine.js";
import { tell, warn } from "../notices.js";
import { disk } from "./drive.js";
import { droppedFiles, readUploads } from "./dropped.js";
import { sameBytes } from "./storage.js";

const MOST = { files: 1000, megabytes: 64 };
const MAY_HOLD_WORK = /\.(zip|rar|7z|json)$/i;

/** @import { Read, Upload } from "./dropped.js" */

/**
 * A name that neither a file nor a folder has.
 * @param {string} path
 * @param {string[]} taken
 * @returns {string}
 */
function withoutClash(path, taken) {
  const clashes = taken.some((other) => other.startsWith(`${path}/`) || path.startsWith(`${other}/`));
  return clashes ? withoutClash(`_${path}`, taken) : path;
}

/** @param {string} path */
export function openFile(path) {
  if (/\.zip$/i.test(path)) void bringWorkIn([[path, disk.files.get(path), 0]]);
  else send({ kind: "open", name: path });
}

/**
 * A class's work goes to the teacher's desk, and never to the disk.
 * @param {AsyncIterable<Upload> | Upload[]} uploads
 */
export async function bringIn(uploads) {
  const files = await readUploads(uploads).catch((words) => warn("upload", words));
  if (!files?.length) return;
  if (files.length === 1 && !MAY_HOLD_WORK.test(files[0][0])) return keep(files, false);
  const { isWork, isClass, pupils } = await ask({ kind: "inspect", files }, "inspected");
  if (!pupils) return keep(files, isWork);
  offerClass(files, pupils, isClass, () => keep(files, isWork));
}

/**
 * A pupil's work from another computer is merged with the disk. Any other file is simply put on it.
 * @param {Read[]} read
 * @param {boolean} isWork
 */
async function keep(read, isWork) {
  const files = read.filter(([path]) => !path.endsWith("/"));
  const size = files.reduce((sum, [, { length }]) => sum + length, 0);
  if (size > MOST.megabytes << 20 || files.length > MOST.files) return warn("upload", say("tooMuch", MOST));
  await (isWork ? bringWorkIn(files) : putOnDisk(files));
  dispatchEvent(new Event("uploaded"));
}

/**
 * A file that is replaced stays as NAME.BAK, as after any save.
 * @param {Read[]} files
 */
async function putOnDisk(files) {
  /** @type {Change[]} */
  const changes = [];
  const [taken, now] = [[...disk.files.keys()], Date.now() / 1000];
  for (const [given, content] of files) {
    const path = withoutClash(given, taken);
    const old = disk.own.get(path);
    if (old && !sameBytes(old, content)) changes.push([`${path}.BAK`, old, now]);
    changes.push([path, content, now]);
  }
  await disk.change(changes);
  if (files.length !== 1) return tell(say("addedMany", { count: files.length }));
  const name = withoutClash(files[0][0], taken);
  tell(say("addedOne", { name }), ["open", () => openFile(name)]);
}

/** @param {DragEvent} event */
const carriesFiles = (event) => event.dataTransfer?.types.includes("Files");

addEventListener("dragover", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  byId("drop").hidden = false;
});
addEventListener("dragleave", ({ relatedTarget }) => (byId("drop").hidden ||= !relatedTarget));
addEventListener("drop", (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  byId("drop").hidden = true;
  void (dialog("desk").open ? takeClass : bringIn)(droppedFiles([...(event.dataTransfer?.items ?? [])]));
});
