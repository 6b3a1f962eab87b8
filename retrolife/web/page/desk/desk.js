// The teacher's desk: the window in which a class is graded. The class is only ever in memory, here and in the
// desk's worker, and closing the window drops both.
import { byId, dialog, download, language, say } from "../dom.js";
import { chosenFiles, readUploads } from "../files/dropped.js";
import { on } from "../machine.js";
import { startWorker } from "../workers.js";
import { attach, chosenOptions, connectOptions, forgetOptions, showUsualScale } from "./options.js";
import { showGrades } from "./table.js";

const CLASS_LIST = /^[^/]+\.(xlsx|csv|txt)$/i;
const MOST_NAMED = 12;

/**
 * @import { Read, Upload } from "../files/dropped.js"
 * @typedef {object} Desk
 * @property {"empty" | "asking" | "working" | "stopped" | "refused" | "graded"} state
 * @property {Read[]} files the class
 * @property {() => void} [keep] puts them on the disk after all, if they were dropped outside the window
 * @property {string[]} [pupils]
 * @property {Record<Language, string>} [trouble]
 * @property {Record<Language, Grades>} [grades]
 */

/** @type {Desk} */
let desk = { state: "empty", files: [] };
let progress = { done: 0, total: 0 };
/** @type {Promise<Worker> | undefined} */
let deskWorker;
const reportButtons = [...byId("desk-reports").querySelectorAll("button")];

export function showDesk() {
  const { state, files, keep, pupils = [], trouble, grades } = desk;
  dialog("desk").dataset.state = state;
  for (const part of dialog("desk").querySelectorAll("[data-in]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-in")?.includes(state));
  }
  byId("grade-again").hidden ||= !files.length;
  byId("desk-caution").hidden = !files.some(([path]) => path.endsWith("/")); // only a drop tells of folders
  byId("not-a-class").hidden = !keep || state === "asking";
  byId("desk-title").textContent = grades?.[language()].title ?? say("gradeClass");
  Object.assign(byId("desk-trouble"), { textContent: trouble?.[language()] ?? "", hidden: !trouble });
  const names = pupils.slice(0, MOST_NAMED).join(", ") + (pupils.length > MOST_NAMED ? ", …" : "");
  byId("desk-pupils").textContent = say("pupilsFound", { names });
  showGrades(grades?.[language()]);
  showStage();
}

function showStage() {
  const [bar, { done, total }] = [byId("desk-progress", HTMLProgressElement), progress];
  const stage = desk.state === "stopped" ? "stopped" : total ? "programsDone" : "sortingOut";
  byId("desk-stage").textContent = say(stage, progress);
  if (total) bar.value = done / total;
  else bar.removeAttribute("value");
}

/**
 * @param {Desk["state"]} state
 * @param {Partial<Desk>} more
 */
function become(state, more = {}) {
  desk = { state, files: desk.files, keep: desk.keep, ...more };
  for (const button of reportButtons) {
    button.classList.remove("saved");
    button.ariaBusy = null;
  }
  showDesk();
}

/** @param {string} words */
function showTrouble(words) {
  desk.trouble = { en: words, ru: words };
  showDesk();
}

/** @param {FromDesk} message */
function hearDesk(message) {
  if (message.kind === "ready") showUsualScale(message.scale);
  if (message.kind === "progress") {
    progress = message;
    showStage();
  }
  if (message.kind === "graded") {
    byId("desk-options", HTMLDetailsElement).open = false;
    become("graded", { grades: message });
    reportButtons[0].focus();
  }
  if (message.kind === "refused") become("refused", { trouble: message });
  if (message.kind === "report") {
    download(message.name, message.content);
    const button = reportButtons.find(({ value }) => message.name.endsWith(value));
    button?.classList.add("saved");
    button?.removeAttribute("aria-busy");
  }
  if (message.kind === "failed") {
    endWorker();
    become(desk.files.length ? "stopped" : "empty");
    showTrouble(say("deskFailed", message));
  }
}

function workerOfDesk() {
  if (deskWorker) return deskWorker;
  const started = (deskWorker = startWorker("retrolife.cli.browser.desk"));
  return started.then((worker) => {
    worker.onmessage = ({ data }) => started === deskWorker && hearDesk(data);
    worker.onerror = ({ message }) => hearDesk({ kind: "failed", cause: message ?? "Worker" });
    return worker;
  });
}

/** The pupils' workers end with it. */
function endWorker() {
  void deskWorker?.then((worker) => worker.terminate());
  deskWorker = undefined;
}

/** @param {ToDesk} message */
const tellDesk = (message) => workerOfDesk().then((worker) => worker.postMessage(message));

function gradeClass() {
  progress = { done: 0, total: 0 };
  become("working");
  byId("desk-title").focus();
  void tellDesk({ kind: "grade", files: desk.files, language: language(), ...chosenOptions() });
}

function openDesk() {
  if (dialog("desk").open) return;
  for (const other of document.querySelectorAll("dialog")) other.close();
  showDesk();
  dialog("desk").showModal();
  void workerOfDesk();
}

const hasUnsavedGrades = () => desk.state === "graded" && !byId("desk-reports").querySelector(".saved");

function mayForgetClass() {
  return desk.state === "working" ? confirm(say("stopSure")) : !hasUnsavedGrades() || confirm(say("forgetSure"));
}

/**
 * Files that were dropped on the page, and seem to be a class's.
 * @param {Read[]} files
 * @param {string[]} pupils
 * @param {boolean} isSure
 * @param {() => void} keep
 */
export function offerClass(files, pupils, isSure, keep) {
  if (desk.state === "working") endWorker();
  become("asking", { files, pupils, keep });
  openDesk();
  if (isSure) gradeClass();
  else byId("it-is-a-class").focus();
}

/**
 * Whatever is given to the open window is a class, or its list.
 * @param {AsyncIterable<Upload> | Upload[]} uploads
 */
export async function takeClass(uploads) {
  const files = await readUploads(uploads).catch(showTrouble);
  if (!files || !dialog("desk").open) return;
  if (!files.length) return showTrouble(say("noFilesInIt"));
  if (files.length === 1 && CLASS_LIST.test(files[0][0])) {
    attach("class-list", files);
    byId("desk-options", HTMLDetailsElement).open = true;
  } else if (mayForgetClass()) {
    if (desk.state === "working") endWorker();
    desk = { state: "empty", files };
    gradeClass();
  }
}

function keepAfterAll() {
  const { keep } = desk;
  dialog("desk").close();
  keep?.();
}

connectOptions(showTrouble);
on("wantsDesk", openDesk);
byId("desk-button").onclick = openDesk;
for (const kind of ["zip", "folder"]) {
  const input = byId(`class-${kind}`, HTMLInputElement);
  byId(`choose-${kind}`).onclick = () => input.click();
  input.onchange = () => takeClass(chosenFiles(input));
}
byId("it-is-a-class").onclick = () => {
  desk.keep = undefined;
  gradeClass();
};
byId("start-again").onclick = gradeClass;
byId("it-is-mine").onclick = keepAfterAll;
byId("not-a-class").onclick = () => confirm(say("keepSure")) && keepAfterAll();
byId("options-form").onsubmit = (event) => {
  event.preventDefault();
  if (desk.files.length) gradeClass();
};
byId("stop-grading").onclick = () => {
  endWorker();
  become("stopped");
  void workerOfDesk();
  byId("start-again").focus();
};
for (const button of reportButtons) {
  button.onclick = () => {
    if (!button.ariaBusy) void tellDesk({ kind: "report", form: button.value, language: language() });
    button.ariaBusy = "true";
  };
}
dialog("desk").oncancel = (event) => {
  if (event.target === dialog("desk") && !mayForgetClass()) event.preventDefault(); // a file chooser's bubbles
};
dialog("desk").addEventListener("close", () => {
  endWorker();
  forgetOptions();
  become("empty", { files: [], keep: undefined });
});
addEventListener("beforeunload", (event) => (desk.state === "working" || hasUnsavedGrades()) && event.preventDefault());
