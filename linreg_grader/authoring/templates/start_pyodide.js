// The kernel's `pyodideUrl`: loads Pyodide from `indexURL`, without the slow parts of its start.
// A browser compiles each module from source on every visit, so each import is a wait.

const STARTUP_FILE = "/tmp/startup.py";
// This runs once the kernel is up.
const STARTUP = `
# The kernel turns Jedi on, installed or not. IPython's own completer takes over.
get_ipython().Completer.use_jedi = False
# The notebook's folder comes back, last, for a student's own modules.
import sys
sys.path[:] = [*filter(None, sys.path), ""]
del sys
`;

export async function loadPyodide(options) {
  const { loadPyodide } = await import(`${options.indexURL}pyodide.mjs`);
  const pyodide = await loadPyodide({
    ...options,
    // The kernel installs Jedi unless this list names it, so it is listed and taken out here.
    packages: options.packages.filter((name) => name !== "jedi"),
    env: { PYTHONSTARTUP: STARTUP_FILE },
  });
  pyodide.FS.writeFile(STARTUP_FILE, STARTUP);
  pyodide.runPython(`
    import sys, types
    # IPython imports its whole terminal interface for embed(), which a browser cannot run.
    sys.modules["IPython.terminal.embed"] = types.SimpleNamespace(embed=None)
    # Each import would search the notebook's folder first, and wait for the page to list it.
    sys.path.remove("")
  `);
  return pyodide;
}
