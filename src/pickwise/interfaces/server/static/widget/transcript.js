// What has been said and shown. Screen readers announce each message that is added to it.
import { Cards } from "./cards.js";
import { comparison } from "./comparison.js";
import { button, h, same, statement } from "./dom.js";

export class Transcript {
  log = h("div", { class: "log", role: "log", "aria-live": "polite" });
  #advisor;
  #cards;

  constructor(advisor) {
    this.#advisor = advisor;
    this.#cards = new Cards(advisor);
  }

  get hasList() {
    return this.log.querySelector(".results") !== null;
  }

  addPending(said) {
    const bubble = this.log.appendChild(h("p", { class: "bubble mine pending", "aria-live": "off" }, said));
    if (this.#advisor.frame.endsBelowView(bubble)) this.#advisor.frame.scrollTo(bubble);
    return bubble;
  }

  delivered(bubble) {
    bubble?.classList.remove("pending");
    this.clearError();
  }

  clear() {
    this.log.replaceChildren();
  }

  clearError() {
    this.#remove(".error");
  }

  showError(text, again) {
    this.clearError();
    const error = this.log.appendChild(h("p", { class: "bubble error", role: "alert", tabindex: -1 }, text, " ", again));
    this.#advisor.frame.scrollTo(this.log.querySelector(".pending") ?? error);
    return error;
  }

  showOutage(retry) {
    const { words } = this.#advisor;
    this.showError(words.failed, button(words.retry, "quiet", retry));
  }

  // Without a turn `before`, it begins anew. Returns the first of what it has added, and where the keyboard goes on.
  show(before, message) {
    const { view, words } = this.#advisor;
    const { turn } = view;
    const isRestart = turn.understood.some((each) => each.action === "restart");
    if (!before || isRestart) this.#remove(":scope > :not(.pending)");
    this.#removeOutdated(before, turn);
    this.#remove(".question:last-child"); // nothing was said to it, and it is asked again below if it is still open
    const isOpening = (!before || isRestart) && turn.question && !view.answers.length && !view.filters.length;
    const offers = !this.log.querySelector(".offers") && this.#offers(turn);
    const decision = !isTradeOff(turn) && offers; // repairs are what is to be decided, so they stand above the near misses
    const exhibit = (turn.result && this.#cards.list(turn)) || (turn.chosen && this.#cards.chosen(turn));
    const table = turn.comparison && comparison(this.#advisor);
    const added = [
      isOpening && h("p", { class: "bubble" }, view.typing ? words.welcome : words.welcome_buttons),
      view.noted && typeof message === "string" && h("p", { class: "note" }, view.noted), // a button needs no echo
      view.said.length > 0 && !(isOpening && isRestart) && h("div", { class: "bubble" }, view.said.map(statement)),
      view.prompt && h("p", { class: "bubble question" }, view.prompt),
      decision,
      exhibit,
      !decision && offers,
      table,
      turn.question && h("p", { class: "bubble question" }, turn.question.text),
    ].filter(Boolean);
    this.log.append(...added, ...this.log.querySelectorAll(".pending"));
    return { first: added[0], focus: (decision && decision.querySelector("button")) || exhibit || table || null };
  }

  // Cards and offers stay only while they mean what the server would take them to mean.
  #removeOutdated(before, turn) {
    const hasNewList = turn.result && turn.first_number === 1;
    if (turn.done || before?.done || hasNewList || !same([before?.answers, before?.filters], [turn.answers, turn.filters])) {
      this.#remove(".results, tfoot");
      this.#cards.unmark();
    }
    if (turn.result || !same(before?.offers, turn.offers)) this.#remove(".offers");
  }

  #offers(turn) {
    const advisor = this.#advisor;
    const assumed = advisor.view.answers.filter((each) => each.standing === "assumed").map((each) => each.question);
    const listed = turn.offers.filter(({ action }) => !(action.action === "ask" && assumed.includes(action.question))); // those have a chip
    return (
      listed.length > 0 &&
      h(
        "div",
        { class: `options offers${turn.state.choosing ? " variants" : ""}` },
        isTradeOff(turn) && h("span", { class: "note" }, advisor.words.trade_offs),
        listed.map((offer) => advisor.button(offer.label, offer.action, "option offer")),
      )
    );
  }

  #remove(selector) {
    this.log.querySelectorAll(selector).forEach((old) => old.remove());
  }
}

const isTradeOff = (turn) => turn.offers[0]?.action.action === "critique";
