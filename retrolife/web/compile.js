// For Node.js: `node compile.mjs PREFIX`, in a folder with the runtime and sources.zip, writes compiled.zip.
// Bytecode belongs to one version of Python, so only Pyodide itself can make it.
import { readFileSync, writeFileSync } from "node:fs";
import { argv } from "node:process";

const { loadPyodide } = await import(new URL("pyodide.mjs", import.meta.url).href);
const pyodide = await loadPyodide();
pyodide.FS.writeFile("sources.zip", readFileSync("sources.zip"));
pyodide.globals.set("prefix", argv[2]);
pyodide.runPython(`
import marshal
from importlib.util import MAGIC_NUMBER, source_hash
from zipfile import ZipFile, ZipInfo

UNCHECKED_HASH = (1).to_bytes(4, "little")

with ZipFile("sources.zip") as sources, ZipFile("compiled.zip", "w") as compiled:
    for name in sources.namelist():
        content = sources.read(name)
        if name.endswith(".py"):
            code = compile(content, prefix + name, "exec", dont_inherit=True)
            name, content = name + "c", MAGIC_NUMBER + UNCHECKED_HASH + source_hash(content) + marshal.dumps(code)
        compiled.writestr(ZipInfo(name), content)
`);
writeFileSync("compiled.zip", pyodide.FS.readFile("compiled.zip"));
