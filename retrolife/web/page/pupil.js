// Who is at the page. A pupil's name is their disk's, and their marks are kept under it.
import { answerOf, byId, dialog, element, say, typedName } from "./dom.js";
import { HIDDEN } from "./files/disk.js";
import { asKnown, changeDisk, disk, diskNames, diskTitle, giveAway, isSignedIn } from "./files/drive.js";
import { on, send } from "./machine.js";
import { offer } from "./notices.js";
import { shown } from "./screen/monitor.js";
import { mayLeaveUnsaved, offerBack } from "./unsaved.js";

const CHOSEN = "chosen:"; // before the name, since the common disk's is empty
const RESCUE_FILE = /rescue-\d+\.\w+$/i;
const MOST_LISTED = 6;

/** When the disk was last changed, or the page opened, in seconds. What is newer was made by whoever is here. */
let arrived = Date.now() / 1000;

/** @param {Change} file */
const ageOf = ([path, , modified]) => (modified >= arrived && !path.startsWith(HIDDEN) ? "recent" : "earlier");

/** @param {string[]} names */
export function listed(names) {
  return [...names.slice(0, MOST_LISTED), ...(names.length > MOST_LISTED ? ["…"] : [])].join(", ");
}

/** What lies on the common disk can be taken along. Only what was just made there is presumed to be the pupil's. */
function offerCommonWork() {
  for (const [age, words] of Object.entries({ recent: "recentWork", earlier: "earlierWork" })) {
    const paths = disk.name ? [] : disk.work.filter((file) => ageOf(file) === age).map(([path]) => path);
    const names = paths.filter((path) => !path.startsWith(HIDDEN) && !path.endsWith(".BAK"));
    if (paths.some((path) => path.startsWith(`${HIDDEN}marks/`))) names.push(say("someMarks"));
    if (age === "recent" && !disk.name && shown?.unsaved) names.push(say("unsavedWork"));
    byId(`take-${age}-label`).hidden = !names.length;
    byId(`take-${age}-text`).textContent = say(words, { names: listed(names) });
    byId(`take-${age}`, HTMLInputElement).checked = age === "recent" && names.length > 0;
  }
}

/**
 * Ask who is there, and put their disk in. Says whether the question was answered.
 * @param {string[]} [start] the command to go on with
 * @param {string} [suggestion]
 */
export async function signIn(start, suggestion = "") {
  const known = await diskNames();
  if (dialog("disks").open) return false;
  const choose = (/** @type {string} */ name) => dialog("disks").close(CHOSEN + name);
  const buttons = [...known, ""].map((name) => {
    const ariaCurrent = String(isSignedIn && name === disk.name);
    return element("button", { value: name, ariaCurrent, onclick: () => choose(name) }, diskTitle(name));
  });
  byId("disk-list").replaceChildren(...buttons);
  byId("new-disk", HTMLInputElement).value = suggestion;
  byId("disks-form").onsubmit = (event) => {
    event.preventDefault();
    choose(asKnown(typedName("new-disk"), known));
  };
  offerCommonWork();
  const answer = await answerOf("disks");
  const name = answer.slice(CHOSEN.length);
  if (!answer || (name !== disk.name && !(await mayEject()))) return false;
  const isLeft = name !== disk.name;
  await changeDisk(name, start, fateOf);
  if (isLeft) {
    for (const file of disk.work) if (ageOf(file) === "recent" && RESCUE_FILE.test(file[0])) offerBack(file[0]);
    arrived = Date.now() / 1000;
  }
  return true;
}

/**
 * What the pupil has just made is moved, so that the next one is not offered it.
 * @param {Change} file
 */
function fateOf(file) {
  if (!byId(`take-${ageOf(file)}`, HTMLInputElement).checked) return "leave";
  return ageOf(file) === "recent" ? "move" : "copy";
}

async function mayEject() {
  await disk.settled();
  if (shown?.unsaved && !(await mayLeaveUnsaved())) return false;
  return !disk.unstored.size || confirm(say("leaveUnstored"));
}

byId("disks-button").onclick = () => signIn();

on("who", ({ command, suggestion }) => signIn(command, suggestion));

// Marks under another name: those that the lessons once kept apart from the disks, or those out of a zip.
on("strayMarks", ({ pupil, count, folder }) => {
  if (!disk.name) return giveAway(folder, pupil);
  offer(
    `marks-${pupil}`,
    say("strayMarks", { pupil, count }),
    ["mine", () => send({ kind: "claim", pupil })],
    ["notMine", () => giveAway(folder, pupil)],
  );
});
