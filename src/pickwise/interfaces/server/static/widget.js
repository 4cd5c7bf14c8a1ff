// The web page and the one-tag widget. All text is set as text, never as markup, and the server does all the wording.
(() => {
  "use strict";
  const script = document.currentScript;
  const base = new URL(".", script.src);
  const mode = script.dataset.mode || "floating"; // or inline, or page
  const storageKey = `pickwise ${base}`;

  function h(tag, properties, ...children) {
    const node = document.createElement(tag);
    for (const [name, value] of Object.entries(properties || {})) {
      if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
      else if (value !== null && value !== false) node.setAttribute(name, value);
    }
    node.append(...children.flat().filter((child) => child || child === 0));
    return node;
  }

  function safeLink(address) {
    if (!address || !URL.canParse(address, location.href)) return null;
    const url = new URL(address, location.href);
    return ["http:", "https:"].includes(url.protocol) ? url.href : null;
  }

  function stored(state) {
    try {
      if (state === undefined) return JSON.parse(sessionStorage.getItem(storageKey));
      sessionStorage.setItem(storageKey, JSON.stringify(state));
    } catch {
      // Storage may be switched off; the conversation then ends with the page.
    }
    return null;
  }

  let view = null;
  let words = { title: "Advisor", failed: "The advisor cannot be reached.", retry: "Try again" };
  let isWaiting = false;
  let compared = [];

  const title = h("h1");
  const status = h("span", { class: "status" });
  const tools = h("div", { class: "tools" });
  const answers = h("ul", { class: "answers" });
  const log = h("div", { class: "log", role: "log" });
  const controls = h("div", { class: "controls" });
  const input = h("input", { type: "text", maxlength: 2000, autocomplete: "off", enterkeyhint: "send" });
  const submit = h("button", { class: "primary", type: "submit" });
  const panel = h(
    "section",
    { class: "panel" },
    h("header", {}, h("div", { class: "bar" }, h("div", { class: "name" }, title, status), tools), answers),
    h("div", { class: "scroll" }, h("div", { class: "column" }, log, controls)),
    h("form", { onsubmit: typed }, input, submit),
  );
  const launcher = h("button", { class: "launcher primary", "aria-expanded": "false", onclick: () => setOpen(true) });

  function button(label, message, className = "quiet", transcript = label) {
    return h("button", { type: "button", class: className, onclick: () => send(message, transcript) }, label);
  }

  function typed(event) {
    event.preventDefault();
    const text = input.value.trim();
    if (isWaiting || !view || !(text || view.default)) return;
    input.value = "";
    send(text, text || view.default);
  }

  async function send(message, transcript, state = view?.turn.state) {
    if (isWaiting) return;
    isWaiting = true;
    log.querySelector(".error")?.remove();
    const bubble = transcript ? log.appendChild(h("p", { class: "bubble mine" }, transcript)) : null;
    try {
      const response = await fetch(new URL("v1/view", base), {
        method: "POST",
        headers: { "Content-Type": "application/json" },
        body: JSON.stringify({ state, message }),
      });
      const body = await response.json();
      if (response.ok) show(body, bubble);
      else if (state && !view) queueMicrotask(() => send(null, null, null)); // the saved conversation no longer opens
      else fail(body.detail);
    } catch {
      bubble?.remove();
      fail(words.failed, () => send(message, transcript, state));
    } finally {
      isWaiting = false;
    }
  }

  function fail(text, retry) {
    const again = retry && h("button", { type: "button", class: "quiet", onclick: retry }, words.retry);
    log.appendChild(h("p", { class: "bubble error", role: "alert" }, text, " ", again)).scrollIntoView({ block: "nearest" });
    launcher.textContent ||= words.title;
  }

  function show(next, bubble) {
    const focused = panel.getRootNode().activeElement;
    view = next;
    const turn = view.turn;
    stored(turn.state);
    showFrame();
    if (turn.result && turn.first_number === 1) compared = [];
    if (turn.done || turn.first_number === 1 && (turn.result || !turn.state.shown?.length || changesAnswers(turn))) {
      log.querySelectorAll(".results").forEach((old) => old.remove());
    }
    const added = [
      view.said && h("p", { class: "bubble" }, view.said),
      turn.result && results(turn.result, turn.first_number),
      turn.comparison && comparison(turn.comparison),
      turn.chosen && h("div", { class: "results" }, h("ol", {}, card(turn.chosen, null))),
      turn.question && h("p", { class: "bubble question" }, turn.question.text),
    ].filter(Boolean);
    log.append(...added);
    controls.replaceChildren(...[offers(turn), turn.question && options(turn.question), steering(turn)].filter(Boolean));
    const scroll = panel.querySelector(".scroll");
    const first = bubble || added[0];
    if (first) scroll.scrollTop += first.getBoundingClientRect().top - scroll.getBoundingClientRect().top - 12;
    // A keyboard must not lose its place when the button that it pressed goes away.
    if (focused && !focused.isConnected) (controls.querySelector("button") || input).focus({ preventScroll: true });
  }

  function changesAnswers(turn) {
    return turn.understood.some((each) => ["answer", "waive", "accept_default", "repair", "back"].includes(each.action));
  }

  function showFrame() {
    words = view.words;
    panel.lang = view.language;
    panel.setAttribute("aria-label", view.title);
    title.textContent = launcher.textContent = view.title;
    if (mode === "page") [document.title, document.documentElement.lang] = [view.title, view.language];
    status.textContent = view.status;
    input.placeholder = input.ariaLabel = words.placeholder;
    submit.textContent = words.send;
    const close = h("button", { type: "button", class: "quiet", "aria-label": words.close, onclick: () => setOpen(false) }, "✕");
    const hasPast = view.turn.state.trail?.length > 0;
    tools.replaceChildren(...[hasPast && button(words.restart, { action: "restart" }), mode === "floating" && close].filter(Boolean));
    answers.ariaLabel = words.answers;
    answers.replaceChildren(
      ...view.answers.map((each) => {
        const edit = button("", { action: "ask", question: each.question }, `chip ${each.standing}`, `${words.change} ${each.label}`);
        edit.append(h("span", {}, each.label), " ", h("b", {}, each.text));
        edit.title = `${words.change} ${each.label}`;
        return h("li", {}, edit);
      }),
    );
  }

  function options(question) {
    const marked = new Set();
    const answer = (value) => ({ action: "answer", question: question.name, value });
    const confirm = h("button", { type: "button", class: "primary", disabled: "" }, words.confirm);
    confirm.onclick = () => send(answer([...marked].map((each) => each.value)), [...marked].map((each) => each.label).join(", "));
    const buttons = question.options.map((option) => {
      const pick = h("button", { type: "button", class: "option", "aria-pressed": question.multiple && "false" });
      pick.append(h("span", {}, option.label), " ", h("small", {}, option.count.toLocaleString(view.language)));
      pick.onclick = () => {
        if (!question.multiple) return send(answer(option.value), option.label);
        if (!marked.delete(option)) marked.add(option);
        pick.ariaPressed = marked.has(option);
        confirm.disabled = !marked.size;
      };
      return pick;
    });
    const more = view.more_options && h("span", { class: "note" }, view.more_options);
    return h("div", { class: "options", role: "group", "aria-label": question.text }, buttons, more, question.multiple && confirm);
  }

  function offers(turn) {
    if (!turn.offers.length) return null;
    const isTradeOff = turn.offers[0].action.action === "critique";
    const buttons = turn.offers.map((offer) => button(offer.label, offer.action, "option offer"));
    // Repairs are the decision to be made, so they stand above the near misses.
    const latest = [...log.querySelectorAll(".results")].pop();
    const group = h("div", { class: "options offers" }, isTradeOff && h("span", { class: "note" }, words.trade_offs), buttons);
    if (!latest || (!isTradeOff && !turn.result)) return group;
    log.querySelectorAll(".offers").forEach((old) => old.remove());
    latest[isTradeOff ? "append" : "prepend"](group);
    return null;
  }

  function steering(turn) {
    const question = turn.question;
    const hasList = log.querySelector(".results") && !turn.done;
    return h(
      "div",
      { class: "steering" },
      view.default && button(`${words.suggested} ${view.default}`, { action: "accept_default" }, "quiet", view.default),
      question && !question.required && [button(words.waive, { action: "waive" }), button(words.unsure, { action: "unsure" })],
      question && button(words.purpose, { action: "help", question: question.name }),
      turn.state.trail?.length > 0 && button(words.back, { action: "back" }),
      !question && hasList && turn.questions_left > 0 && button(words.continue, { action: "continue" }),
      hasList && turn.state.shown.length < turn.count && button(words.more, { action: "more" }),
      !hasList && !question?.required && turn.count > 0 && button(words.results, { action: "results" }, "quiet strong"),
    );
  }

  function results(result, first) {
    const list = (products, start) => products.length > 0 && h("ol", {}, products.map((each, at) => card(each, start + at)));
    return h(
      "div",
      { class: "results" },
      list(result.products, first),
      result.alternatives.length > 0 && h("h2", {}, words.alternatives),
      list(result.alternatives, first + result.products.length),
      result.notice && h("p", { class: "note" }, result.notice),
    );
  }

  function card(product, number) {
    const [link, image, text] = [safeLink(product.url), safeLink(product.image), view.products[product.id]];
    const picture = image && h("img", { src: image, alt: "", loading: "lazy", referrerpolicy: "no-referrer", onerror: () => picture.remove() });
    const isScored = Object.keys(product.scores).length > 0 && view.turn.result?.ranked_by === "utility";
    return h(
      "li",
      { class: "card" },
      picture,
      h(
        "div",
        {},
        h(
          "h3",
          {},
          number && h("span", { class: "number" }, number),
          link ? h("a", { href: link, target: "_blank", rel: "noopener noreferrer" }, product.name) : h("span", {}, product.name),
          isScored && h("span", { class: "score", title: words.score }, `${Math.round(product.score * 100)}%`),
        ),
        h("dl", {}, text.facts.map((fact) => h("div", {}, h("dt", {}, fact.label), h("dd", {}, fact.text)))),
        h("ul", { class: "reasons" }, product.reasons.slice(0, 3).map((reason) => h("li", {}, reason))),
        text.unmet && h("p", { class: "unmet" }, text.unmet),
        number && h(
          "div",
          { class: "actions" },
          button(words.choose, { action: "choose", product: product.id }, "primary", `${words.choose}: ${product.name}`),
          button(words.why, { action: "why", product: product.id }, "quiet", `${words.why} ${product.name}`),
          h("button", { type: "button", class: "quiet compare", "aria-pressed": "false", onclick: (event) => mark(event.target, product) }, words.compare),
        ),
      ),
    );
  }

  // The first press marks a product, and the second, on another, compares the two.
  function mark(target, product) {
    compared = compared.includes(product) ? [] : [...compared, product];
    log.querySelectorAll(".compare").forEach((each) => {
      each.ariaPressed = each === target && compared.length === 1;
      each.textContent = compared.length === 1 && each !== target ? words.compare_with : words.compare;
    });
    if (compared.length < 2) return;
    send({ action: "compare", products: compared.map((each) => each.id) }, words.compare);
    compared = [];
  }

  function comparison(table) {
    const head = h("tr", {}, table.columns.map((name) => h(name ? "th" : "td", { scope: name && "col" }, name)));
    const rows = table.rows.map(([name, ...cells]) => h("tr", {}, h("th", { scope: "row" }, name), cells.map((cell) => h("td", {}, cell))));
    return h("div", { class: "comparison", tabindex: 0 }, h("table", {}, h("thead", {}, head), h("tbody", {}, rows)));
  }

  function setOpen(isOpen) {
    panel.hidden = !isOpen;
    launcher.hidden = launcher.ariaExpanded = isOpen;
    if (isOpen && !view) send(null, null, stored());
    (isOpen ? controls.querySelector("button") || input : launcher).focus();
  }

  function mount() {
    const host = h("pickwise-advisor", { "data-mode": mode, hidden: "" });
    const style = h("link", { rel: "stylesheet", href: new URL("widget.css", base), onload: () => (host.hidden = false) });
    host.attachShadow({ mode: "open" }).append(style, panel);
    if (mode === "inline") script.after(host);
    else document.body.append(host);
    if (mode !== "floating") return send(null, null, stored());
    // No conversation starts, or is recorded, until the shopper opens it.
    host.shadowRoot.append(launcher);
    launcher.textContent = script.dataset.label || "Help me choose";
    panel.hidden = true;
    panel.addEventListener("keydown", (event) => event.key === "Escape" && setOpen(false));
  }

  if (document.body) mount();
  else document.addEventListener("DOMContentLoaded", mount);
})();
