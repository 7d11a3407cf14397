// Lists to choose from: questions, students and earlier comments.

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
  const words = normalized(typed).split(/\s+/);
  return things.filter((thing) => {
    const text = normalized(textOf(thing));
    return words.every((word) => text.includes(word));
  });
}

function openChooser(prompt, things, textOf, optionOf) {
  $("filter").value = "";
  $("filter").placeholder = $("filter").ariaLabel = prompt;
  $("filter").oninput = () => {
    const found = matching($("filter").value, things, textOf);
    let rest = found.length ? "" : "Nothing matches.";
    if (found.length > MAX_CHOICES) rest = `${found.length - MAX_CHOICES} more: keep typing.`;
    $("choices").replaceChildren(...found.slice(0, MAX_CHOICES).map(optionOf), element("p", { className: "soft", hidden: !rest }, rest));
    moveSelection($("choices"), 1);
  };
  $("filter").oninput();
  $("chooser").showModal();
}

function choosePile() {
  openChooser("Go to a question", piles, (one) => `${one.title} ${one.id}`, (one) => {
    const isDone = !one.items.some(isWaiting);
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
