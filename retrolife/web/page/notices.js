// Messages above the screen. A warning stays until it is closed, and other news goes by itself.
import { byId, element, say } from "./dom.js";

const NEWS_TIME = 10_000; // ms

/** @typedef {[label: string, act: () => void]} Offer a button: the name of its text, and what it does */

/**
 * @param {string} topic a notice replaces the last on its topic
 * @param {string} text
 * @param {Offer[]} offers
 * @param {string} className
 */
function notice(topic, text, offers, className) {
  withdraw(topic);
  const box = element("div", { id: `notice-${topic}`, className }, element("p", {}, text));
  for (const [label, act] of offers) box.append(element("button", { onclick: act }, say(label)));
  box.append(element("button", { className: "shut", ariaLabel: say("close"), onclick: () => box.remove() }));
  byId("notices").append(box);
  return box;
}

/**
 * @param {string} text
 * @param {...Offer} offers
 */
export function tell(text, ...offers) {
  const box = closedByOffers(notice("news", text, offers, "notice"));
  setTimeout(() => box.remove(), NEWS_TIME);
}

/**
 * It stays, even when an offer is taken.
 * @param {string} topic
 * @param {string} text
 * @param {...Offer} offers
 */
export function warn(topic, text, ...offers) {
  notice(topic, text, offers, "notice warning").role = "alert";
}

/**
 * It stays until it is answered.
 * @param {string} topic
 * @param {string} text
 * @param {...Offer} offers
 */
export function offer(topic, text, ...offers) {
  closedByOffers(notice(topic, text, offers, "notice warning"));
}

/** @param {HTMLElement} box */
function closedByOffers(box) {
  box.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && box.remove());
  return box;
}

/** @param {string[]} spared topics */
export function withdrawAll(spared) {
  for (const box of [...byId("notices").children]) if (!spared.includes(box.id.slice("notice-".length))) box.remove();
}

/** @param {string} topic */
export function withdraw(topic) {
  document.getElementById(`notice-${topic}`)?.remove();
}
