// Runs pytest in Pyodide, on the bytecode that sites ship: pytest_in_pyodide.mjs SETTINGS_JSON
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";

const settings = JSON.parse(process.argv[2]);
const { pyodideFolder, parts, stdlib, core, packs, shim, mounts, options } = settings;
const { loadPyodide } = await import(pathToFileURL(join(pyodideFolder, "pyodide.mjs")).href);
const pyodide = await loadPyodide({
  indexURL: pyodideFolder,
  stdLibURL: stdlib,
  env: { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTEST_DISABLE_PLUGIN_AUTOLOAD: "1" },
});
pyodide.FS.mkdirTree("/lib/packs");
pyodide.FS.writeFile("/lib/core.zip", readFileSync(core));
for (const pack of packs) {
  pyodide.FS.writeFile(`/lib/packs/${pack}`, gunzipSync(readFileSync(join(parts, `${pack}.gz`))));
}
for (const [path, folder] of Object.entries(mounts)) pyodide.mountNodeFS(path, folder);
pyodide.FS.writeFile("/tools/py.py", readFileSync(shim)); // a lone file of pytest's

process.exitCode = pyodide.runPython(`
import gc, os, sys
sys.path.insert(0, "/lib/core.zip")
import _answertree_boot
_answertree_boot.install(${JSON.stringify(packs)})
_answertree_boot.preload([])
gc.enable()
# The whole package, since a site leaves out the parts that only teachers run.
sys.path[0] = "/project/pycore"
sys.path.append("/tools")
os.chdir("/project")
print(sys.platform, sys.version)
import pytest
int(pytest.main(${JSON.stringify(options)}))
`);
