// Messages above the screen. A warning stays until it is closed, and other news goes by itself.
import { byId, element, say } from "./dom.js";

const NEWS_TIME = 10_000; // ms

/** @typedef {[label: string, act: () => void]} Offer a button: the name of its text, and what it does */

/**
 * @param {string} topic a notice replaces the last on its topic
 * @param {string} text
 * @param {Offer} [offer]
 * @param {string} [className]
 */
function notice(topic, text, offer, className = "notice") {
  withdraw(topic);
  const box = element("div", { id: `notice-${topic}`, className }, element("p", {}, text));
  if (offer) box.append(element("button", { onclick: offer[1] }, say(offer[0])));
  box.append(element("button", { className: "shut", ariaLabel: say("close"), onclick: () => box.remove() }));
  byId("notices").append(box);
  return box;
}

/**
 * @param {string} text
 * @param {Offer} [offer]
 */
export function tell(text, offer) {
  const box = notice("news", text, offer);
  box.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && box.remove());
  setTimeout(() => box.remove(), NEWS_TIME);
}

/**
 * @param {string} topic
 * @param {string} text
 * @param {Offer} [offer]
 */
export function warn(topic, text, offer) {
  notice(topic, text, offer, "notice warning").role = "alert";
}

/** @param {string} topic */
export function withdraw(topic) {
  document.getElementById(`notice-${topic}`)?.remove();
}
