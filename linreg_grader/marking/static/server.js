// The page's backend under `linreg review`. A mark waits in the outbox until the server has it.

const RETRY_MS = 1500;

function makeBackend({ onStatus, onRefused }) {
  const token = new URLSearchParams(location.search).get("token");
  const outbox = storage.map("outbox");
  const openRequests = new Set(); // for each listing being fetched, the marks that it may lack
  let isSending = false;
  let sendError = "";
  let serial = 0;

  async function request(path, options = {}) {
    const headers = { Authorization: `Bearer ${token}` };
    const response = await fetch(`/api/${path}`, { ...options, headers }).catch(() => {
      throw new Error("“linreg review” is not answering. Is it still running?");
    });
    if (response.ok) return response;
    throw Object.assign(new Error(await response.text()), { isFinal: [400, 409].includes(response.status) });
  }

  async function send() {
    if (isSending) return;
    isSending = true;
    for (const [key, change] of outbox) {
      // Another tab may send it first.
      while (outbox.stored(key)) {
        onStatus();
        try {
          await request("mark", { method: "POST", body: JSON.stringify(change) });
          break;
        } catch (error) {
          if (error.isFinal) {
            outbox.drop(key);
            onRefused(change, error.message);
            break;
          }
          sendError = error.message;
          onStatus();
          await new Promise((resume) => setTimeout(resume, RETRY_MS));
        }
      }
      outbox.drop(key);
      sendError = "";
    }
    isSending = false;
    onStatus();
  }

  // The server's reply may predate marks that are on their way to it.
  async function withUnsent(path) {
    const unsent = [...outbox.values()];
    openRequests.add(unsent);
    const listing = await request(path).then((reply) => reply.json()).finally(() => openRequests.delete(unsent));
    const items = listing.piles.flatMap((pile) => pile.items);
    for (const change of unsent) {
      for (const item of items) {
        const isSameAnswer = item.stamp === change.stamp && item.guide === change.guide;
        const isCovered = isSameAnswer && item.people.every((person) => change.people.includes(person.id));
        if (isCovered && isSameMark(item.given, change.before)) applyChange(item, change);
      }
    }
    return listing;
  }

  return {
    start: send,
    listing: () => withUnsent("listing"),
    student: (id) => withUnsent(`student?id=${encodeURIComponent(id)}`),
    body: async (item) => (await request(`body?id=${item.id}`)).json(),
    original: async (item, position) => (await request(`original?id=${item.id}&position=${position}`)).blob(),
    marker: () => data.marker,
    save(change) {
      outbox.keep(`${Date.now()} ${String(serial++).padStart(6, "0")} ${change.id}`, change);
      openRequests.forEach((unsent) => unsent.push(change));
      send();
    },
    status() {
      const safety = storage.isBroken ? "Keep this tab open" : "This browser keeps what is unsent, and tries again";
      if (sendError) {
        const alert = `${counted(outbox.size, "mark")} not saved yet. ${sendError} ${safety}.`;
        return { text: "Not saved", tone: "bad", alert, isAtRisk: true };
      }
      if (outbox.size) return { text: "Saving…", tone: "wait", isAtRisk: true };
      return { text: "✓ All saved", tone: "good" };
    },
  };
}
