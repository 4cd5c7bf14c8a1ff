// Puts the advisor on the page. All text is set as text, never as markup, and the server does all the wording.
//
// `advisor` holds the parts together: the `frame` around them, the `transcript` with its `cards` and `comparison`,
// and the `controls` of the open question. `conversation` talks to the server, and `saved` outlasts the page.
import { Advisor } from "./advisor.js";
import { h } from "./dom.js";

const IDLE_MINUTES = 30;

export async function start(script, base, persist) {
  if (!document.body) await new Promise((ready) => document.addEventListener("DOMContentLoaded", ready));
  const settings = settingsOf(script, base);
  const host = h("pickwise-advisor", { "data-mode": settings.mode });
  host.attachShadow({ mode: "open" });
  if (settings.mode === "inline" && document.body.contains(script)) script.after(host);
  else document.body.append(host);
  await persist(() => loadStyle(host, new URL("widget.css", base), script.nonce));
  const advisor = new Advisor(host, settings, persist);
  followTheme(advisor.frame.root, settings.theme);
  host.shadowRoot.append(advisor.frame.root);
  advisor.begin();
}

function settingsOf({ dataset }, base) {
  const mode = ["inline", "page"].includes(dataset.mode) ? dataset.mode : "floating";
  return {
    base,
    mode,
    label: dataset.label,
    language: dataset.language || undefined,
    theme: dataset.theme || (mode === "page" ? "auto" : "light"),
    idleMinutes: Number(dataset.idle) > 0 ? Number(dataset.idle) : IDLE_MINUTES,
  };
}

function loadStyle(host, href, nonce) {
  return new Promise((onload, onerror) => {
    host.shadowRoot.replaceChildren(Object.assign(h("link", { rel: "stylesheet", href, onload, onerror }), { nonce }));
  });
}

function followTheme(root, theme) {
  const night = matchMedia("(prefers-color-scheme: dark)");
  night.onchange = () => root.classList.toggle("dark", theme === "dark" || (theme === "auto" && night.matches));
  night.onchange();
}
