// What the page keeps in the browser, apart for each grading folder or marker's file.
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);

const storage = {
  prefix: `linreg ${data.id} `,
  isBroken: false,

  // A browser may forbid storage, or run out of it. The page then works from memory, and says so.
  attempt(action, otherwise) {
    try {
      return action();
    } catch {
      this.isBroken = true;
      return otherwise;
    }
  },
  get(key) {
    return this.attempt(() => JSON.parse(localStorage.getItem(this.prefix + key)), null);
  },
  set(key, value) {
    this.attempt(() => localStorage.setItem(this.prefix + key, JSON.stringify(value)));
  },
  remove(key) {
    this.attempt(() => localStorage.removeItem(this.prefix + key));
  },
  // A Map that outlasts a reload. Each entry is stored alone, so that tabs keep each other's.
  map(name) {
    const start = `${this.prefix}${name} `;
    const keys = this.attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(start));
    const map = new Map(keys.sort().map((key) => key.slice(start.length)).map((key) => [key, this.get(`${name} ${key}`)]));
    map.stored = (key) => (this.isBroken ? map.get(key) : this.get(`${name} ${key}`));
    map.keep = (key, value) => {
      map.set(key, value);
      this.set(`${name} ${key}`, value);
    };
    map.drop = (key) => {
      map.delete(key);
      this.remove(`${name} ${key}`);
    };
    return map;
  },
};

const isSameMark = (one, other) => one.score === other.score && one.comment === other.comment;
const formatCount = new Intl.NumberFormat("en").format;
const counted = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

// Show a change on an item, as the grading folder will once it is stored.
function applyChange(item, { after, marker, time }) {
  item.given = after;
  item.history = [...item.history, { ...after, marker, time }];
}
