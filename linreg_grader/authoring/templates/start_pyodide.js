// The kernel's `pyodideUrl`: loads Pyodide from `indexURL`, without two slow parts of IPython.
// A browser compiles each module from source on every visit, so each import is a wait.

const STARTUP_FILE = "/tmp/startup.py";

export async function loadPyodide(options) {
  const { loadPyodide } = await import(`${options.indexURL}pyodide.mjs`);
  const pyodide = await loadPyodide({
    ...options,
    // The kernel installs Jedi unless this list names it, so it is listed and taken out here.
    packages: options.packages.filter((name) => name !== "jedi"),
    env: { PYTHONSTARTUP: STARTUP_FILE },
  });
  // The kernel turns Jedi on, installed or not. IPython's own completer takes over.
  pyodide.FS.writeFile(STARTUP_FILE, "get_ipython().Completer.use_jedi = False");
  // IPython imports its whole terminal interface for `embed()`, which a browser cannot run.
  pyodide.runPython(`
    import sys, types
    sys.modules["IPython.terminal.embed"] = types.SimpleNamespace(embed=None)
  `);
  return pyodide;
}
