// The exchange with the server. Letters leave one at a time, and one that fails stays in the outbox with those behind it.
//
// A letter is {message, onView, onRefusal}. One without a message only asks how the conversation stands.

const PATIENCE = 20_000; // milliseconds

export class Conversation {
  outbox = [];
  #address;
  #saved;
  #state = null;
  #sending = null;

  constructor(base, saved, language) {
    this.#address = new URL("v1/view", base);
    this.#saved = saved;
    this.language = language;
  }

  get isSending() {
    return this.#sending !== null;
  }

  forget() {
    this.#state = null;
    if (!this.isSending) this.outbox.length = 0;
  }

  // Resolves to whether the outbox is empty. If not, trying again may help.
  flush() {
    return (this.#sending ??= this.#sendAll().finally(() => (this.#sending = null)));
  }

  async #sendAll() {
    while (this.outbox.length) {
      const letter = this.outbox[0];
      const reply = await this.#exchange(letter.message).catch(() => null);
      if (!reply) return false;
      this.outbox.shift();
      if (reply.turn) letter.onView(reply);
      else letter.onRefusal(reply.detail);
    }
    return true;
  }

  async #exchange(message) {
    if (this.#saved.hasNews) this.#state = this.#saved.read();
    const state = this.#state;
    let response = await this.#post(state, message);
    const isUnreadable = state && !message && [400, 422].includes(response.status);
    if (isUnreadable) response = await this.#post(null);
    const reply = await response.json();
    if (!reply.turn) return reply;
    this.#state = reply.turn.state;
    // Only looking must not save, or two tabs would wake each other for ever.
    if (message || !state || isUnreadable) this.#saved.write(this.#state);
    return reply;
  }

  async #post(state, message) {
    const response = await fetch(this.#address, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ state: state ?? undefined, message, language: this.language }),
      signal: AbortSignal.timeout(PATIENCE),
    });
    if (response.status >= 500 || response.status === 429) throw new Error(response.statusText);
    return response;
  }
}
