// Starts the page's own Pyodide. Reads {loader, folder, info, packs, program, plays}, where `folder`
// holds the unpacked parts, and writes what `program` returns.
import { readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { pathToFileURL } from "node:url";

const { loader, folder, info, packs, program, plays } = JSON.parse(readFileSync(0, "utf8"));
const { loadPyodide } = await import(pathToFileURL(loader).href);
const glue = await import(pathToFileURL(join(folder, "glue.mjs")).href);

const pyodide = await loadPyodide({
  indexURL: folder + sep,
  lockFileContents: JSON.stringify({ info, packages: {} }),
  createPyodideModule: glue.default,
  env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", SYMPY_GROUND_TYPES: "python" },
  jsglobals: {},
});
pyodide.FS.mkdirTree("/lib/packs");
pyodide.FS.writeFile("/lib/core.zip", readFileSync(join(folder, "core.zip")));
for (const pack of packs) pyodide.FS.writeFile(`/lib/packs/${pack}`, readFileSync(join(folder, pack)));
const globals = pyodide.toPy({ packs, plays });
console.log(`\n${pyodide.runPython(program, { globals })}`);
