// The sliders, switches and lists that set an effect's uniforms and choose its techniques.
import { describeControls } from "./describe.js";
import { byId, element, section } from "./dom.js";

/** @import { Effect } from "../effect.js" */
/** @import { Control } from "./describe.js" */
/** @typedef {(control: Control, values: number[], write: (index: number, value: number) => void) => Node[]} Widget */

const SLIDER_STEPS = 1000;

/** @param {number} value */
const brief = (value) => String(Number(value.toPrecision(6)));

/** A field, and a slider that moves with it where there is a range. @type {Widget} */
function numberWidget({ name, label, count, range, step, whole }, values, write) {
  const rows = Array.from({ length: count }, (_, index) => {
    const common = { name, ariaLabel: count > 1 ? `${label} ${index + 1}` : label };
    const field = element("input", {
      ...common,
      type: "number",
      step: whole ? "1" : "any",
      value: brief(values[index]),
    });
    field.oninput = () => Number.isFinite(field.valueAsNumber) && write(index, field.valueAsNumber);
    if (!range) return [field];
    const [min, max] = range.map(String);
    const fine = 10 ** Math.floor(Math.log10((range[1] - range[0]) / SLIDER_STEPS));
    const slider = element("input", { ...common, type: "range", min, max, step: String(step || (whole ? 1 : fine)) });
    slider.value = field.value;
    slider.oninput = () => write(index, Number((field.value = slider.value)));
    field.addEventListener("input", () => (slider.value = field.value));
    if (count === 1) slider.className = "wide";
    return count === 1 ? [field, slider] : [slider, field];
  });
  if (count === 1) return rows[0];
  return range ? [element("span"), ...rows.flat()] : [element("div", { className: "wide" }, ...rows.flat())];
}

/** @type {Widget} */
function colorWidget(control, values, write) {
  // A picker cannot show more than 1, so a brighter colour keeps its strength.
  const strength = Math.max(1, ...values.slice(0, 3));
  const digits = values.slice(0, 3).map((it) =>
    Math.round((255 * Math.max(it, 0)) / strength)
      .toString(16)
      .padStart(2, "0"),
  );
  const picker = element("input", {
    type: "color",
    name: control.name,
    ariaLabel: control.label,
    value: `#${digits.join("")}`,
  });
  picker.oninput = () => {
    for (const i of [0, 1, 2]) write(i, (strength * parseInt(picker.value.slice(1 + 2 * i, 3 + 2 * i), 16)) / 255);
  };
  if (control.count < 4) return [picker];
  const alpha = { ...control, label: `${control.label} alpha`, count: 1, range: [0, 1] };
  return [picker, ...numberWidget(alpha, [values[3]], (_, value) => write(3, value)).reverse()].map((node) => {
    if (node instanceof HTMLElement) node.className = "";
    return node;
  });
}

/** @type {Record<Control["kind"], Widget>} */
const WIDGETS = {
  number: numberWidget,
  color: colorWidget,
  text: () => [],
  switch: ({ name, label }, [value], write) => {
    const box = element("input", { type: "checkbox", name, ariaLabel: label, checked: value !== 0 });
    box.oninput = () => write(0, Number(box.checked));
    return [box];
  },
  choice: ({ name, label, choices = [] }, [chosen], write) => {
    const options = choices.map(([text, value]) => new Option(text, String(value), false, value === chosen));
    const list = element("select", { name, ariaLabel: label }, ...options);
    list.oninput = () => write(0, Number(list.value));
    return [list];
  },
  button: ({ name }, _, write) => {
    const [onpointerdown, onpointerup] = [() => write(0, 1), () => write(0, 0)];
    return [element("button", { name, onpointerdown, onpointerup, onpointerleave: onpointerup }, "Hold")];
  },
};

/** @param {Effect} effect @param {Control} control @param {() => void} changed */
function controlRows(effect, control, changed) {
  const values = Array.from({ length: control.count }, (_, index) => effect.get(control.name)[index] ?? 0);
  const widget = WIDGETS[control.kind](control, values, (index, value) => {
    values[index] = value;
    effect.set(control.name, values);
    changed();
  });
  const prose = control.text?.trim() ? [element("p", { className: "prose" }, control.text.trim())] : [];
  if (!widget.length) return prose;
  const label = element("span", {}, control.label.trim());
  return [...prose, element("div", { className: "control", title: control.tooltip ?? "" }, label, ...widget)];
}

/** ReShade runs any number of techniques; the other languages run one. @param {Effect} effect @param {(names: string[]) => void} select */
function techniqueRows(effect, select) {
  const type = effect.manifest.language === "reshade" ? "checkbox" : "radio";
  if (type === "radio" && effect.techniques.length < 2) return [];
  const boxes = effect.techniques.map((it) =>
    element("input", { type, name: "technique", value: it.name, checked: effect.running.includes(it) }),
  );
  return effect.techniques.flatMap(({ name, annotations: ui = {} }, index) => {
    boxes[index].oninput = () => select(boxes.filter((box) => box.checked).map((box) => box.value));
    const label = element("span", {}, String(ui.ui_label ?? name));
    return ui.hidden
      ? []
      : [element("label", { className: "control", title: String(ui.ui_tooltip ?? "") }, label, boxes[index])];
  });
}

/**
 * Builds the controls afresh from the effect's values.
 * @param {Effect} effect @param {(techniques?: string[]) => void} changed
 */
export function showControls(effect, changed) {
  const techniques = techniqueRows(effect, changed);
  const sections = techniques.length ? [section("Techniques", techniques)] : [];
  const controls = describeControls(effect);
  for (const group of new Set(controls.map((control) => control.group))) {
    const members = controls.filter((control) => control.group === group);
    const rows = members.flatMap((control) => controlRows(effect, control, changed));
    sections.push(section(group.trim(), rows, !members.some((control) => control.closed)));
  }
  const nothing = element("p", { className: "prose" }, "This shader has no parameters.");
  byId("controls").replaceChildren(...sections, ...(controls.length ? [] : [nothing]));
}
