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
