// The marking page. Only HTML that Python has made safe is set as HTML; all else is set as text.

const LOOK_AHEAD = 6;
const MAX_CHOICES = 50;
const MAX_COMMENT = 10000;

const $ = (id) => document.getElementById(id);
const number = (value) => String(+value.toFixed(6));
const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const isMarked = (item) => item.given.score !== null;
const scoreOf = (item) => item.given.score ?? item.auto;
const headcount = (items) => items.reduce((sum, item) => sum + item.people.length, 0);

const guides = {};
const bodies = new Map(); // by item: its HTML and files, or a promise of them
const drafts = storage.map("draft"); // by item: what was entered but not saved
const refusals = storage.map("refusal");
const backend = makeBackend({ onStatus: showStatus, onRefused });
let piles = [];
let people = [];
let pile = null; // one question's answers, or one student's tasks
let item = null; // null once the pile is done
let shownItem = null; // a mark is taken only for an answer that is on the screen
let trail = []; // the items left behind, for going back
let lastQuestion = null; // where to return from a student
let showNames = false;
let digits = null; // those pressed in a row, and the ticks before them
let problem = "";
let refreshes = 0;

function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.includes("-") || name === "role") made.setAttribute(name, value);
    else made[name] = value;
  }
  made.append(...children);
  return made;
}

const key = (name) => element("kbd", {}, name);

function saveFile(blob, name) {
  const link = element("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}

// Loading

async function reporting(work) {
  try {
    await work();
    problem = "";
  } catch (error) {
    problem = error.message;
  }
  showStatus();
}

async function loadPiles() {
  const turn = ++refreshes;
  const listing = await backend.listing();
  if (turn !== refreshes) return;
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
  return reporting(async () => {
    await loadPiles();
    const old = pile;
    const fresh = old?.person ? await studentPile(old.person) : piles.find((one) => one.id === old?.id);
    if (pile !== old) return;
    if (!fresh) return openPile(unfinished() ?? piles[0] ?? null);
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

function loadAhead() {
  const ahead = item ? following() : [];
  [...ahead.filter((one) => !isMarked(one)).slice(0, LOOK_AHEAD), ...ahead.slice(0, 2)].forEach(loadBody);
}

// Moving about

const unfinished = () => piles.find((one) => !one.items.every(isMarked));

function following() {
  const at = pile.items.indexOf(item);
  return pile.items.slice(at + 1).concat(pile.items.slice(0, Math.max(at, 0)));
}

function openPile(next, first) {
  [pile, trail] = [next, []];
  if (!pile?.person) lastQuestion = pile?.id;
  const worthALook = pile?.person ? (one) => scoreOf(one) !== guides[one.guide].points : (one) => !isMarked(one);
  show(first ?? pile?.items.find(worthALook) ?? pile?.items[0] ?? null);
}

function openStudent(person) {
  return reporting(async () => openPile(await studentPile(person)));
}

function openQuestion(id) {
  const open = () => openPile(piles.find((one) => one.id === id) ?? unfinished() ?? piles[0] ?? null);
  // A mark given on a student's page may belong to a question's pile too.
  return pile?.person ? reporting(() => loadPiles().then(open)) : open();
}

function goTo(next) {
  if (item && next !== item) trail.push(item.id);
  show(next);
}

function step(by) {
  const next = item && pile.items[pile.items.indexOf(item) + by];
  if (next) (by > 0 ? goTo : show)(next);
}

function back() {
  const id = trail.pop();
  const earlier = pile?.items.find((one) => one.id === id) ?? (item ? null : pile?.items.at(-1));
  if (earlier) show(earlier);
  else step(-1);
}

function onward() {
  if (pile?.person) openQuestion(lastQuestion);
  else if (unfinished()) openPile(unfinished());
  else backend.download?.();
}

// Marking

const asDraft = (given, one) => ({ ...given, score: given.score === null ? "" : number(given.score), before: one.given });
const draft = () => drafts.get(item.id) ?? asDraft(item.given, item);

// An answer that came in after an identical one was marked starts from that mark.
const twinOf = (one) => !isMarked(one) && !one.history.length &&
  pile.items.find((other) => isMarked(other) && other.stamp === one.stamp && other.guide === one.guide);

function offerTwinsMark() {
  const { given } = (!drafts.has(item.id) && twinOf(item)) || {};
  if (given) drafts.set(item.id, asDraft(given, item));
}

function edit(change) {
  if (!item || item !== shownItem) return;
  drafts.keep(item.id, { ...draft(), ...change });
  showDraft();
}

function tick(ticked) {
  const { rubric } = guides[item.guide];
  const sum = ticked.reduce((total, line) => total + (rubric[line - 1]?.points ?? 0), 0);
  edit({ ticked: ticked.sort((a, b) => a - b), score: ticked.length ? number(sum) : "" });
}

function toggle(line) {
  const { ticked } = draft();
  if (line === 0) edit({ ticked: [], score: "0" });
  else if (guides[item.guide].rubric[line - 1]) {
    tick(ticked.includes(line) ? ticked.filter((one) => one !== line) : [...ticked, line]);
  }
}

function fullMarks() {
  const { rubric, points } = guides[item.guide];
  edit({ ticked: rubric.map((_, at) => at + 1), score: number(points) });
}

// The score, null for none, or else a sentence on what is wrong with it.
function parseScore(typed) {
  const { points, rubric } = guides[item.guide];
  const text = typed.normalize("NFKC").trim();
  if (!text) {
    if (item.auto !== null) return null;
    return rubric.length ? "Tick a line, or press 0 for no marks." : "Type a score.";
  }
  if (!/^[+-]?(\d+[.,]?\d*|[.,]\d+)$/.test(text)) return `“${typed}” is not a number.`;
  const score = +number(+text.replace(",", "."));
  return score >= 0 && score <= +number(points) ? score : `${text} is outside 0 to ${number(points)}.`;
}

function save() {
  if (item !== shownItem) return;
  const { score: typed, comment, ticked, before } = draft();
  const score = drafts.has(item.id) || scoreOf(item) === null ? parseScore(typed) : item.given.score;
  if (typeof score === "string") {
    if (typed) focusScore();
    return showError(score, true);
  }
  if (comment.length > MAX_COMMENT) return showError(`The comment has over ${counted(MAX_COMMENT, "character")}.`);
  if (drafts.has(item.id)) store({ score, comment: comment.trim(), ticked }, before);
  if (pile.person) return item === pile.items.at(-1) ? show(item) : step(1);
  goTo(following().find((one) => !isMarked(one)) ?? null);
  if (!item) refresh();
}

function store(after, before) {
  const { id, guide, stamp } = item;
  const { lesson, task } = guides[guide];
  const change = { id, guide, lesson, task, stamp, before, after, people: item.people.map((one) => one.id) };
  Object.assign(change, { marker: backend.marker(), time: new Date().toISOString() });
  drafts.drop(id);
  refusals.drop(`${guide} ${change.people[0]}`);
  if (isSameMark(after, before) && `${after.ticked}` === `${before.ticked}`) return;
  applyChange(item, change);
  backend.save(change);
}

function removeMark() {
  store({ score: null, comment: "", ticked: [] }, item.given);
  show(item);
}

function onRefused(change, reason) {
  refusals.keep(`${change.guide} ${change.people[0]}`, { change, reason });
  refresh();
}

// Open the answer as it now is, with the refused mark entered but not saved.
function revisit(name) {
  const { guide, people: [student], after } = refusals.get(name).change;
  return reporting(async () => {
    await loadPiles();
    let where = piles.find((one) => itemOf(one, guide, student));
    where ??= await studentPile(people.find(({ id }) => id === student) ?? { id: student });
    const found = itemOf(where, guide, student);
    if (found) {
      drafts.keep(found.id, asDraft(after, found));
      refusals.drop(name);
    }
    openPile(where, found);
  });
}

// Drawing

function show(next) {
  const isSameAnswer = next && next.id === shownItem?.id;
  item = next;
  $("desk").hidden = !item;
  $("done").hidden = !!item;
  if (!isSameAnswer && !$("chooser").open) document.activeElement.blur();
  showHeader();
  if (!item) return showDone();
  showGuide(item.guide);
  offerTwinsMark();
  showAnswer(isSameAnswer);
  showDraft();
  requestAnimationFrame(() => setTimeout(loadAhead));
}

function showHeader() {
  const guide = guides[(item ?? pile?.items[0])?.guide];
  $("lesson").textContent = guide?.lessonTitle ?? "Marking";
  $("title").textContent = pile?.title ?? "Questions";
  $("tasks").hidden = !pile?.person;
  $("strip").hidden = !pile || !!pile.person;
  $("progress").textContent = "";
  if (pile?.person) return showTasks();
  if (!pile) return;
  const left = pile.items.filter((one) => !isMarked(one)).length;
  $("progress").textContent = progress(pile) + (left ? ` · ${grouped(left)} to read` : "");
  document.title = `Marking: ${pile.title}`;
  showStrip();
}

function progress({ items }) {
  return `${grouped(headcount(items.filter(isMarked)))} of ${grouped(headcount(items))} marked`;
}

// A cell for each answer. In a large class they merge into runs, which are far fewer to draw.
function showStrip() {
  const strip = $("strip");
  if (!pile || pile.person) return;
  const style = getComputedStyle(strip);
  const [marked, waiting, here] = ["--good", "--line", "--ink"].map((name) => style.getPropertyValue(name));
  const pen = strip.getContext("2d", { willReadFrequently: true });
  const width = strip.width / pile.items.length;
  const gap = width > 5 * devicePixelRatio ? Math.round(2 * devicePixelRatio) : 0;
  function cells(from, to, colour, top) {
    const [left, right] = [Math.round(from * width), Math.round(to * width)];
    pen.fillStyle = colour;
    pen.fillRect(left, top, Math.max(top ? 1 : 3, right - left - gap), strip.height - 2 * top);
  }
  pen.clearRect(0, 0, strip.width, strip.height);
  let from = 0;
  pile.items.forEach((one, at) => {
    const next = pile.items[at + 1];
    if (!gap && next && isMarked(next) === isMarked(one)) return;
    cells(from, at + 1, isMarked(one) ? marked : waiting, 3);
    from = at + 1;
  });
  const at = pile.items.indexOf(item);
  if (item) cells(at, at + 1, here, 0);
}

function showTasks() {
  const lessonOf = (one) => guides[one.guide].lesson;
  const within = (lesson) => pile.items.filter((one) => lessonOf(one) === lesson);
  const tab = (name, own) => {
    const sum = (value) => own.reduce((total, one) => total + value(one), 0);
    const [score, points] = [sum(scoreOf), sum((one) => guides[one.guide].points)];
    const waits = own.some((one) => scoreOf(one) === null);
    const className = waits ? "wait" : score >= points ? "good" : "bad";
    const text = `${waits && own.length === 1 ? "?" : number(score)}/${number(points)}`;
    const properties = { className, "aria-current": own.includes(item), onclick: () => goTo(own[0]) };
    return element("button", properties, `${name} `, element("b", {}, text));
  };
  const lessons = [...new Set(pile.items.map(lessonOf))];
  $("tasks").replaceChildren(
    ...lessons.map((lesson) => tab(lesson, within(lesson))),
    element("hr", { hidden: lessons.length < 2 }),
    ...(item ? within(lessonOf(item)) : []).map((one) => tab(guides[one.guide].title, [one])),
  );
  $("progress").append(element("button", { className: "plain", onclick: onward }, key("Esc"), " Back to the questions"));
}

function showGuide(name) {
  const guide = guides[name];
  if (showGuide.shown === guide) return;
  showGuide.shown = guide;
  $("question").innerHTML = guide.question;
  $("model").innerHTML = guide.model;
  $("model-box").hidden = !guide.model;
  $("out-of").textContent = `of ${number(guide.points)}`;
  $("rubric").hidden = $("rubric-title").hidden = $("digit-keys").hidden = !guide.rubric.length;
  const lines = guide.rubric.map(({ points, html }, at) => [at + 1, html, `+${number(points)}`]);
  $("rubric").replaceChildren(
    ...[...lines, [0, "None of these", "0"]].map(([line, innerHTML, points]) =>
      element(
        "button",
        { role: "checkbox", value: line, onclick: () => toggle(line) },
        key(line < 10 ? line : "·"), element("span", { innerHTML }), element("b", {}, points),
      ),
    ),
  );
}

function showAnswer(isOnScreen) {
  const isNamed = showNames || !!pile.person;
  const [wanted, body] = [item, loadBody(item)];
  $("place").textContent = pile.person ? "Answer" : `Answer ${pile.items.indexOf(item) + 1} of ${pile.items.length}`;
  $("shared").textContent = item.people.length > 1 ? `${item.people.length} students, one mark` : "";
  if (twinOf(item)) $("shared").textContent = "Same as a marked answer";
  $("names").textContent = showNames && !pile.person ? item.people.map(({ name }) => name).join(", ") : "";
  $("toggle-names").hidden = !!pile.person;
  $("toggle-names").textContent = showNames ? "Hide names" : "Show names";
  showHistory();
  if (body instanceof Promise) {
    shownItem = null;
    $("files").replaceChildren();
    $("answer").replaceChildren(element("p", { className: "loading soft" }, "Loading…"));
    const retry = (error) => {
      if (item !== wanted) return;
      $("answer").replaceChildren(element("p", { className: "notice bad" }, `This answer cannot be shown. ${error.message}`));
      setTimeout(() => item === wanted && showAnswer(), 2000);
    };
    return body.then(() => item === wanted && showAnswer(), retry);
  }
  shownItem = item;
  if (!isOnScreen) {
    $("answer").innerHTML = body.html;
    $("answer").scrollTo(0, 0);
  }
  showMore();
  $("files").replaceChildren(
    ...body.files.map(({ name, suffix }, position) => {
      const shown = isNamed ? name : `${position ? "other file" : "original"}${suffix}`;
      const onclick = () => reporting(async () => saveFile(await backend.original(wanted, position), shown));
      return element("button", { onclick, title: "Download this file as it was handed in" }, `↓ ${shown} `, position ? "" : key("O"));
    }),
  );
}

// A marker must not miss the end of an answer because no scroll bar is drawn.
function showMore() {
  const { scrollHeight, scrollTop, clientHeight } = $("answer");
  $("more").hidden = scrollHeight - scrollTop - clientHeight < 16;
}

function showHistory() {
  const lines = item.history.map(({ score, comment, marker, time, isForEarlierAnswer }, at) => {
    const when = time && new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const what = score === null ? (comment ? "Comment" : "Mark removed") : `Marked ${number(score)}`;
    const isOld = isForEarlierAnswer || at < item.history.length - 1;
    const parts = [`${what}${marker ? ` by ${marker}` : ""}`, when, isOld && comment && `“${comment}”`];
    const lead = isForEarlierAnswer ? "An earlier answer: " : isOld ? "Before: " : "";
    return element("p", {}, lead + parts.filter(Boolean).join(" · "));
  });
  if (isMarked(item) || item.given.comment) {
    lines.at(-1)?.append(element("button", { id: "remove", className: "plain soft", onclick: removeMark }, "Remove the mark"));
  }
  $("history").replaceChildren(...lines.reverse());
}

function showDraft() {
  const { score, comment, ticked } = draft();
  // Setting an equal value would move the caret.
  if ($("score").value !== score) $("score").value = score;
  if ($("comment").value !== comment) $("comment").value = comment;
  $("score").placeholder = item.auto === null ? "" : number(item.auto);
  for (const line of $("rubric").children) {
    line.setAttribute("aria-checked", +line.value ? ticked.includes(+line.value) : score === "0" && !ticked.length);
  }
  showError("");
  showStatus();
}

function showError(text, isAboutScore = false) {
  $("error").textContent = text;
  $("score").setAttribute("aria-invalid", isAboutScore);
}

function showDone() {
  shownItem = null;
  const scored = pile?.items.filter(isMarked) ?? [];
  const next = unfinished();
  const counts = new Map();
  for (const { given, people } of scored) counts.set(given.score, (counts.get(given.score) ?? 0) + people.length);
  const mean = [...counts].reduce((sum, [score, count]) => sum + score * count, 0) / headcount(scored);
  const summary = scored.length ? `${progress(pile)}, with a mean of ${+mean.toFixed(2)} of ${number(guides[pile.id].points)}. ` : "";
  const ending = backend.download ? "Save the CSV, and send it back." : "You can stop “linreg review” with Ctrl+C.";
  $("done-title").textContent = pile?.person ? "Nothing was handed in" : next ? `${pile.title}: done` : "Nothing is left to mark";
  $("done-text").textContent = summary + (next || !scored.length ? "" : ending);
  $("spread").replaceChildren(
    ...[...counts].sort(([a], [b]) => b - a).flatMap(([score, count]) => {
      const bar = element("i");
      bar.style.width = `${(100 * count) / Math.max(...counts.values())}%`;
      return [element("b", {}, number(score)), bar, element("span", { className: "soft" }, counted(count, "student"))];
    }),
  );
  const action = pile?.person ? "Back to the questions" : next ? `Next: ${next.title}` : backend.download && "Save CSV";
  $("onward").hidden = !action;
  $("onward").replaceChildren(`${action} `, key("↵"));
  showStatus();
}

function showStatus() {
  let { text, tone, alert } = backend.status();
  if (refusals.size) [text, tone] = ["Not saved", "bad"];
  else if (tone === "good" && drafts.has(item?.id)) [text, tone] = ["↵ to save", "wait"];
  $("status").textContent = text;
  $("status").className = tone;
  const messages = [alert, !alert && problem].filter(Boolean);
  // A screen reader reads alerts out each time that they are drawn.
  const summary = JSON.stringify([messages, [...refusals]]);
  if (summary === showStatus.shown) return;
  showStatus.shown = summary;
  $("alerts").replaceChildren(
    ...messages.map((message) => element("div", {}, element("span", {}, message))),
    ...[...refusals].map(([name, { change: { after, task, lesson }, reason }]) => {
      const mark = `${after.score ?? "comment"}${after.comment ? ` (“${after.comment.slice(0, 80)}”)` : ""}`;
      return element(
        "div",
        {},
        element("span", {}, element("b", {}, `Your ${mark} for ${task || lesson} was not saved. `), reason),
        element("button", { onclick: () => revisit(name) }, "Look again ", key("R")),
        element("button", { onclick: () => (refusals.drop(name), showStatus()) }, "Discard"),
      );
    }),
  );
}

// Lists to choose from

function option(label, detail, choose, tone = "") {
  const properties = { role: "option", className: tone, onclick: choose, "aria-selected": false };
  return element("div", properties, element("span", { dir: "auto" }, ...label), element("span", {}, detail));
}

const selected = (list) => list.querySelector('[aria-selected="true"]');

function moveSelection(list, by) {
  const options = [...list.querySelectorAll('[role="option"]')];
  const next = options[Math.max(0, Math.min(options.length - 1, options.indexOf(selected(list)) + by))];
  options.forEach((one) => one.setAttribute("aria-selected", one === next));
  next?.scrollIntoView({ block: "nearest" });
  return next;
}

function matching(typed, things, textOf) {
  const words = folded(typed).split(/\s+/);
  return things.filter((thing) => ((text) => words.every((word) => text.includes(word)))(folded(textOf(thing))));
}

function openChooser(prompt, things, textOf, optionOf) {
  $("filter").value = "";
  $("filter").placeholder = $("filter").ariaLabel = prompt;
  $("filter").oninput = () => {
    const found = matching($("filter").value, things, textOf);
    const rest = found.length ? found.length > MAX_CHOICES && `${found.length - MAX_CHOICES} more: keep typing.` : "Nothing matches.";
    $("choices").replaceChildren(...found.slice(0, MAX_CHOICES).map(optionOf), element("p", { className: "soft", hidden: !rest }, rest));
    moveSelection($("choices"), 1);
  };
  $("filter").oninput();
  $("chooser").showModal();
}

function choosePile() {
  openChooser("Go to a question", piles, (one) => `${one.title} ${one.id}`, (one) => {
    const isDone = one.items.every(isMarked);
    const label = [one.title, element("small", {}, guides[one.id].lesson)];
    return option(label, (isDone ? "✓ " : "") + progress(one), () => openQuestion(one.id), isDone ? "good" : "");
  });
}

function chooseStudent() {
  const textOf = (person) => [person.name, person.id, ...person.aliases].join(" ");
  openChooser("A student's name or id", people, textOf, (person) =>
    option([person.name], person.id === person.name ? "" : person.id, () => openStudent(person)),
  );
}

// Each line of an earlier comment can be reused, in place of the line that is being typed.
function suggestComments() {
  const uses = new Map();
  for (const one of piles.find(({ id }) => id === item.guide)?.items ?? pile.items) {
    for (const line of one.given.comment.split("\n")) if (line) uses.set(line, (uses.get(line) ?? 0) + 1);
  }
  const kept = $("comment").value.split("\n");
  const typed = kept.pop();
  const found = matching(typed, [...uses].filter(([line]) => line !== typed && !kept.includes(line)), ([line]) => line);
  $("earlier").hidden = !found.length;
  $("earlier").replaceChildren(
    ...found.sort((a, b) => b[1] - a[1]).slice(0, MAX_CHOICES).map(([line, count]) =>
      option([line], `${count}×`, () => edit({ comment: [...kept, line].join("\n") })),
    ),
  );
}

// Keys and clicks

function focusScore() {
  $("score").focus();
  $("score").select();
}

function toggleNames() {
  showNames = !showNames;
  showAnswer(true);
}

const scrollAnswer = (top) => $("answer").scrollBy({ top });
const ANYWHERE = {
  q: choosePile,
  f: () => backend.student && chooseStudent(),
  d: () => backend.download?.(),
  r: () => refusals.size && revisit([...refusals.keys()][0]),
  Enter: () => (item ? save() : onward()),
  ArrowLeft: back,
  Escape: () => pile?.person && onward(),
};
const ON_AN_ANSWER = {
  a: fullMarks,
  s: focusScore,
  c: () => $("comment").focus(),
  n: toggleNames,
  o: () => $("files").firstChild?.click(),
  ArrowRight: () => step(1),
  ArrowDown: () => scrollAnswer(80),
  ArrowUp: () => scrollAnswer(-80),
  PageDown: () => scrollAnswer(0.85 * $("answer").clientHeight),
  PageUp: () => scrollAnswer(-0.85 * $("answer").clientHeight),
};

function actionInChooser({ key }) {
  if (key === "Enter") return () => selected($("choices"))?.click();
  if (key === "ArrowDown" || key === "ArrowUp") return () => moveSelection($("choices"), key === "ArrowUp" ? -1 : 1);
}

function actionInBox({ key, shiftKey, target }) {
  if (key === "Escape" || (key === "Enter" && target.id === "marker")) return () => target.blur();
  if (key === "Enter" && !shiftKey) return save;
  // No score holds a letter, so this one can lead on to the comment.
  if (target.id === "score" && key === "c") return ON_AN_ANSWER.c;
  if (target.id === "score" && key === "ArrowLeft" && !target.value) return back;
  const isBrowsing = selected($("earlier")) || (key === "ArrowDown" && target.selectionStart === target.value.length);
  if (target.id === "comment" && !$("earlier").hidden && isBrowsing && ["ArrowDown", "ArrowUp"].includes(key)) {
    return () => moveSelection($("earlier"), key === "ArrowUp" ? -1 : 1).onclick();
  }
}

function actionOnPage({ key, code, target }) {
  if (key === "Enter" && target.matches("button:not([role])")) return;
  // On other layouts than the Latin, and for the digits of a French one, the key's place counts.
  const place = /^(?:Digit|Key)(.)$/.exec(code)?.[1];
  const name = key.length > 1 ? key : (/[a-z\d.,]/i.test(key) ? key : (place ?? key)).toLowerCase();
  if (item && /^[\d.,]$/.test(name)) return () => typeNumber(name);
  if (name !== "Shift") digits = null;
  return ANYWHERE[name] ?? (item && ON_AN_ANSWER[name]);
}

// Digits tick the rubric's lines. If a decimal sign follows, they were the start of a score.
function typeNumber(sign) {
  if (item !== shownItem) return;
  if (digits?.id !== item.id) digits = { id: item.id, typed: "", ticked: draft().ticked };
  digits.typed += sign;
  if (guides[item.guide].rubric.length && /\d/.test(sign)) return toggle(+sign);
  edit({ score: digits.typed, ticked: digits.ticked });
  digits = null;
  $("score").focus();
}

document.addEventListener("keydown", (event) => {
  if (event.isComposing || event.altKey || ((event.ctrlKey || event.metaKey) && event.key !== "Enter")) return;
  const where = $("chooser").open ? actionInChooser : event.target.matches("input, textarea") ? actionInBox : actionOnPage;
  const action = where(event);
  if (!action) return;
  event.preventDefault();
  // A key that is held down must not mark.
  if (!event.repeat || /^(Arrow|Page)/.test(event.key)) action();
});

// A click leaves the focus where it is, so that Enter still saves.
document.addEventListener("mousedown", (event) => {
  digits = null;
  if (event.target.closest('button, [role="listbox"]')) event.preventDefault();
  if (event.target.closest("#rubric")) document.activeElement.blur();
});

const CLICKS = {
  save, back, onward,
  skip: () => step(1),
  more: ON_AN_ANSWER.PageDown,
  "toggle-names": toggleNames,
  "open-piles": choosePile,
  "open-people": chooseStudent,
  download: ANYWHERE.d,
  earlier: () => $("comment").blur(),
  chooser: (event) => event.target !== $("filter") && ($("filter").blur(), $("chooser").close()),
  strip: (event) => goTo(pile.items[Math.floor((event.offsetX / $("strip").clientWidth) * pile.items.length)] ?? item),
};
for (const [id, action] of Object.entries(CLICKS)) $(id)?.addEventListener("click", action);
$("score").addEventListener("input", () => edit({ score: $("score").value }));
$("comment").addEventListener("input", () => (edit({ comment: $("comment").value }), suggestComments()));
$("comment").addEventListener("focus", suggestComments);
$("comment").addEventListener("blur", () => ($("earlier").hidden = true));
for (const name of ["scroll", "load"]) $("answer").addEventListener(name, showMore, true);
new ResizeObserver(showMore).observe($("answer"));
new ResizeObserver(([{ contentRect }]) => {
  $("strip").width = contentRect.width * devicePixelRatio;
  showStrip();
}).observe($("strip"));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", showStrip);
addEventListener("beforeunload", (event) => backend.status().isAtRisk && event.preventDefault());

reporting(async () => {
  await loadPiles();
  pile = unfinished() ?? piles[0] ?? null;
  if (unfinished()) openPile(pile);
  else show(null);
}).then(backend.start);
