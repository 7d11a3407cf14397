// Entering a mark, checking it and saving it.

const asDraft = (given, one) => ({ ...given, score: given.score === null ? "" : formatNumber(given.score), before: one.given });
const draft = () => drafts.get(item.id) ?? asDraft(item.given, item);

// An answer that came in after an identical one was marked starts from that mark.
const markedDuplicate = (one) => !isMarked(one) && !one.history.length &&
  pile.items.find((other) => isMarked(other) && other.stamp === one.stamp && other.guide === one.guide);

function copyMarkOfDuplicate() {
  const { given } = (!drafts.has(item.id) && markedDuplicate(item)) || {};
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
  edit({ ticked: ticked.sort((a, b) => a - b), score: ticked.length ? formatNumber(sum) : "" });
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
  edit({ ticked: rubric.map((_, at) => at + 1), score: formatNumber(points) });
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
  const score = +formatNumber(+text.replace(",", "."));
  return score >= 0 && score <= +formatNumber(points) ? score : `${text} is outside 0 to ${formatNumber(points)}.`;
}

function save() {
  if (item !== shownItem) return;
  const { score: typed, comment, ticked, before } = draft();
  const score = drafts.has(item.id) || scoreOf(item) === null ? parseScore(typed) : item.given.score;
  if (typeof score === "string") {
    // The error asks for a digit, which must not land in the comment.
    if (typed) focusScore();
    else $("comment").blur();
    return showError(score, true);
  }
  if (comment.length > MAX_COMMENT) return showError(`The comment has over ${counted(MAX_COMMENT, "character")}.`);
  if (drafts.has(item.id)) store({ score, comment: comment.trim(), ticked }, before);
  if (pile.person) return item === pile.items.at(-1) ? show(item) : step(1);
  goTo(itemsAfterCurrent().find(isWaiting) ?? null);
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
  return showingErrors(async () => {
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
