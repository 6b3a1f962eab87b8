// Files that are dropped on the page or chosen in it.
import { byId, say } from "../dom.js";
import { bringWorkIn } from "../handing.js";
import { ask, send } from "../machine.js";
import { tell, warn } from "../notices.js";
import { disk } from "./drive.js";
import { droppedFiles } from "./dropped.js";
import { sameBytes } from "./storage.js";

const MOST = { files: 1000, megabytes: 64 };

/** @import { Upload } from "./dropped.js" */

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
 * A pupil's work from another computer is merged with the disk. Any other file is simply put on it.
 * @param {AsyncIterable<Upload> | Upload[]} uploads
 */
export async function bringIn(uploads) {
  /** @type {[path: string, content: Bytes, modified: number][]} */
  const files = [];
  let size = 0;
  try {
    for await (const [path, file] of uploads) {
      size += file.size;
      if (size > MOST.megabytes << 20 || files.length >= MOST.files) return warn("upload", say("tooMuch", MOST));
      files.push([path, new Uint8Array(await file.arrayBuffer()), file.lastModified / 1000]);
    }
  } catch (error) {
    return warn("upload", say("unreadable", { cause: error instanceof Error ? error.message : String(error) }));
  }
  const mayBeWork = files.some(([path]) => /\.(zip|json)$/i.test(path));
  if (mayBeWork && (await ask({ kind: "inspect", files }, "inspected")).isWork) return bringWorkIn(files);
  await putOnDisk(files);
}

/**
 * A file that is replaced stays as NAME.BAK, as after any save.
 * @param {[path: string, content: Bytes, modified: number][]} files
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
addEventListener("drop", async (event) => {
  if (!carriesFiles(event)) return;
  event.preventDefault();
  byId("drop").hidden = true;
  await bringIn(droppedFiles([...(event.dataTransfer?.items ?? [])]));
  dispatchEvent(new Event("uploaded"));
});
