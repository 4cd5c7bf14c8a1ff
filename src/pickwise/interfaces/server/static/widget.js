// The tag's script. It only loads the widget, and keeps trying while the server is down.
// It is the same in every release, so browsers may keep it, and a shop may serve a copy with data-server.
(() => {
  "use strict";
  const script = document.currentScript;
  const base = new URL(script.dataset.server?.replace(/\/?$/, "/") ?? ".", script.src);

  async function persist(attempt) {
    for (let tries = 0; ; tries++) {
      try {
        return await attempt(tries);
      } catch {
        await new Promise((wake) => setTimeout(wake, Math.min(2 ** (tries + 1), 30) * 1000));
      }
    }
  }

  // A browser remembers that a module failed, so each new try takes another path to the same files.
  const load = (tries) => import(new URL(tries ? `widget/try-${tries}/main.js` : "widget/main.js", base));
  persist(load).then(({ start }) => start(script, base, persist));
})();
