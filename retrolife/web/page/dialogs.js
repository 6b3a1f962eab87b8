// The page's dialogs: disks, files, handing in, and about.
import { byId, element, language, say } from "./dom.js";
import { changeDisk, disk, diskNames, diskTitle, downloadAll, downloadFile, eraseDisk, handIn } from "./files/drive.js";
import { focusScreen } from "./screen/keyboard.js";
import { send } from "./machine.js";
import { shown } from "./screen/monitor.js";
import { bringIn } from "./files/uploads.js";

const NOT_OPENED = /\.(png|gif|zip|pas|html|csv|json)$/i;

/** @param {string} name */
const dialog = (name) => byId(`${name}-dialog`, HTMLDialogElement);

/** @param {string} id */
const typedName = (id) => byId(id, HTMLInputElement).value.normalize().trim().replace(/\s+/g, " ");

/** As with marks, case and ё make no difference to a name. @param {string} name */
const spelling = (name) => name.toLowerCase().replaceAll("ё", "е");

/** @param {string} name */
function chooseDisk(name) {
  dialog("disks").close();
  return changeDisk(name);
}

export async function showDisks() {
  const buttons = (await diskNames()).map((name) =>
    element("button", { ariaCurrent: String(name === disk.name), onclick: () => chooseDisk(name) }, diskTitle(name)),
  );
  byId("disk-list").replaceChildren(...buttons);
  byId("new-disk", HTMLInputElement).value = "";
  dialog("disks").showModal();
  buttons.find((button) => button.ariaCurrent === "true")?.focus();
}

/** @param {[string, Bytes]} file */
function fileRow([path, { length }]) {
  const open = () => {
    dialog("files").close();
    send({ kind: "open", name: path });
  };
  const remove = () => confirm(say("deleteSure", { name: path })) && disk.change([[path, undefined]]).then(listFiles);
  const size = length < 10_000 ? say("bytes", { size: length }) : say("kilobytes", { size: length >> 10 });
  return element(
    "li",
    {},
    element("span", { className: "name" }, path),
    element("span", { className: "size" }, size),
    element("button", { onclick: open, disabled: NOT_OPENED.test(path) }, say("open")),
    element("button", { onclick: () => downloadFile(path) }, say("download")),
    element("button", { onclick: remove, disabled: !disk.own.has(path) }, say("delete")),
  );
}

function listFiles() {
  const files = [...disk.files].filter(([path]) => !path.startsWith(".retrolife/"));
  files.sort(([one], [other]) => one.localeCompare(other, language(), { numeric: true }));
  byId("file-list").replaceChildren(...files.map(fileRow));
  byId("no-files").hidden = files.length > 0;
}

for (const each of document.querySelectorAll("dialog")) {
  each.addEventListener("close", focusScreen);
  each.addEventListener("click", ({ target }) => target instanceof Element && target.matches(".shut") && each.close());
}

byId("disks-button").onclick = showDisks;
byId("disks-form").onsubmit = async (event) => {
  event.preventDefault();
  const name = typedName("new-disk");
  await chooseDisk((await diskNames()).find((known) => spelling(known) === spelling(name)) ?? name);
};

byId("files-button").onclick = () => {
  listFiles();
  dialog("files").showModal();
};
addEventListener("uploaded", listFiles);
byId("add-files").onclick = () => byId("chosen-files").click();
byId("chosen-files").onchange = async () => {
  const input = byId("chosen-files", HTMLInputElement);
  await bringIn([...(input.files ?? [])].map((file) => [file.name, file]));
  input.value = "";
  listFiles();
};
byId("download-all").onclick = downloadAll;
byId("erase").onclick = () => {
  if (!confirm(say("eraseSure", { name: diskTitle(disk.name) }))) return;
  dialog("files").close();
  void eraseDisk();
};

byId("hand-in-button").onclick = () => {
  byId("pupil", HTMLInputElement).value = disk.name;
  byId("hand-in-unsaved").hidden = !shown?.unsaved;
  dialog("hand-in").showModal();
};
byId("hand-in-form").onsubmit = (event) => {
  event.preventDefault();
  dialog("hand-in").close();
  void handIn(typedName("pupil"));
};

byId("about-button").onclick = () => dialog("about").showModal();
