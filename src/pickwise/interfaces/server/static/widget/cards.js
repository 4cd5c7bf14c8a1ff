// Products: a list of them, the chosen one, and what goes with it. Buttons name a product by its id, never by its place.
import { anchor, button, h, picture, statement } from "./dom.js";
import { toVariant } from "./shopify.js";

export class Cards {
  #advisor;
  #marked = null; // the id of the product that waits for another to be compared with

  constructor(advisor) {
    this.#advisor = advisor;
  }

  list({ result, first_number: first }) {
    const { view, words } = this.#advisor;
    const numbered = (products, start) => products.length > 0 && h("ol", { start }, products.map((each, at) => this.#card(each, start + at)));
    return exhibit(
      numbered(result.products, first),
      view.shared && h("p", { class: "shared" }, view.shared),
      result.alternatives.length > 0 && h("p", { class: "caption" }, words.alternatives),
      numbered(result.alternatives, first + result.products.length),
      result.notice && h("p", { class: "note" }, result.notice),
    );
  }

  chosen({ chosen, extras }) {
    const { notice } = this.#advisor.view;
    return exhibit(h("ol", {}, this.#card(chosen, null)), notice && h("p", { class: "note" }, notice), extras.map(extra));
  }

  unmark() {
    this.#marked = null;
  }

  // `text` has the server's words for the product. A chosen product has no number.
  #card(product, number) {
    const { view, words } = this.#advisor;
    const text = view.products[product.id];
    const tags = [
      number && product.badge && h("span", { class: "badge" }, product.badge),
      text.fits !== null && h("span", { class: text.fits ? "match" : "match near" }, text.fits ? words.fits : words.near_miss),
    ];
    const fact = ({ label, text }) => h("div", {}, h("dt", {}, label), h("dd", {}, text));
    const head = [
      tags.some(Boolean) && h("p", { class: "tags" }, tags),
      h("h3", {}, number && h("span", { class: "number" }, number), nameOf(product)),
      product.variant && h("p", { class: "variant" }, text.fits === false ? product.variant.label : product.variant.text),
      text.price && h("dl", { class: "price" }, fact(text.price)),
    ];
    const reasons = text.reasons.map((reason) => h("li", { class: reason === text.drawback && "drawback" }, reason));
    const body = [
      text.facts.length > 0 && h("dl", { class: "facts" }, text.facts.map(fact)),
      reasons.length > 0 && h("ul", { class: "reasons" }, reasons),
      text.unmet && h("p", { class: "unmet" }, text.unmet),
      h("div", { class: "actions" }, number ? this.#actions(product, text) : linkTo(product, words.visit, "primary")),
    ];
    const className = number ? "card" : "card chosen";
    return h("li", { class: className }, picture(product.image), h("div", { class: "head" }, head), h("div", { class: "body" }, body));
  }

  #actions({ id, name }, text) {
    const advisor = this.#advisor;
    const { words } = advisor;
    const like = advisor.button(words.like, { action: "like", product: id }, "like", text.like);
    like.ariaLabel = `${words.like}: ${name}`; // a screen reader may list the buttons apart from their cards
    const compare = this.#marked ? words.compare_with : words.compare;
    return [
      chooser(advisor, id, name),
      like,
      button(words.why, "quiet", (event) => this.#explain(event.currentTarget, id), { "aria-expanded": "false" }),
      button(compare, "quiet compare", (event) => this.#mark(event.currentTarget, id), { "aria-pressed": "false" }),
    ];
  }

  // In the card, so that the shopper keeps their place in the list.
  #explain(target, id) {
    const { frame } = this.#advisor;
    const open = target.closest(".card").querySelector(".why");
    if (open) {
      target.ariaExpanded = false;
      return open.remove();
    }
    this.#advisor.press({ action: "why", product: id }, null, ({ said }) => {
      const why = h("div", { class: "why", tabindex: -1 }, said.map(statement));
      target.parentNode.after(why);
      target.ariaExpanded = true;
      if (frame.endsBelowView(why)) frame.scrollTo(target);
      return why;
    });
  }

  // The first press marks a product, and the second, on another, compares the two.
  #mark(target, id) {
    const { words, transcript } = this.#advisor;
    const first = this.#marked;
    this.#marked = first ? null : id;
    for (const each of transcript.log.querySelectorAll(".compare")) {
      each.ariaPressed = !first && each === target;
      each.textContent = !first && each !== target ? words.compare_with : words.compare;
    }
    if (first && first !== id) this.#advisor.press({ action: "compare", products: [first, id] });
  }
}

export function chooser(advisor, id, name) {
  const { choose } = advisor.words;
  const said = `${choose}: ${name}`;
  return Object.assign(advisor.button(choose, { action: "choose", product: id }, "primary", said), { ariaLabel: said });
}

// A screen reader announces the sentence before it, and would take minutes over the cards.
const exhibit = (...children) => h("div", { class: "results", tabindex: -1, "aria-live": "off" }, children);

const linkTo = (product, label, className) => toVariant(anchor(product.url, label, className), product);

const nameOf = (product) => linkTo(product, product.name) ?? h("span", {}, product.name);

// An extra is only linked to. The conversation's buttons are for its own products.
function extra({ label, products, summaries, notice }) {
  const variant = (product) => product.variant && h("p", { class: "variant" }, product.variant.text);
  const item = (each) => h("li", {}, picture(each.image), h("div", {}, h("h4", {}, nameOf(each)), variant(each), h("p", {}, summaries[each.id])));
  const parts = [h("h3", { class: "caption" }, label), h("ul", {}, products.map(item)), notice && h("p", { class: "note" }, notice)];
  return products.length > 0 && h("div", { class: "extra" }, parts);
}
