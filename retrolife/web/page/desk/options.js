// The options of `grade`, as a form.
import { byId, element, language, say, showIn } from "../dom.js";
import { chosenFiles, readUploads } from "../files/dropped.js";

/** @import { Read } from "../files/dropped.js" */

/** @type {Record<"class-list" | "starts", Read[]>} */
const attached = { "class-list": [], starts: [] };

/** @param {[least: number | "", grade: string]} step */
function addGrade([least, grade]) {
  const step = document.importNode(byId("scale-step", HTMLTemplateElement).content, true);
  const [name, score] = step.querySelectorAll("input");
  [name.value, score.value] = [grade, String(least)];
  byId("scale").append(step);
  showIn(language());
  return name;
}

/** @param {[least: number, grade: string][]} scale */
export function showUsualScale(scale) {
  if (!byId("scale").children.length) scale.forEach(addGrade);
}

/**
 * Each is shown as a button that takes it away.
 * @param {keyof typeof attached} kind
 * @param {Read[]} files
 */
export function attach(kind, files) {
  attached[kind] = files;
  const buttons = files.map((file) => {
    const onclick = () => attach(kind, files.toSpliced(files.indexOf(file), 1));
    return element("button", { type: "button", title: say("takeAway"), onclick }, `${file[0]} ×`);
  });
  byId(`${kind}-names`).replaceChildren(...buttons);
}

/** @param {(words: string) => void} complain */
export function connectOptions(complain) {
  for (const kind of /** @type {const} */ (["class-list", "starts"])) {
    const input = byId(kind, HTMLInputElement);
    const take = (/** @type {Read[]} */ files) => attach(kind, input.multiple ? [...attached[kind], ...files] : files);
    byId(`${kind}-button`).onclick = () => input.click();
    input.onchange = () => readUploads(chosenFiles(input)).then(take, complain);
  }
  byId("add-grade").onclick = () => addGrade(["", ""]).focus();
}

export function chosenOptions() {
  const steps = [...byId("scale").children].map((step) => [...step.querySelectorAll("input")]);
  const scale = steps.filter(([name]) => name.value.trim()).map(([name, score]) => `${name.value}=${score.value}`);
  const names = byId("start-names", HTMLInputElement).value.split(/[,;]/);
  return {
    scale: scale.join(","),
    isProgram1: byId("program-1", HTMLInputElement).checked,
    required: [...byId("required").querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value),
    classList: attached["class-list"],
    patterns: names.map((name) => name.trim()).filter(Boolean),
    patternFiles: attached.starts,
  };
}

export function forgetOptions() {
  byId("options-form", HTMLFormElement).reset();
  byId("scale").replaceChildren();
  byId("desk-options", HTMLDetailsElement).open = false;
  attach("class-list", []);
  attach("starts", []);
}
