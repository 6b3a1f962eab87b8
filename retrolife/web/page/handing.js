// Handing work in to the teacher, and bringing it back from another computer.
import { answerOf, byId, dialog, say, typedName } from "./dom.js";
import { disk, downloadZip, isSignedIn, zipWork } from "./files/drive.js";
import { on, send } from "./machine.js";
import { offer, tell, warn } from "./notices.js";
import { listed, signIn } from "./pupil.js";
import { shown } from "./screen/monitor.js";

byId("hand-in-button").onclick = async () => {
  if (!isSignedIn && !(await signIn())) return;
  const { files, marks } = await zipWork(true);
  Object.assign(byId("pupil"), { value: disk.name, disabled: Boolean(disk.name) });
  const isEmpty = !files.length && !marks;
  byId("hand-in-contents").textContent = say("handInContents", { names: listed(files) || "—", marks });
  byId("hand-in-contents").hidden = isEmpty;
  byId("hand-in-empty").hidden = !isEmpty;
  byId("hand-in-unsaved").hidden = !shown?.unsaved;
  if (!(await answerOf("hand-in"))) return;
  downloadZip(typedName("pupil"), (await zipWork(true)).content); // a check may have ended meanwhile
};

byId("hand-in-form").onsubmit = (event) => {
  event.preventDefault();
  dialog("hand-in").close("download");
};

/** @param {Change[]} files a pupil's zip, or what was in it */
export async function bringWorkIn(files) {
  const [path] = files[0];
  const owner = files.length === 1 ? path.match(/([^/]+?)( ?\(\d+\))?\.zip$/i)?.[1] : path.match(/^([^/]+)\//)?.[1];
  if (isSignedIn || (await signIn(undefined, /^(retrolife|marks)$/.test(owner ?? "") ? "" : owner))) {
    send({ kind: "bring", files });
  }
}

on("brought", ({ files, marks, kept, outdated }) => {
  const lines = [files || marks ? say("brought", { files, marks }) : say("nothingNew")];
  for (const [name, keptAs] of kept) lines.push(say("replaced", { name, keptAs }));
  if (outdated.length) lines.push(say("outdated", { names: listed(outdated) }));
  if (kept.length) offer("brought", lines.join("\n"), ["openKept", () => send({ kind: "open", name: kept[0][1] })]);
  else tell(lines.join("\n"));
  dispatchEvent(new Event("uploaded"));
});

on("notBrought", ({ cause }) => warn("upload", say("notBrought", { cause })));
