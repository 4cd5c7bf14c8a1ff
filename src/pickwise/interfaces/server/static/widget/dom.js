// Making elements.

export function h(tag, properties, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("on")) node.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined && value !== false) node.setAttribute(name, value);
  }
  return fill(node, children);
}

// A child that is false or null is left out, so a condition can stand in front of it.
export function fill(node, ...children) {
  node.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

export function button(label, className, onclick, properties = {}) {
  return h("button", { type: "button", class: className, onclick, ...properties }, label);
}

// A line of the advisor's text, which may be an item of a list.
export function statement(line) {
  return line.startsWith("- ") ? h("p", { class: "item" }, line.slice(2)) : h("p", {}, line);
}

export function anchor(address, label, className) {
  const href = webAddress(address);
  return href && h("a", { href, class: className, target: "_blank", rel: "noopener noreferrer" }, label);
}

// The text beside a picture says it all, so one that does not load just goes.
export function picture(address) {
  const src = webAddress(address);
  const onerror = (event) => event.target.remove();
  return src && h("img", { loading: "lazy", referrerpolicy: "no-referrer", src, alt: "", onerror });
}

function webAddress(address) {
  if (!address || !URL.canParse(address, location.href)) return null;
  const url = new URL(address, location.href);
  return ["http:", "https:"].includes(url.protocol) ? url.href : null;
}

export const same = (one, other) => JSON.stringify(one) === JSON.stringify(other);
