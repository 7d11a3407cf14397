// The page's backend in a marker's own file. Marks stay in the browser until the CSV is saved.

function makeBackend({ onStatus, onRefused }) {
  const { sheet } = data;
  const items = sheet.listing.piles.flatMap((pile) => pile.items);
  const changes = storage.map("mark");
  const nameBox = document.getElementById("marker");
  const marker = () => nameBox.value.trim() || data.marker;
  let isExported = storage.get("is exported") ?? true;

  function setExported(value) {
    storage.set("is exported", (isExported = value));
    onStatus();
  }

  // As linreg writes cells: quoted, and with an apostrophe before what a spreadsheet would run.
  function cell(value) {
    const text = String(value).replace(/^(?=[\t\r]|\s*[=+\-@])/, "'");
    return `"${text.replaceAll('"', '""')}"`;
  }

  function csv() {
    const rows = items.flatMap((item) => {
      const { lesson, task, points } = sheet.listing.guides[item.guide];
      const change = changes.stored(item.id);
      const { score, comment, ticked } = change?.after ?? item.given;
      const shared = { lesson, exercise: task, max_score: points, score: score ?? "", comment };
      Object.assign(shared, { marker: marker(), ticked: ticked.join(" ") });
      return item.people.map(({ id }) => {
        const row = { ...shared, ...sheet.rows[item.guide][id] };
        return sheet.columns.map((name) => row[name]);
      });
    });
    return `\ufeff${[sheet.columns, ...rows].map((row) => row.map(cell).join(",")).join("\r\n")}\r\n`;
  }

  nameBox.placeholder = data.marker;
  nameBox.value = storage.get("marker") ?? "";
  nameBox.addEventListener("input", () => storage.set("marker", nameBox.value));

  return {
    start: onStatus,
    async listing() {
      const listing = structuredClone(sheet.listing);
      for (const item of listing.piles.flatMap((pile) => pile.items)) {
        const change = changes.stored(item.id);
        if (change) applyChange(item, change);
      }
      return listing;
    },
    body: async (item) => sheet.bodies[item.id],
    marker,
    save(change) {
      const stored = changes.stored(change.id)?.after;
      if (stored && !isSameMark(stored, change.before) && !isSameMark(stored, change.after)) {
        return onRefused(change, "It was marked meanwhile, in another tab.");
      }
      changes.keep(change.id, change);
      setExported(false);
    },
    download() {
      saveFile(new Blob([csv()], { type: "text/csv" }), sheet.name);
      setExported(true);
    },
    status() {
      const alert = storage.isBroken && "This browser keeps nothing for this file. Save the CSV before you close or reload it.";
      if (isExported) return { text: changes.size ? "✓ CSV saved" : "", tone: "good", alert };
      return { text: "CSV not saved yet", tone: "wait", alert, isAtRisk: storage.isBroken };
    },
  };
}
