// Compiles a folder's Python with Pyodide's own version of it, so that a phone needn't at each start.
// Usage: node compile.mjs PYODIDE_FOLDER FOLDER
import { createRequire } from "node:module";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

const [runtime, folder] = process.argv.slice(2);
// With this, Pyodide doesn't look for the npm package that it would use for sockets.
globalThis.require = createRequire(import.meta.url);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")));
// Node would otherwise quote the line at fault, which is the whole of Pyodide.
process.on("uncaughtException", (error) => {
  console.error(error.message);
  process.exit(1);
});
const pyodide = await loadPyodide();
pyodide.mountNodeFS("/build", folder);
pyodide.runPython(`
import contextlib, importlib, pathlib, py_compile, sys

for source in pathlib.Path("/build").rglob("*.py"):
    # anyio reads these files of its own to learn what it offers.
    if source.name == "__init__.py" and "anyio" in source.parts:
        continue
    shown = "/".join(source.parts[3:])
    unchecked = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(source, f"{source}c", shown, True, 2, unchecked)
    source.unlink()

sys.dont_write_bytecode = True
sys.path.insert(0, "/build/app")
from dicesports.hosts.browser.host import compile_templates

compile_templates()

# Whatever imports with no NumPy shows which parts of the standard library a first roll may need.
for path in pathlib.Path("/build/app/dicesports").rglob("[!_]*.pyc"):
    with contextlib.suppress(ModuleNotFoundError):
        importlib.import_module(".".join(path.with_suffix("").parts[3:]))
pathlib.Path("/build/imported.txt").write_text(" ".join(sys.modules))
`);
