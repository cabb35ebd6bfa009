// Runs one step of compiling.py in Pyodide: only the Python that will load bytecode can write it.
// Usage, in a folder that holds pyodide/ and compiling.py: node compile.mjs STEP
// @ts-nocheck: Node's own types are not installed for the sake of these few lines.
import { resolve } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";

const { loadPyodide } = await import(pathToFileURL(resolve("pyodide/pyodide.mjs")).href);
// Without the columns that tracebacks underline, bytecode is a good deal smaller.
const env = { PYTHONHASHSEED: "0", PYTHONDONTWRITEBYTECODE: "1", PYTHONNODEBUGRANGES: "1" };
const pyodide = await loadPyodide({ env });
pyodide.mountNodeFS("/work", process.cwd());
try {
  pyodide.runPython(`import runpy; runpy.run_path("/work/compiling.py")["${process.argv[2]}"]()`);
} catch (error) {
  // The end of the traceback first, since the first line is the one that the user is shown.
  const lines = error.message.trim().split("\n");
  console.error(`${lines.at(-1)}, ${lines.findLast((line) => line.trim().startsWith("File "))?.trim()}`);
  console.error(error.message);
  process.exitCode = 1;
}
