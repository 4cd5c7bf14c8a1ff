// What stays in place: the header with the answers so far, the text box, and the floating widget's button.
import { button, fill, h } from "./dom.js";

const MAX_MESSAGE = 2000;
const DOUBLE_PRESS = 400; // milliseconds
const COMPOSING = 229; // the key code with which Safari reports the Enter that ends a composition

export class Frame {
  #advisor;
  #mode;
  #title;
  #status = h("span", { class: "status" });
  #tools = h("div", { class: "tools" });
  #languages = h("select", { class: "language", onchange: (event) => this.#advisor.setLanguage(event.target.value) });
  #answers = h("ul", { class: "answers" });
  #input = h("input", { type: "text", maxlength: MAX_MESSAGE, autocomplete: "off", enterkeyhint: "send" });
  #submit = h("button", { class: "primary", type: "submit" });
  #textBox = h("form", { class: "message", onsubmit: (event) => this.#typed(event) }, this.#input, this.#submit);
  #buttons = h("span", {});
  #scroller;
  #launcher;
  #moved = {}; // where the focus was last put, and when

  constructor(advisor, { mode, label = advisor.words.launcher }) {
    [this.#advisor, this.#mode] = [advisor, mode];
    const isFloating = mode === "floating";
    this.#title = h(mode === "page" ? "h1" : "h2", { class: "title" }, label);
    this.#scroller = h("div", { class: "scroll" }, h("div", { class: "column" }, advisor.transcript.log, advisor.controls.root));
    const name = h("div", { class: "name" }, this.#title, this.#status);
    const header = h("div", { class: "header" }, name, fill(this.#tools, this.#languages, this.#buttons), this.#answers);
    const role = { floating: "dialog", inline: "region", page: "main" }[mode];
    this.panel = h("div", { class: "panel", role, "aria-label": label, tabindex: -1 }, header, this.#scroller);
    this.panel.addEventListener("keydown", (event) => this.#onKey(event));
    this.panel.addEventListener("click", (event) => this.#ignoreDoublePress(event), true);
    this.#launcher = isFloating && button(label, "launcher primary", () => this.#toggle(true), { "aria-haspopup": "dialog" });
    this.root = h("div", { class: "root" }, this.panel, this.#launcher);
    if (isFloating) this.#setOpen(advisor.saved.isOpen);
    this.#showTools();
  }

  get isOpen() {
    return !this.panel.hidden;
  }

  show() {
    const { view, words } = this.#advisor;
    this.panel.lang = view.language;
    this.#title.textContent = this.panel.ariaLabel = view.title;
    if (this.#mode === "page") [document.title, document.documentElement.lang] = [view.title, view.language];
    this.#status.textContent = view.status;
    this.#input.placeholder = this.#input.ariaLabel = view.turn.question ? words.placeholder : words.placeholder_results;
    this.#submit.textContent = words.send;
    if (!view.typing) this.#textBox.remove();
    else if (!this.#textBox.parentNode) this.panel.append(this.#textBox);
    this.#showTools();
    this.#showAnswers();
  }

  // Not the text box, which would raise a phone's keyboard.
  focus() {
    this.panel.focus({ preventScroll: true });
  }

  moveFocusTo(place) {
    place.focus({ preventScroll: true });
    this.#moved = { to: place, at: performance.now() };
  }

  giveBack(text) {
    this.#input.value ||= text;
  }

  // Not scrollIntoView, which would move the shop's page too.
  scrollTo(node) {
    if (node) this.#scroller.scrollTop += node.getBoundingClientRect().top - this.#scroller.getBoundingClientRect().top - 9;
  }

  endsBelowView(node) {
    return node?.getBoundingClientRect().bottom > this.#scroller.getBoundingClientRect().bottom;
  }

  #showTools() {
    const advisor = this.#advisor;
    const { view, words } = advisor;
    const named = (name) => ({ title: name, "aria-label": name });
    const restart = () => advisor.press({ action: "restart" });
    fill(
      this.#buttons,
      view?.turn.state.trail.length > 0 && button(h("span", {}, words.restart), "quiet restart", restart, named(words.restart)),
      this.#launcher && button("✕", "quiet", () => this.#toggle(false), named(words.close)),
    );
    const codes = view?.languages ?? [];
    const ownName = (code) => new Intl.DisplayNames(code, { type: "language" }).of(code);
    fill(this.#languages, codes.map((code) => h("option", { value: code, lang: code }, ownName(code))));
    Object.assign(this.#languages, { hidden: !codes.length, value: view?.language, ariaLabel: words.language });
  }

  #showAnswers() {
    const { view, words } = this.#advisor;
    const face = ({ label, text }) => [h("span", {}, label), " ", h("b", {}, text)];
    const chip = (label, className, action, said, properties) =>
      h("li", {}, button(label, `chip ${className}`, () => this.#advisor.press(action, said), { title: said, ...properties }));
    const answers = view.answers.map((each) => {
      const remark = each.standing === "set_aside" && [" ", h("i", {}, words.set_aside)];
      return chip([face(each), remark], each.standing, { action: "ask", question: each.question }, each.change);
    });
    const filters = view.filters.map((each) => chip(face(each), "filter", each.action, each.remove, { "aria-label": each.remove }));
    const list = fill(this.#answers, answers, filters);
    list.ariaLabel = words.answers;
    // Where they do not all fit, the shopper's latest comes into view, or else one that nothing fits.
    const telling = list.querySelector(".dropped") ?? [...list.querySelectorAll(".chip:not(.assumed)")].at(-1);
    list.scrollLeft = telling ? telling.offsetLeft + telling.offsetWidth + 24 - list.offsetLeft - list.clientWidth : 0;
    list.scrollTop = telling ? telling.offsetTop + telling.offsetHeight + 4 - list.offsetTop - list.clientHeight : 0;
  }

  #typed(event) {
    event.preventDefault();
    const text = this.#input.value.trim();
    this.#input.value = "";
    if (text) this.#advisor.type(text);
  }

  #setOpen(isOpen) {
    [this.panel.hidden, this.#launcher.hidden] = [!isOpen, isOpen];
  }

  #toggle(isOpen) {
    this.#setOpen((this.#advisor.saved.isOpen = isOpen));
    if (isOpen) this.focus();
    else this.#launcher.focus();
    this.#advisor.catchUp();
  }

  #onKey(event) {
    event.stopPropagation(); // a shop's shortcuts cannot see that a text box has the focus
    if (event.isComposing || event.keyCode === COMPOSING) {
      if (event.key === "Enter") event.preventDefault(); // it is the input method's, and must not send half a word
    } else if (event.key === "Escape" && this.#launcher) {
      this.#toggle(false);
    }
  }

  // The second half of a double click or a double Enter would land on whatever has taken the button's place.
  #ignoreDoublePress(event) {
    const isSecondClick = event.detail > 1 && !event.target.closest(".tick, .compare, [aria-expanded]");
    const isSecondKey = !event.detail && event.target === this.#moved.to && event.timeStamp - this.#moved.at < DOUBLE_PRESS;
    if (isSecondClick || isSecondKey) event.stopPropagation();
  }
}
