// The class's table. A pupil's remarks unfold from their first line.
import { byId, element, say } from "../dom.js";

const SIGN_LOOKS = new Map([["+", "seen"], ["x", "failed"]]);

/**
 * @param {Grades["rows"][number]} row
 * @param {string[]} abilities
 */
function pupilRow({ cells: [pupil, ...cells], remarks, isMarked }, abilities) {
  const lookOf = (/** @type {string} */ words, /** @type {number} */ place) =>
    place < abilities.length ? { className: `sign ${SIGN_LOOKS.get(words) ?? ""}`, title: abilities[place] } : {};
  const row = element(
    "tr",
    { className: isMarked ? "" : "unmarked" },
    element("th", { scope: "row", title: pupil }, pupil),
    ...cells.map((words, place) => element("td", lookOf(words, place), words)),
    element("td", {}, remarks.length ? element("details", {}, element("summary", {}, remarks[0])) : ""),
  );
  const unfolded = element("td", { colSpan: row.cells.length }, ...remarks.map((words) => element("p", {}, words)));
  return [row, element("tr", { className: "remarks" }, unfolded)];
}

/** @param {Grades} [grades] without them, the table is emptied */
export function showGrades(grades) {
  const abilities = grades?.abilities ?? [];
  const headings = [...(grades?.headings ?? []), say("remarks")].map((words, place) => {
    const ability = abilities[place - 1];
    return element("th", ability ? { className: "sign" } : {}, element("span", {}, ability ?? words));
  });
  byId("desk-table").replaceChildren(
    element("thead", {}, element("tr", {}, ...headings)),
    element("tbody", {}, ...(grades?.rows ?? []).flatMap((row) => pupilRow(row, abilities))),
  );
  byId("desk-summary").textContent = grades?.summary ?? "";
  byId("desk-notes").replaceChildren(...(grades?.notes ?? []).map((words) => element("p", {}, words)));
}
