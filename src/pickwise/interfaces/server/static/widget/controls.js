// The ways to answer the open question, and to move on from it.
import { button, fill, h, picture, same } from "./dom.js";
import { numberFields } from "./numbers.js";

export class Controls {
  root = h("div", { class: "controls" });
  #advisor;
  #opened = null; // the question, and its answer at that time
  #ticks = new Map(); // labels by value

  constructor(advisor) {
    this.#advisor = advisor;
  }

  get first() {
    return this.root.querySelector("button:enabled, input");
  }

  show() {
    const advisor = this.#advisor;
    const { turn, picked, current } = advisor.view;
    const { question } = turn;
    // Ticks outlast whatever leaves the question open, such as "Why do you ask?".
    const opened = question && [question.name, picked.map((each) => each.value)];
    if (!same(opened, this.#opened)) this.#ticks = new Map(question?.multiple ? picked.map((each) => [each.value, each.label]) : []);
    this.#opened = opened;
    const hasFields = ["number", "range"].includes(question?.type);
    fill(
      this.root,
      current && h("p", { class: "note" }, current),
      question && this.#options(question),
      hasFields && numberFields(advisor, question),
      this.#steering(turn),
    );
  }

  // Returns the ticks as an answer, unless they are the answer already.
  takeTicks() {
    if (!this.#ticks.size || same([...this.#ticks.keys()], this.#opened[1])) return null;
    this.#opened[1] = [...this.#ticks.keys()];
    return this.#ticked();
  }

  #ticked() {
    const { view, words } = this.#advisor;
    const action = { action: "answer", question: view.turn.question.name, value: [...this.#ticks.keys()] };
    return { action, said: [...this.#ticks.values()].join(words.comma) };
  }

  #options(question) {
    const advisor = this.#advisor;
    const { view, words } = advisor;
    const isPicked = (option) => view.picked.some((each) => same(each.value, option.value));
    const confirm = button(words.confirm, "primary confirm", () => {
      const { action, said } = this.#ticked();
      advisor.press(action, said);
    });
    confirm.disabled = !this.#ticks.size;
    const pick = (option) => (question.multiple ? this.#tick(option, confirm) : this.#single(question, option, isPicked(option)));

    function unfold(event) {
      const further = question.further_options.map(pick);
      event.currentTarget.replaceWith(...further);
      further[0].focus();
    }

    // An answer that is being changed must be seen whole, though it may have been typed and have no button.
    const isUnfolded = question.further_options.some((each) => isPicked(each) || this.#ticks.has(each.value));
    const offered = [...question.options, ...(isUnfolded ? question.further_options : [])];
    const unlisted = view.picked.filter((each) => !offered.some((option) => same(each.value, option.value)));
    const options = [...(question.type === "choice" ? unlisted : []), ...offered];
    const kind = options.some((each) => each.image) ? "pictured" : options.some((each) => each.help) ? "explained" : "plain";
    return h(
      "div",
      { class: "answering", role: "group", "aria-label": question.text },
      h(
        "div",
        { class: `options picks ${kind}` },
        options.map(pick),
        question.further_options.length > 0 && !isUnfolded && button(view.more_options, "option further", unfold),
      ),
      view.suggestion && advisor.button(view.suggestion, { action: "accept_default", question: question.name }, "option suggested"),
      view.typing && view.more_options && h("span", { class: "note" }, view.more_options),
      question.multiple && confirm,
    );
  }

  #single(question, option, isPicked) {
    const answer = () => this.#advisor.press({ action: "answer", question: question.name, value: option.value }, option.label);
    return button(this.#face(option), "option pick", answer, { "aria-pressed": isPicked && "true" });
  }

  #tick(option, confirm) {
    const toggle = ({ currentTarget }) => {
      if (!this.#ticks.delete(option.value)) this.#ticks.set(option.value, option.label);
      currentTarget.ariaPressed = this.#ticks.has(option.value);
      confirm.disabled = !this.#ticks.size;
    };
    return button(this.#face(option), "option pick tick", toggle, { "aria-pressed": `${this.#ticks.has(option.value)}` });
  }

  #face({ image, label, help, count }) {
    const { view } = this.#advisor;
    return [
      picture(image),
      h("span", {}, label, help && [" ", h("em", {}, help)]),
      view.shows_counts && count !== undefined && [" ", h("small", {}, count.toLocaleString(view.language))],
    ];
  }

  #steering({ question, state, done, count, questions_left: questionsLeft }) {
    const advisor = this.#advisor;
    const { words, view } = advisor;
    const hasList = advisor.transcript.hasList && !done;
    const isBrowsing = hasList && !state.choosing;
    const isOptional = question && !question.required;
    return h(
      "div",
      { class: "steering" },
      isOptional && advisor.button(words.waive, { action: "waive", question: question.name }),
      isOptional && advisor.button(words.unsure, { action: "unsure", question: question.name }),
      question && advisor.button(words.purpose, { action: "help", question: question.name }),
      // Asking a question again is a step, so going back from it keeps the answer.
      state.trail.length > 0 && advisor.button(view.current ? words.cancel : words.back, { action: "back" }),
      !question && isBrowsing && questionsLeft > 0 && advisor.button(words.continue, { action: "continue" }),
      isBrowsing && state.shown.length < count && advisor.button(words.more, { action: "more" }, "quiet strong"),
      !hasList && !question?.required && count > 0 && advisor.button(words.results, { action: "results" }, "quiet strong"),
    );
  }
}
