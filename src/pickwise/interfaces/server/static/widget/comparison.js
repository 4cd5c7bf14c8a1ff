// Products side by side.
import { chooser } from "./cards.js";
import { h } from "./dom.js";

const COLUMN = 96; // pixels: two products fit a phone, and more scroll within the frame

export function comparison(advisor) {
  const { turn, compared } = advisor.view;
  const heading = ({ number, name }) => h("th", { scope: "col" }, number && h("span", { class: "number" }, number), " ", name);
  const row = ([name, ...cells]) => h("tr", {}, h("th", { scope: "row" }, name), cells.map((cell) => h("td", {}, cell)));
  const table = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("td", {}), compared.map(heading))),
    h("tbody", {}, turn.comparison.rows.map(row)),
    h("tfoot", {}, h("tr", {}, h("td", {}), compared.map(({ id, name }) => h("td", {}, chooser(advisor, id, name))))),
  );
  table.style.minWidth = `${(compared.length + 1) * COLUMN}px`;
  return h("div", { class: "comparison", tabindex: 0, role: "group", "aria-label": advisor.words.compare, "aria-live": "off" }, table);
}
