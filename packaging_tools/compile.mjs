// Runs one function of bytecode.py in Pyodide: compile.mjs PYODIDE_FOLDER MOUNTS_JSON FUNCTION TEXT
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [folder, mounts, job, argument] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")).href);
const pyodide = await loadPyodide({
  indexURL: folder, // or it is read off a stack trace, where brackets in the path mislead
  // Column numbers for tracebacks inside libraries would add a sixth to the download.
  env: { PYTHONHASHSEED: "0", PYTHONNODEBUGRANGES: "1", PYTHONDONTWRITEBYTECODE: "1" },
});
for (const [name, path] of Object.entries(JSON.parse(mounts))) {
  pyodide.mountNodeFS(`/mnt/${name}`, path);
}
try {
  pyodide.runPython(`
import sys
sys.path.insert(0, "/mnt")
from tools import bytecode
bytecode.${job}(${JSON.stringify(argument)})
`);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
