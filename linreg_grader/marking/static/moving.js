// Moving between answers, questions and students.

// An item with an unsaved edit waits too, so that the marker comes back to it.
const isWaiting = (one) => !isMarked(one) || drafts.has(one.id);
const firstUnfinishedPile = () => piles.find((one) => one.items.some(isWaiting));

function itemsAfterCurrent() {
  const at = pile.items.indexOf(item);
  return pile.items.slice(at + 1).concat(pile.items.slice(0, Math.max(at, 0)));
}

function openPile(next, first) {
  [pile, visited] = [next, []];
  if (!pile?.person) lastQuestion = pile?.id;
  const needsAttention = pile?.person ? (one) => scoreOf(one) !== guides[one.guide].points : isWaiting;
  show(first ?? pile?.items.find(needsAttention) ?? pile?.items[0] ?? null);
}

function openStudent(person) {
  return showingErrors(async () => openPile(await studentPile(person)));
}

function openQuestion(id) {
  const open = () => openPile(piles.find((one) => one.id === id) ?? firstUnfinishedPile() ?? piles[0] ?? null);
  // A mark given on a student's page may belong to a question's pile too.
  return pile?.person ? showingErrors(() => loadPiles().then(open)) : open();
}

function goTo(next) {
  if (item && next !== item) visited.push(item.id);
  show(next);
}

function step(by) {
  const next = item && pile.items[pile.items.indexOf(item) + by];
  if (!next) return;
  if (by > 0) goTo(next);
  else show(next);
}

function back() {
  const id = visited.pop();
  const earlier = pile?.items.find((one) => one.id === id) ?? (item ? null : pile?.items.at(-1));
  if (earlier) show(earlier);
  else step(-1);
}

// Leave a student or a finished question. After the last question, save the CSV if there is one.
function onward() {
  if (pile?.person) openQuestion(lastQuestion);
  else if (firstUnfinishedPile()) openPile(firstUnfinishedPile());
  else backend.download?.();
}
