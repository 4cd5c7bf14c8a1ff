// What outlasts the page: the conversation for all of a site's tabs, and for this tab whether the panel is open.

export class Saved {
  #prefix;
  #known = null; // the state as this page last read or wrote it

  constructor(base, idleMinutes) {
    this.#prefix = `pickwise ${base}`;
    if (Date.now() - Number(this.#get("active")) > idleMinutes * 60_000) {
      for (const key of ["state", "language", "active"]) this.#set(key, null);
      this.isOpen = false;
    } else {
      this.#set("active", Date.now()); // whoever browses the shop is not idle
    }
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
