// Files that are dropped on the page or chosen in it.
import { byId, say } from "../dom.js";
import { send } from "../machine.js";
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

/**
 * A file that is replaced stays as NAME.BAK, as after any save.
 * @param {AsyncIterable<Upload> | Upload[]} uploads
 */
export async function bringIn(uploads) {
  /** @type {Change[]} */
  const changes = [];
  const [names, taken] = [/** @type {string[]} */ ([]), [...disk.files.keys()]];
  let size = 0;
  try {
    for await (const [given, file] of uploads) {
      size += file.size;
      if (size > MOST.megabytes << 20 || names.length >= MOST.files) return warn("upload", say("tooMuch", MOST));
      const [path, content] = [withoutClash(given, taken), new Uint8Array(await file.arrayBuffer())];
      const old = disk.own.get(path);
      if (old && !sameBytes(old, content)) changes.push([`${path}.BAK`, old]);
      changes.push([path, content]);
      names.push(path);
    }
  } catch (error) {
    return warn("upload", say("unreadable", { cause: error instanceof Error ? error.message : String(error) }));
  }
  await disk.change(changes);
  const [name] = names;
  if (names.length === 1) tell(say("addedOne", { name }), ["open", () => send({ kind: "open", name })]);
  else tell(say("addedMany", { count: names.length }));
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
