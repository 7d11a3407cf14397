// Keys and clicks, and the page's start.

function focusScore() {
  $("score").focus();
  $("score").select();
}

function toggleNames() {
  showNames = !showNames;
  showAnswer(true);
}

const scrollAnswer = (top) => $("answer").scrollBy({ top });
const GLOBAL_KEYS = {
  q: choosePile,
  f: () => backend.student && chooseStudent(),
  d: () => backend.download?.(),
  r: () => refusals.size && revisit([...refusals.keys()][0]),
  Enter: () => (item ? save() : onward()),
  ArrowLeft: back,
  Escape: () => pile?.person && onward(),
};
const ANSWER_KEYS = {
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
  // A score has no letters, so C can move from the score to the comment.
  if (target.id === "score" && key === "c") return ANSWER_KEYS.c;
  if (target.id === "score" && key === "ArrowLeft" && !target.value) return back;
  const isBrowsing = selected($("earlier")) || (key === "ArrowDown" && target.selectionStart === target.value.length);
  if (target.id === "comment" && !$("earlier").hidden && isBrowsing && ["ArrowDown", "ArrowUp"].includes(key)) {
    return () => moveSelection($("earlier"), key === "ArrowUp" ? -1 : 1).onclick();
  }
}

function actionOnPage({ key, code, target }) {
  if (key === "Enter" && target.matches("button:not([role])")) return;
  // Non-Latin layouts, and the French one for digits, type other signs: use the physical key.
  const place = /^(?:Digit|Key)(.)$/.exec(code)?.[1];
  const name = key.length > 1 ? key : (/[a-z\d.,]/i.test(key) ? key : (place ?? key)).toLowerCase();
  if (item && /^[\d.,]$/.test(name)) return () => typeNumber(name);
  if (name !== "Shift") typedDigits = null;
  return GLOBAL_KEYS[name] ?? (item && ANSWER_KEYS[name]);
}

// Digits tick the rubric's lines. If a decimal sign follows, they were the start of a score.
function typeNumber(sign) {
  if (item !== shownItem) return;
  if (typedDigits?.id !== item.id) typedDigits = { id: item.id, typed: "", ticked: draft().ticked };
  typedDigits.typed += sign;
  if (guides[item.guide].rubric.length && /\d/.test(sign)) return toggle(+sign);
  edit({ score: typedDigits.typed, ticked: typedDigits.ticked });
  typedDigits = null;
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
  typedDigits = null;
  if (event.target.closest('button, [role="listbox"]')) event.preventDefault();
  if (event.target.closest("#rubric")) document.activeElement.blur();
});

const CLICKS = {
  save, back, onward,
  skip: () => step(1),
  more: ANSWER_KEYS.PageDown,
  "toggle-names": toggleNames,
  "open-piles": choosePile,
  "open-people": chooseStudent,
  download: GLOBAL_KEYS.d,
  earlier: () => $("comment").blur(),
  chooser(event) {
    if (event.target === $("filter")) return;
    $("filter").blur();
    $("chooser").close();
  },
  strip: (event) => goTo(pile.items[Math.floor((event.offsetX / $("strip").clientWidth) * pile.items.length)] ?? item),
};
for (const [id, action] of Object.entries(CLICKS)) $(id)?.addEventListener("click", action);
$("score").addEventListener("input", () => edit({ score: $("score").value }));
$("comment").addEventListener("input", () => {
  edit({ comment: $("comment").value });
  suggestComments();
});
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

showingErrors(async () => {
  await loadPiles();
  pile = firstUnfinishedPile() ?? piles[0] ?? null;
  if (firstUnfinishedPile()) openPile(pile);
  else show(null);
}).then(backend.start);
