// The page's dialogs for files and about, and what all its dialogs share.
import { byId, dialog, element, language, say } from "./dom.js";
import { HIDDEN } from "./files/disk.js";
import { disk, diskTitle, downloadAll, downloadFile, eraseDisk } from "./files/drive.js";
import { chosenFiles } from "./files/dropped.js";
import { focusScreen } from "./screen/keyboard.js";
import { bringIn, openFile } from "./files/uploads.js";

const NOT_OPENED = /\.(png|gif|html|csv|json)$/i;

/** @param {[string, Bytes]} file */
function fileRow([path, { length }]) {
  const open = () => {
    dialog("files").close();
    openFile(path);
  };
  const remove = () =>
    confirm(say("deleteSure", { name: path })) && disk.change([[path, undefined, 0]]).then(listFiles);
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
  const files = [...disk.files].filter(([path]) => !path.startsWith(HIDDEN));
  files.sort(([one], [other]) => one.localeCompare(other, language(), { numeric: true }));
  byId("file-list").replaceChildren(...files.map(fileRow));
  byId("no-files").hidden = files.length > 0;
}

for (const each of document.querySelectorAll("dialog")) {
  each.addEventListener("close", focusScreen);
  each.querySelector(":scope > .shut")?.addEventListener("click", () => each.requestClose());
}

byId("files-button").onclick = () => {
  listFiles();
  dialog("files").showModal();
};
addEventListener("uploaded", listFiles);
byId("add-files").onclick = () => byId("chosen-files").click();
byId("chosen-files").onchange = () => bringIn(chosenFiles(byId("chosen-files", HTMLInputElement)));
byId("download-all").onclick = downloadAll;
byId("erase").onclick = () => {
  if (!confirm(say("eraseSure", { name: diskTitle(disk.name) }))) return;
  dialog("files").close();
  void eraseDisk();
};

byId("about-button").onclick = () => dialog("about").showModal();
