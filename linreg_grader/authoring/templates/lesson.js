// Runs on the site's notebook page. It runs the lesson's first cell (the loader) in each new kernel,
// applies corrections, and adds the bar with the download button.

const LOADER_ID = "linreg-file";
const BACKUP_FOLDER = "earlier";
const STARTING = "Starting Python…";
const SLOW_START = "Python is slow to load. Are you online?";
const SLOW_START_MS = 30_000;
const STANDARD_KERNEL = { name: "python3", display_name: "Python 3", language: "python" };

const sourceOf = (cell) => [cell.source].flat().join("");
const loaderOf = (notebook) => notebook.cells.find((cell) => cell.id === LOADER_ID);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const allSources = () => JSON.stringify(context.model.toJSON().cells.map(sourceOf));

async function waitFor(find) {
  while (!find()) await new Promise((resolve) => setTimeout(resolve, 30));
  return find();
}

function showNotice(...lines) {
  const dialog = element("dialog", { className: "linreg-notice", onclose: () => dialog.remove() });
  dialog.append(...lines.map((line) => element("p", { textContent: line })));
  dialog.append(element("button", { textContent: "OK", onclick: () => dialog.close() }));
  document.body.append(dialog);
  dialog.showModal();
}

const showError = (error) => showNotice(error.message, "Your work is as you left it.");

// Runs code outside any cell, and returns what it printed.
async function runPython(code) {
  const kernel = await waitFor(() => session.session?.kernel);
  const request = kernel.requestExecute({ code, store_history: false, stop_on_error: false });
  let printed = "";
  request.onIOPub = ({ content }) => {
    if (content.name === "stdout") printed += content.text;
  };
  const { content } = await request.done;
  if (content.status !== "ok") throw new Error(content.evalue);
  return printed;
}

// The file comes from the page, so the download works even if the browser's storage has failed.
function download() {
  const notebook = context.model.toJSON();
  notebook.metadata.kernelspec = STANDARD_KERNEL;
  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  element("a", { href: URL.createObjectURL(file), download: context.contentsModel.name }).click();
}

// On a slow device autosaves overlap, and JupyterLab reports a conflict between them. It also
// marks text that was typed during a save as saved.
function queueSaves() {
  const save = context.save.bind(context);
  const saveOnce = async () => {
    const before = allSources();
    await save();
    if (allSources() !== before) context.model.dirty = true;
  };
  let queue = Promise.resolve();
  context.save = () => (queue = queue.then(saveOnce, saveOnce));
}

// Returns the loader of the site's current version of this lesson, if there is one.
async function fetchPublishedLoader() {
  if (context.path.startsWith(`${BACKUP_FOLDER}/`)) return null;
  const lesson = loaderOf(context.model.toJSON())?.metadata.lesson;
  const name = lesson ? `${lesson}.ipynb` : context.contentsModel.name;
  const url = new URL(`files/${encodeURIComponent(name)}`, import.meta.url);
  return fetch(url, { cache: "no-cache" }).then((reply) => reply.json()).then(loaderOf).catch(() => null);
}

// `check.lesson()` finds the saved file through this variable, as it does in JupyterLab.
const sendPath = () => runPython(`__session__ = ${JSON.stringify(`/drive/${context.path}`)}`);

async function prepareKernel() {
  status.textContent = STARTING;
  // A kernel whose download fails never replies, so only the time shows the failure.
  const timer = setTimeout(() => (status.textContent = SLOW_START), SLOW_START_MS);
  try {
    // Both requests go out at once, so that they are ahead of any cell that the student runs.
    await Promise.all([sendPath(), publishedLoader && runPython(sourceOf(publishedLoader))]);
  } finally {
    clearTimeout(timer);
    status.textContent = "";
  }
}

async function saveBackup(content) {
  const contents = app.serviceManager.contents;
  await contents.get(BACKUP_FOLDER).catch(async () => {
    await contents.rename((await contents.newUntitled({ type: "directory" })).path, BACKUP_FOLDER);
  });
  const time = new Date().toISOString().replace(/\D/g, "").slice(0, 14);
  const path = `${BACKUP_FOLDER}/${context.contentsModel.name.replace(/\.ipynb$/, `_${time}$&`)}`;
  await contents.save(path, { type: "notebook", format: "json", content });
  return path;
}

async function applyCorrection() {
  const before = allSources();
  const saved = context.model.toJSON();
  // The second `stringify` turns the JSON into a Python string literal.
  const argument = JSON.stringify(JSON.stringify({ saved, first_cell: publishedLoader }));
  // The new loader runs again, in case the student has run the old one meanwhile.
  const code = `${sourceOf(publishedLoader)}
from linreg_helpers.workspace import in_browser as _site
_site.print_update(${argument})`;
  const { cells, changes } = JSON.parse(await runPython(code));
  const backup = await saveBackup(saved);
  if (allSources() !== before) return applyCorrection(); // the student has typed meanwhile
  context.model.fromJSON({ ...saved, cells });
  await context.save();
  showNotice(
    "This lesson was brought up to date, and your answers are in it. Run it again from the top.",
    changes.join("\n"),
    `Your notebook as it was is under My files, as ${backup}.`,
  );
}

const app = await waitFor(() => window.jupyterapp);
const { context, sessionContext: session } = await waitFor(
  () => app.shell.currentWidget?.sessionContext && app.shell.currentWidget,
);
queueSaves();
await context.ready;

const status = element("span", { role: "status", textContent: STARTING });
const bar = element("div", { id: "linreg-bar" });
bar.append(
  status,
  element("a", { textContent: "All lessons", href: new URL("index.html", import.meta.url) }),
  element("button", { textContent: "Download my work", onclick: download }),
);

// Firefox shows a prompt for persistent storage, so the request waits until the student types.
addEventListener("keydown", () => navigator.storage?.persist?.(), { once: true });
// A tablet may close a hidden tab before the next autosave.
document.addEventListener("visibilitychange", () => {
  if (document.hidden && context.model.dirty) context.save();
});

const publishedLoader = await fetchPublishedLoader();
const savedLoader = loaderOf(context.model.toJSON());
const isOutdated =
  publishedLoader && (!savedLoader || sourceOf(savedLoader) !== sourceOf(publishedLoader));

let wasRestarted = false;
session.statusChanged.connect((_, state) => {
  if (state.endsWith("restarting") || state === "dead") wasRestarted = true;
  else if (wasRestarted) {
    wasRestarted = false;
    prepareKernel().catch(showError);
  }
});
context.pathChanged.connect(sendPath);
document.getElementById("top-panel").append(bar);
try {
  await prepareKernel();
  if (isOutdated) await applyCorrection();
} catch (error) {
  showError(error);
}
