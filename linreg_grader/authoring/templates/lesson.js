// Runs beside a notebook on the site: loads its first cell, brings in corrections, and downloads it.

const LOADER = "linreg-file";
const EARLIER = "earlier"; // the folder for a student's files as they were before a correction
const STARTING = "Starting Python…";
const KERNEL_ELSEWHERE = { name: "python3", display_name: "Python 3", language: "python" };

const text = (cell) => [cell.source].flat().join("");
const loaderOf = (notebook) => notebook.cells.find((cell) => cell.id === LOADER);
const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
const sources = () => JSON.stringify(context.model.toJSON().cells.map(text));

async function until(find) {
  while (!find()) await new Promise((resolve) => setTimeout(resolve, 30));
  return find();
}

function notice(...lines) {
  const dialog = element("dialog", { className: "linreg-notice", onclose: () => dialog.remove() });
  dialog.append(...lines.map((line) => element("p", { textContent: line })));
  dialog.append(element("button", { textContent: "OK", onclick: () => dialog.close() }));
  document.body.append(dialog);
  dialog.showModal();
}

// Run code outside any cell, and return what it printed.
async function python(code) {
  const kernel = await until(() => session.session?.kernel);
  const request = kernel.requestExecute({ code, store_history: false, stop_on_error: false });
  let printed = "";
  request.onIOPub = ({ content }) => void (printed += content.name === "stdout" ? content.text : "");
  const { content } = await request.done;
  if (content.status !== "ok") throw new Error(content.evalue);
  return printed;
}

// From the page and not from storage, so that it works when the storage does not.
function download() {
  const notebook = context.model.toJSON();
  notebook.metadata.kernelspec = KERNEL_ELSEWHERE;
  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  element("a", { href: URL.createObjectURL(file), download: context.contentsModel.name }).click();
}

// On a slow device autosaves overlap, and JupyterLab takes one's write for another program's. It
// also counts what is typed during a save as saved.
function saveInTurn() {
  const save = context.save.bind(context);
  let last = Promise.resolve();
  const next = async () => {
    const before = sources();
    await save();
    if (sources() !== before) context.model.dirty = true;
  };
  context.save = () => (last = last.then(next, next));
}

// The site's current version of this lesson, if it has one.
async function published() {
  if (context.path.startsWith(`${EARLIER}/`)) return null;
  const lesson = loaderOf(context.model.toJSON())?.metadata.lesson;
  const name = lesson ? `${lesson}.ipynb` : context.contentsModel.name;
  const address = new URL(`files/${encodeURIComponent(name)}`, import.meta.url);
  return fetch(address, { cache: "no-cache" }).then((reply) => reply.json()).catch(() => null);
}

async function prepareKernel() {
  status.textContent = STARTING;
  try {
    // Both are sent at once, so that they are ahead of any cell that the student runs.
    await Promise.all([tellPath(), loader && python(text(loader))]);
  } finally {
    status.textContent = "";
  }
}

// `check.lesson()` looks for the saved file under this name, as it does in JupyterLab.
const tellPath = () => python(`__session__ = ${JSON.stringify(`/drive/${context.path}`)}`);

async function keepEarlier(content) {
  const contents = app.serviceManager.contents;
  await contents.get(EARLIER).catch(async () => {
    await contents.rename((await contents.newUntitled({ type: "directory" })).path, EARLIER);
  });
  const time = new Date().toISOString().replace(/\D/g, "").slice(0, 14);
  const path = `${EARLIER}/${context.contentsModel.name.replace(/\.ipynb$/, `_${time}$&`)}`;
  await contents.save(path, { type: "notebook", format: "json", content });
  return path;
}

async function bringInCorrection() {
  const [before, saved] = [sources(), context.model.toJSON()];
  const given = JSON.stringify(JSON.stringify({ saved, first_cell: loader }));
  // The loader goes first, in case the student has run the old one meanwhile.
  const code = `${text(loader)}
from linreg_helpers.workspace import in_browser as _site
_site.print_update(${given})`;
  const { cells, changes } = JSON.parse(await python(code));
  const earlier = await keepEarlier(saved);
  if (sources() !== before) return bringInCorrection(); // the student has typed meanwhile
  context.model.fromJSON({ ...saved, cells });
  await context.save();
  notice(
    "This lesson was brought up to date, and your answers are in it. Run it again from the top.",
    changes.join("\n"),
    `Your notebook as it was is under My files, as ${earlier}.`,
  );
}

const app = await until(() => window.jupyterapp);
const { context, sessionContext: session } = await until(
  () => app.shell.currentWidget?.sessionContext && app.shell.currentWidget,
);
saveInTurn();
await context.ready;

const status = element("span", { role: "status", textContent: STARTING });
const bar = element("div", { id: "linreg-bar" });
bar.append(
  status,
  element("a", { textContent: "All lessons", href: new URL("index.html", import.meta.url) }),
  element("button", { textContent: "Download my work", onclick: download }),
);

// Firefox asks the student, so wait until there is work to keep.
addEventListener("keydown", () => navigator.storage?.persist?.(), { once: true });
// A tablet may close a hidden tab before the next autosave.
document.addEventListener("visibilitychange", () => {
  if (document.hidden && context.model.dirty) context.save();
});

const current = await published();
const own = loaderOf(context.model.toJSON());
const loader = current && loaderOf(current);
const complain = (error) => notice(error.message, "Your work is as you left it.");

let wasRestarted = false;
session.statusChanged.connect((_, state) => {
  if (state.endsWith("restarting") || state === "dead") wasRestarted = true;
  else if (wasRestarted) {
    wasRestarted = false;
    prepareKernel().catch(complain);
  }
});
context.pathChanged.connect(tellPath);
document.getElementById("top-panel").append(bar);
try {
  await prepareKernel();
  if (loader && (!own || text(own) !== text(loader))) await bringInCorrection();
} catch (error) {
  complain(error);
}
