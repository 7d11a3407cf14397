// What the page holds, and how it is loaded. An item is what gets one mark; a pile is a list of them.

const PREFETCH_COUNT = 6;
const MAX_CHOICES = 50;
const MAX_COMMENT = 10000;

const $ = (id) => document.getElementById(id);
const formatNumber = (value) => String(+value.toFixed(6));
const normalized = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const isMarked = (item) => item.given.score !== null;
const scoreOf = (item) => item.given.score ?? item.auto;
const headcount = (items) => items.reduce((sum, item) => sum + item.people.length, 0);

const guides = {}; // by task: its question, model answer, rubric and points
const bodies = new Map(); // by item: its HTML and files, or a promise of them
const drafts = storage.map("draft"); // by item: what was entered but not saved
const refusals = storage.map("refusal"); // marks that the backend refused, with the reason
const backend = makeBackend({ onStatus: showStatus, onRefused });
let piles = [];
let people = [];
let pile = null; // one question's answers, or one student's tasks
let item = null; // null once the pile is done
let shownItem = null; // a mark is taken only for an answer that is on the screen
let visited = []; // the ids of earlier items, for going back
let lastQuestion = null; // where to return from a student
let showNames = false;
let typedDigits = null; // the digits pressed in a row, and the rubric's ticks before them
let pageError = "";
let latestRequest = 0; // the reply to an earlier request is ignored

function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") made.setAttribute(name, value);
    else made[name] = value;
  }
  made.append(...children);
  return made;
}

const kbd = (name) => element("kbd", {}, name);

function saveFile(blob, name) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

async function showingErrors(work) {
  try {
    await work();
    pageError = "";
  } catch (error) {
    pageError = error.message;
  }
  showStatus();
}

async function loadPiles() {
  const request = ++latestRequest;
  const listing = await backend.listing();
  if (request !== latestRequest) return;
  Object.assign(guides, listing.guides);
  ({ piles, people = [] } = listing);
}

async function studentPile(person) {
  const listing = await backend.student(person.id);
  Object.assign(guides, listing.guides);
  return { title: person.name, person, items: listing.piles.flatMap((one) => one.items) };
}

// Take in what others have changed, and stay on the same answer.
function refresh() {
  return showingErrors(async () => {
    await loadPiles();
    const old = pile;
    const fresh = old?.person ? await studentPile(old.person) : piles.find((one) => one.id === old?.id);
    if (pile !== old) return;
    if (!fresh) return openPile(firstUnfinishedPile() ?? piles[0] ?? null);
    pile = fresh;
    show(item && (itemOf(pile, item.guide, item.people[0].id) ?? pile.items[0]));
  });
}

function itemOf(where, guide, student) {
  return where?.items.find((one) => one.guide === guide && one.people.some(({ id }) => id === student));
}

function loadBody(one) {
  if (!bodies.has(one.id)) {
    const loading = backend.body(one);
    bodies.set(one.id, loading);
    loading.then((body) => bodies.set(one.id, body), () => bodies.delete(one.id));
  }
  return bodies.get(one.id);
}

function prefetch() {
  const ahead = item ? itemsAfterCurrent() : [];
  [...ahead.filter(isWaiting).slice(0, PREFETCH_COUNT), ...ahead.slice(0, 2)].forEach(loadBody);
}
