// A worker: starts Pyodide from the parts that the page sends, and hands a port to a Python module's `main`.
import { confine, seal } from "./confine.js";
import { startPython } from "./python.js";
import { openPort } from "./port.js";

/** @param {MessageEvent<Boot>} event */
async function boot({ data }) {
  const port = openPort(data);
  try {
    const pyodide = await startPython(data);
    if (data.most) confine(pyodide, data.most);
    if (data.isSealed) seal(pyodide);
    port.send({ kind: "booted" });
    await pyodide.pyimport(data.entry).main.callPromising(port);
  } catch (error) {
    port.send({ kind: "failed", cause: String(error).trim().split("\n").at(-1) });
  }
}

addEventListener("message", boot, { once: true });
