// What outlasts the page: the conversation for all of a site's tabs, and for this tab whether the panel is open.

export const SAVED = "pickwise:saved";

export class Saved {
  #prefix;
  #idleTime;
  #known = null; // the state as this page last read or wrote it

  constructor(base, idleMinutes) {
    [this.#prefix, this.#idleTime] = [`pickwise ${base}`, idleMinutes * 60_000];
    this.arrive();
  }

  // The visitor has come to this page. Returns whether the conversation that it knew has ended meanwhile.
  arrive() {
    const active = this.#get("active");
    if (active && Date.now() - Number(active) <= this.#idleTime) {
      this.#set("active", Date.now());
      return false;
    }
    for (const key of ["state", "language", "active"]) this.#set(key, null);
    if (active) this.isOpen = false;
    const hasEnded = this.#known !== null;
    this.#known = null;
    return hasEnded;
  }

  // Whether another page has carried the conversation on.
  get hasNews() {
    return ![null, this.#known].includes(this.#get("state"));
  }

  read() {
    this.#known = this.#get("state");
    try {
      return JSON.parse(this.#known);
    } catch {
      return null;
    }
  }

  write(state) {
    this.#set("state", JSON.stringify(state));
    this.#set("active", Date.now());
    this.#known = this.#get("state");
    dispatchEvent(new Event(SAVED)); // "storage" tells only the other tabs, and this page may have a second tag
  }

  // The one that the shopper picked, if they did.
  get language() {
    return this.#get("language");
  }

  set language(code) {
    this.#set("language", code);
  }

  get isOpen() {
    return this.#get("open", "sessionStorage") !== null;
  }

  set isOpen(isOpen) {
    this.#set("open", isOpen || null, "sessionStorage");
  }

  // Storage may be switched off or full. The conversation then ends with the page.

  #get(key, storage = "localStorage") {
    try {
      return window[storage].getItem(`${this.#prefix} ${key}`);
    } catch {
      return null;
    }
  }

  #set(key, value, storage = "localStorage") {
    try {
      if (value === null) window[storage].removeItem(`${this.#prefix} ${key}`);
      else window[storage].setItem(`${this.#prefix} ${key}`, value);
    } catch {
      // as above
    }
  }
}
