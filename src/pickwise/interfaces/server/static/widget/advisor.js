// One advisor on a page: it turns what the shopper does into letters, and hands each reply to the parts that show it.
import { Controls } from "./controls.js";
import { Conversation } from "./conversation.js";
import { button } from "./dom.js";
import { Frame } from "./frame.js";
import { SAVED, Saved } from "./saved.js";
import { Transcript } from "./transcript.js";
import { FIRST_WORDS } from "./words.js";

// These leave options that are ticked but not confirmed as they are, or mean to give them up. All else confirms them.
const APART_FROM_TICKS = ["answer", "accept_default", "waive", "unsure", "back", "restart", "help", "why", "compare"];

export class Advisor {
  view = null; // the server's latest, of which `turn` is a part
  #host;
  #persist;
  #conversation;
  #isRetrying = false;

  constructor(host, settings, persist) {
    [this.#host, this.#persist] = [host, persist];
    this.saved = new Saved(settings.base, settings.idleMinutes);
    const language = this.saved.language ?? settings.language;
    this.#conversation = new Conversation(settings.base, this.saved, language);
    this.words = FIRST_WORDS[language ?? document.documentElement.lang.split("-")[0]] ?? FIRST_WORDS.en;
    this.transcript = new Transcript(this);
    this.controls = new Controls(this);
    this.frame = new Frame(this, settings);
  }

  begin() {
    // Another tab may have gone on, or a later page if this one comes back from the back/forward cache.
    for (const event of ["storage", SAVED]) addEventListener(event, () => this.catchUp());
    for (const event of ["pageshow", "visibilitychange"]) addEventListener(event, () => document.hidden || this.#arrive());
    addEventListener("online", () => this.#conversation.outbox.length && this.#flush());
    this.catchUp();
  }

  // No conversation starts, or is recorded, while nobody can see it.
  catchUp() {
    if (this.frame.isOpen && !(this.view && document.hidden) && this.#isBehind()) this.#refresh();
  }

  #arrive() {
    if (this.saved.arrive()) {
      this.#conversation.forget();
      this.view = null;
      this.transcript.clear();
    }
    this.catchUp();
  }

  setLanguage(code) {
    this.saved.language = this.#conversation.language = code;
    this.#refresh();
  }

  // `said` is what the transcript shows as the shopper's part.
  button(label, action, className = "quiet", said = label) {
    return button(label, className, () => this.press(action, said));
  }

  // `present` shows the reply, and returns where the keyboard goes on.
  press(action, said, present) {
    if (this.#conversation.isSending) return;
    // During an outage, a shopper who presses again means the latest press, and not all of them.
    const { outbox } = this.#conversation;
    for (const letter of outbox.filter((each) => each.isPress)) outbox.splice(outbox.indexOf(letter), 1)[0].bubble?.remove();
    this.#send(action, said, { isPress: true, present });
  }

  type(text) {
    this.#send(text, text);
  }

  #send(message, said, extras = {}) {
    if (this.#isBehind()) this.#queue();
    const ticked = !APART_FROM_TICKS.includes(message.action) && this.controls.takeTicks();
    if (ticked) this.#queue(ticked.action, ticked.said, { present: () => null });
    this.#queue(message, said, extras);
    this.#flush();
  }

  #isBehind() {
    return (!this.view || this.saved.hasNews) && !this.#conversation.outbox.length;
  }

  #refresh() {
    this.#queue();
    this.#flush();
  }

  #queue(message, said, { isPress, present = (view, bubble) => this.#show(view, message, bubble) } = {}) {
    const bubble = said ? this.transcript.addPending(said) : null;
    const focused = this.#host.shadowRoot.activeElement;
    // A keyboard must not lose its place when the button that it pressed goes away, or is left far behind.
    const moveOn = (place) => isPress && focused && place && this.frame.moveFocusTo(place);
    const onView = (view) => {
      this.transcript.log.ariaBusy = this.#conversation.outbox.length > 0; // a busy log announces nothing
      this.transcript.delivered(bubble);
      moveOn(present(view, bubble));
    };
    const onRefusal = (detail) => {
      bubble?.remove();
      if (typeof message === "string") this.frame.giveBack(message);
      moveOn(this.transcript.showError(detail));
    };
    this.#conversation.outbox.push({ message, bubble, isPress, onView, onRefusal });
  }

  async #flush() {
    const { log } = this.transcript;
    log.ariaBusy = true;
    const isDelivered = await this.#conversation.flush();
    log.ariaBusy = false;
    if (isDelivered) return;
    this.transcript.showOutage(() => this.#retry());
    if (!this.view) this.#waitForServer();
  }

  #retry() {
    this.transcript.clearError();
    this.frame.focus();
    this.#flush();
  }

  // With nothing on the screen, nobody is there to press "Try again".
  async #waitForServer() {
    if (this.#isRetrying) return;
    this.#isRetrying = true;
    await this.#persist(async (tries) => {
      if (!tries || !(await this.#conversation.flush())) throw new Error("The server has not answered.");
    });
    this.#isRetrying = false;
  }

  #show(view, message, bubble) {
    const before = message ? this.view?.turn : null;
    const { turn } = view;
    if (message?.action === "back" && this.view?.current) view.said.shift(); // that was "Cancel", which takes nothing back
    [this.view, this.words] = [view, view.words];
    this.frame.show();
    const added = this.transcript.show(before, message);
    this.controls.show();
    this.frame.scrollTo(bubble?.isConnected ? bubble : added.first);
    if (this.frame.endsBelowView(added.focus?.querySelector("h3"))) this.frame.scrollTo(added.first); // the products need the room
    // A choice that merely still stands, as after a reload, must not fill the basket again.
    if (turn.chosen && turn.understood.some((each) => ["choose", "back"].includes(each.action))) {
      const detail = { product: turn.chosen, conversation: turn.conversation };
      this.#host.dispatchEvent(new CustomEvent("pickwise:choose", { bubbles: true, detail }));
    }
    return added.focus || this.controls.first || this.frame.panel;
  }
}
