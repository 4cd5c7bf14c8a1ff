// One field for a number, and two for a range, of which either may stay empty.
import { h } from "./dom.js";

export function numberFields(advisor, question) {
  const { view, words } = advisor;
  const given = view.turn.answers[question.name];
  const limits = { min: question.min, max: question.max, step: question.integer ? 1 : "any" };
  if (question.integer && question.min !== null) limits.min = Math.ceil(question.min); // steps are counted from it
  const field = (value, name) => h("input", { type: "number", ...limits, value, "aria-label": name, required: "" });
  const isRange = question.type === "range";
  const fields = isRange ? [field(given?.min, words.from), field(given?.max, words.to)] : [field(given, question.text)];
  if (!isRange) fields[0].placeholder = words.number;
  const caption = (each) => isRange && each.ariaLabel;
  const number = (each) => (each.value === "" ? null : each.valueAsNumber);

  // The browser then says what is wrong, in the shopper's language.
  function tieBounds() {
    const [low, high] = fields;
    low.required = high.value === "";
    high.required = false;
    high.min = low.value || (limits.min ?? "");
  }

  function submitted(event) {
    event.preventDefault();
    const [low, high] = fields.map(number);
    const said = fields.filter((each) => each.value).flatMap((each) => [caption(each), inWords(number(each), view)]);
    const action = { action: "answer", question: question.name, value: isRange ? { min: low, max: high } : low };
    advisor.press(action, said.filter(Boolean).join(" "));
  }

  const form = h(
    "form",
    { class: "numbers", onsubmit: submitted },
    fields.map((each) => h("label", {}, caption(each), each)),
    view.unit && h("span", {}, view.unit),
    h("button", { class: "primary", type: "submit" }, words.use_number),
  );
  if (isRange) {
    form.oninput = tieBounds;
    tieBounds();
  }
  return form;
}

// As the advisor's replies write it: €950, not 950 EUR.
function inWords(number, { unit, language }) {
  const write = (style) => number.toLocaleString(language, { maximumFractionDigits: 20, ...style });
  if (Intl.supportedValuesOf("currency").includes(unit)) return write({ style: "currency", currency: unit, trailingZeroDisplay: "stripIfInteger" });
  return [write({ useGrouping: "min2" }), unit].filter(Boolean).join(" ");
}
