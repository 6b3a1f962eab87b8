// The document: its settings, its elements and its words. Text is only ever set as text, never as markup.

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 */
export function byId(id, kind) {
  const found = document.getElementById(id);
  if (!(found instanceof (kind ?? HTMLElement))) throw new Error(`#${id} is missing`);
  return /** @type {T} */ (found);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 */
export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @param {string} name */
export const dialog = (name) => byId(`${name}-dialog`, HTMLDialogElement);

/**
 * Show a dialog, and give the value that it is closed with; an empty one if it is dismissed.
 * @param {string} name
 * @returns {Promise<string>}
 */
export function answerOf(name) {
  const box = dialog(name);
  box.returnValue = "";
  box.showModal();
  return new Promise((resolve) => box.addEventListener("close", () => resolve(box.returnValue), { once: true }));
}

/** @param {string} id of a field */
export const typedName = (id) => byId(id, HTMLInputElement).value.normalize().trim().replace(/\s+/g, " ");

/** @type {Settings} */
export const settings = JSON.parse(byId("settings").textContent);

/** @param {string} base64 */
export function fromBase64(base64) {
  return Uint8Array.fromBase64?.(base64) ?? Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
}

export function language() {
  return /** @type {Language} */ (document.documentElement.lang);
}

/**
 * @param {string} name of a text in words.py
 * @param {Record<string, string | number>} values for its {fields}
 */
export function say(name, values = {}) {
  return settings.words[name][language()].replace(/\{(\w+)\}/g, (_, field) => String(values[field]));
}

/**
 * `data-say` names an element's text, and `data-label` what it is called if it shows none.
 * @param {Language} chosen
 */
export function showIn(chosen) {
  document.documentElement.lang = chosen;
  for (const each of document.querySelectorAll("[data-say]")) {
    each.textContent = say(each.getAttribute("data-say") ?? "");
  }
  for (const each of document.querySelectorAll("[data-label]")) {
    each.ariaLabel = say(each.getAttribute("data-label") ?? "");
    if (each instanceof HTMLButtonElement) each.title = each.ariaLabel;
  }
}

/**
 * @param {string} name
 * @param {Bytes} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
