// Unsaved work: asking before a program that holds some is ended, and the way back to it.
import { answerOf, say } from "./dom.js";
import { on, send } from "./machine.js";
import { offer, withdraw } from "./notices.js";

export async function mayLeaveUnsaved() {
  return (await answerOf("unsaved")) === "leave";
}

on("unsaved", async ({ request }) => (await mayLeaveUnsaved()) && send({ ...request, sure: true }));

/**
 * @param {string} name of a rescue file
 * @param {Switch} request what opens its work
 */
export function offerBack(name, request = { kind: "open", name }) {
  offer(`rescue-${name}`, say("rescued", { name }), ["open", () => send(request)]);
}

on("rescued", ({ name, command, key }) => offerBack(name, { kind: "start", command, key }));

// A rescue file goes when its draft has been opened.
on("changed", ({ files }) => files.forEach(([path, content]) => content || withdraw(`rescue-${path}`)));
