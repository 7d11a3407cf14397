// Moving between answers, questions and students.

// A correction that was entered and then left must not be forgotten.
const isWaiting = (one) => !isMarked(one) || drafts.has(one.id);
const unfinished = () => piles.find((one) => one.items.some(isWaiting));

function following() {
  const at = pile.items.indexOf(item);
  return pile.items.slice(at + 1).concat(pile.items.slice(0, Math.max(at, 0)));
}

function openPile(next, first) {
  [pile, trail] = [next, []];
  if (!pile?.person) lastQuestion = pile?.id;
  const worthALook = pile?.person ? (one) => scoreOf(one) !== guides[one.guide].points : isWaiting;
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
