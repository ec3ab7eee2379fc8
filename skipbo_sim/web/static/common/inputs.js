// Labelled inputs. Each calls `change` with its new value.

import { el } from "./dom.js";

const labelled = (label, input, kind = "") => el("label", { class: `field ${kind}` }, el("span", {}, label), input);

const drawOptions = (options, value) => options.map(([one, words]) => el("option", { selected: one === value }, words));

function selectAmong(label, options, children, change) {
  const onchange = (event) => change(options[event.target.selectedIndex][0]);
  return labelled(label, el("select", { "aria-label": label, "data-focus": label, onchange }, children));
}

// `options` are pairs of a value and its words.
export const select = (label, options, value, change) => selectAmong(label, options, drawOptions(options, value), change);

// `groups` are pairs of a heading and its options.
export function groupedSelect(label, groups, value, change) {
  const children = groups.map(([heading, options]) => el("optgroup", { label: heading }, drawOptions(options, value)));
  return selectAmong(label, groups.flatMap(([, options]) => options), children, change);
}

// For a few options that should all be in sight.
export function radios(label, options, value, change) {
  const radio = ([one, words]) =>
    el("label", {}, el("input", { type: "radio", name: label, checked: one === value, "data-focus": words, onchange: () => change(one) }), words);
  return el("div", { class: "radios", role: "radiogroup", "aria-label": label }, options.map(radio));
}

export function checkbox(label, checked, change) {
  const onchange = (event) => change(event.target.checked);
  return labelled(label, el("input", { type: "checkbox", checked, "data-focus": label, onchange }), "switch");
}

export const textInput = (label, attributes, change) =>
  labelled(label, el("input", { ...attributes, oninput: (event) => change(event.target.value.trim()) }));

// A number that can be typed or stepped. An empty one is null.
export function stepper(label, value, { low = 0, high = 100000, placeholder = "" }, change) {
  const read = () => change(input.value === "" ? null : Number(input.value));
  const input = el("input", { type: "number", value, min: low, max: high, placeholder, "aria-label": label, oninput: read });
  const step = (by, sign, words) => {
    const onclick = () => {
      input.value = Math.min(high, Math.max(low, input.value === "" ? low : Number(input.value) + by));
      read();
    };
    return el("button", { type: "button", "aria-label": `${label}: ${words}`, onclick }, sign);
  };
  const steps = el("span", { class: "stepper" }, step(-1, "−", "less"), input, step(1, "+", "more"));
  return el("div", { class: "field" }, el("span", {}, label), steps);
}
