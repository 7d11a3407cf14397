// Drawing the page. Only HTML that Python has made safe is set as HTML; all else is set as text.

function show(next) {
  const isSameAnswer = next && next.id === shownItem?.id;
  item = next;
  $("desk").hidden = !item;
  $("done").hidden = !!item;
  if (!isSameAnswer && !$("chooser").open) document.activeElement.blur();
  showHeader();
  if (!item) return showDone();
  showGuide(item.guide);
  copyMarkOfDuplicate();
  showAnswer(isSameAnswer);
  showDraft();
  requestAnimationFrame(() => setTimeout(prefetch));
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
  const left = pile.items.filter(isWaiting).length;
  $("progress").textContent = progress(pile) + (left ? ` · ${formatCount(left)} to read` : "");
  document.title = `Marking: ${pile.title}`;
  showStrip();
}

function progress({ items }) {
  return `${formatCount(headcount(items.filter(isMarked)))} of ${formatCount(headcount(items))} marked`;
}

// The progress bar has a cell for each answer. In a large class, equal neighbours are drawn as one.
function showStrip() {
  const strip = $("strip");
  if (!pile || pile.person) return;
  const style = getComputedStyle(strip);
  const [marked, waiting, here] = ["--good", "--line", "--ink"].map((name) => style.getPropertyValue(name));
  const context = strip.getContext("2d", { willReadFrequently: true });
  const width = strip.width / pile.items.length;
  const gap = width > 5 * devicePixelRatio ? Math.round(2 * devicePixelRatio) : 0;
  function cells(from, to, colour, top) {
    const [left, right] = [Math.round(from * width), Math.round(to * width)];
    context.fillStyle = colour;
    context.fillRect(left, top, Math.max(top ? 1 : 3, right - left - gap), strip.height - 2 * top);
  }
  context.clearRect(0, 0, strip.width, strip.height);
  let from = 0;
  pile.items.forEach((one, at) => {
    const next = pile.items[at + 1];
    if (!gap && next && isWaiting(next) === isWaiting(one)) return;
    cells(from, at + 1, isWaiting(one) ? waiting : marked, 3);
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
    const text = `${waits && own.length === 1 ? "?" : formatNumber(score)}/${formatNumber(points)}`;
    const properties = { className, "aria-current": own.includes(item), onclick: () => goTo(own[0]) };
    return element("button", properties, `${name} `, element("b", {}, text));
  };
  const lessons = [...new Set(pile.items.map(lessonOf))];
  $("tasks").replaceChildren(
    ...lessons.map((lesson) => tab(lesson, within(lesson))),
    element("hr", { hidden: lessons.length < 2 }),
    ...(item ? within(lessonOf(item)) : []).map((one) => tab(guides[one.guide].title, [one])),
  );
  $("progress").append(element("button", { className: "plain", onclick: onward }, kbd("Esc"), " Back to the questions"));
}

function showGuide(name) {
  const guide = guides[name];
  if (showGuide.shown === guide) return;
  showGuide.shown = guide;
  $("question").innerHTML = guide.question;
  $("model").innerHTML = guide.model;
  $("model-box").hidden = !guide.model;
  $("out-of").textContent = `of ${formatNumber(guide.points)}`;
  $("rubric").hidden = $("rubric-title").hidden = $("digit-keys").hidden = !guide.rubric.length;
  const lines = guide.rubric.map(({ points, html }, at) => [at + 1, html, `+${formatNumber(points)}`]);
  $("rubric").replaceChildren(
    ...[...lines, [0, "None of these", "0"]].map(([line, innerHTML, points]) =>
      element(
        "button",
        { role: "checkbox", value: line, onclick: () => toggle(line) },
        kbd(line < 10 ? line : "·"), element("span", { innerHTML }), element("b", {}, points),
      ),
    ),
  );
}

function showAnswer(isOnScreen) {
  const isNamed = showNames || !!pile.person;
  const [wanted, body] = [item, loadBody(item)];
  $("place").textContent = pile.person ? "Answer" : `Answer ${pile.items.indexOf(item) + 1} of ${pile.items.length}`;
  $("shared").textContent = item.people.length > 1 ? `${item.people.length} students, one mark` : "";
  if (markedDuplicate(item)) $("shared").textContent = "Same as a marked answer";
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
      const onclick = () => showingErrors(async () => saveFile(await backend.original(wanted, position), shown));
      return element("button", { onclick, title: "Download this file as it was handed in" }, `↓ ${shown} `, position ? "" : kbd("O"));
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
    const what = score === null ? (comment ? "Comment" : "Mark removed") : `Marked ${formatNumber(score)}`;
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
  $("score").placeholder = item.auto === null ? "" : formatNumber(item.auto);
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
  const next = firstUnfinishedPile();
  const counts = new Map();
  for (const { given, people } of scored) counts.set(given.score, (counts.get(given.score) ?? 0) + people.length);
  const mean = [...counts].reduce((sum, [score, count]) => sum + score * count, 0) / headcount(scored);
  const summary = scored.length ? `${progress(pile)}, with a mean of ${+mean.toFixed(2)} of ${formatNumber(guides[pile.id].points)}. ` : "";
  const ending = backend.download ? "Save the CSV, and send it back." : "You can stop “linreg review” with Ctrl+C.";
  $("done-title").textContent = pile?.person ? "Nothing was handed in" : next ? `${pile.title}: done` : "Nothing is left to mark";
  $("done-text").textContent = summary + (next || !scored.length ? "" : ending);
  $("spread").replaceChildren(
    ...[...counts].sort(([a], [b]) => b - a).flatMap(([score, count]) => {
      const bar = element("i");
      bar.style.width = `${(100 * count) / Math.max(...counts.values())}%`;
      return [element("b", {}, formatNumber(score)), bar, element("span", { className: "soft" }, counted(count, "student"))];
    }),
  );
  const action = pile?.person ? "Back to the questions" : next ? `Next: ${next.title}` : backend.download && "Save CSV";
  $("onward").hidden = !action;
  $("onward").replaceChildren(`${action} `, kbd("↵"));
  showStatus();
}

function showStatus() {
  let { text, tone, alert } = backend.status();
  if (refusals.size) [text, tone] = ["Not saved", "bad"];
  else if (tone === "good" && drafts.has(item?.id)) [text, tone] = ["↵ to save", "wait"];
  $("status").textContent = text;
  $("status").className = tone;
  const messages = [alert, !alert && pageError].filter(Boolean);
  // A screen reader reads alerts out each time that they are drawn.
  const summary = JSON.stringify([messages, [...refusals]]);
  if (summary === showStatus.shown) return;
  showStatus.shown = summary;
  $("alerts").replaceChildren(
    ...messages.map((message) => element("div", {}, element("span", {}, message))),
    ...[...refusals].map(([name, { change: { after, task, lesson }, reason }]) => {
      const mark = `${after.score === null ? "change" : `mark of ${after.score}`}${after.comment ? ` (“${after.comment.slice(0, 80)}”)` : ""}`;
      const discard = () => {
        refusals.drop(name);
        showStatus();
      };
      return element(
        "div",
        {},
        element("span", {}, element("b", {}, `Your ${mark} for ${task || lesson} was not saved. `), reason),
        element("button", { onclick: () => revisit(name) }, "Look again ", kbd("R")),
        element("button", { onclick: discard }, "Discard"),
      );
    }),
  );
}
