// What ReShade's `ui_*` annotations and Unity's properties ask of the page, in one vocabulary.
import { isAutomatic } from "../sources.js";
import { valueCount } from "../uniforms.js";

/** @import { Effect } from "../effect.js" */
/** @import { Member, Property } from "../manifest.js" */
/**
 * @typedef {object} Control
 * @property {string} name
 * @property {string} label
 * @property {"number" | "color" | "switch" | "choice" | "button" | "text"} kind
 * @property {number} count How many numbers it sets.
 * @property {string} group
 * @property {boolean} [closed] Whether its group starts folded.
 * @property {string} [tooltip]
 * @property {string} [text] Shown above it.
 * @property {number[]} [range]
 * @property {number} [step]
 * @property {boolean} [whole]
 * @property {[string, number][]} [choices]
 */

const MOST_NUMBERS = 16;

/** The enums of Unity that a property can name. @type {Record<string, string | undefined>} */
const UNITY_ENUMS = {
  CullMode: "Off Front Back",
  BlendOp: "Add Subtract ReverseSubtract Min Max",
  CompareFunction: "Disabled Never Less Equal LessEqual Greater NotEqual GreaterEqual Always",
  StencilOp: "Keep Zero Replace IncrementSaturate DecrementSaturate Invert IncrementWrap DecrementWrap",
  BlendMode:
    "Zero One DstColor SrcColor OneMinusDstColor SrcAlpha OneMinusSrcColor DstAlpha OneMinusDstAlpha SrcAlphaSaturate OneMinusSrcAlpha",
};

/** @param {string[]} labels @returns {[string, number][]} */
const numbered = (labels) => labels.map((label, index) => [label, index]);

/** @param {Member} member @returns {Control} */
function controlOfMember(member) {
  const { name, type, annotations: ui = {} } = member;
  const text = (/** @type {string} */ key) => (ui[key] === undefined ? undefined : String(ui[key]));
  const number = (/** @type {string} */ key) => (ui[key] === undefined ? undefined : Number([ui[key]].flat()[0]));
  const [count, min, max] = [valueCount(member), number("ui_min"), number("ui_max")];
  // A zero byte ends each item, and the manifest has a line feed for it.
  const items = text("ui_items")?.split(/[\0\n]/);
  if (items?.at(-1) === "") items.pop();
  const lists = ["combo", "list", "radio"].includes(text("ui_type") ?? "") && count === 1;
  /** @type {Control["kind"]} */
  let kind = "number";
  if (text("ui_type") === "color" && (count === 3 || count === 4)) kind = "color";
  if (type === "bool" && count === 1) kind = text("ui_type") === "button" ? "button" : "switch";
  else if (lists) kind = items?.length ? "choice" : "text";
  return {
    name,
    kind,
    count,
    label: text("ui_label") ?? name,
    group: text("ui_category") ?? "Parameters",
    closed: Boolean(ui.ui_category_closed),
    tooltip: text("ui_tooltip"),
    text: text("ui_text"),
    range: max === undefined || max <= (min ?? 0) ? undefined : [min ?? 0, max],
    step: number("ui_step"),
    whole: type !== "f32" && type !== "f64",
    choices: items && numbered(items),
  };
}

/** The arguments of an attribute such as `Enum(Off, 0, On, 1)`. @param {Property} property @param {string} name */
function attributeOf({ attributes = [] }, name) {
  const found = attributes.find((it) => it.split("(")[0].trim() === name);
  return found === undefined ? undefined : (/\((.*)\)/.exec(found)?.[1].split(",") ?? []).map((it) => it.trim());
}

/** @param {Property} property @returns {[string, number][] | undefined} */
function choicesOf(property) {
  const words = attributeOf(property, "Enum") ?? [];
  if (words.length > 1) return words.flatMap((word, i) => (i % 2 ? [] : [[word, Number(words[i + 1])]]));
  const labels = UNITY_ENUMS[words[0]?.split(".").at(-1) ?? ""]?.split(" ");
  return labels && numbered(labels);
}

/** @param {Property[]} properties @returns {Control[]} */
function controlsOfProperties(properties) {
  let group = "Properties";
  return properties.flatMap((property) => {
    const { name, label = name, type, range } = property;
    group = attributeOf(property, "Header")?.join(", ") ?? group;
    if (!Array.isArray(property.default) || attributeOf(property, "HideInInspector")) return [];
    const choices = choicesOf(property);
    const switches = ["Toggle", "ToggleOff", "ToggleUI", "MaterialToggle"].some((it) => attributeOf(property, it));
    const kind = type === "color" ? "color" : choices ? "choice" : switches ? "switch" : "number";
    const whole = type === "int" || Boolean(attributeOf(property, "IntRange"));
    return [{ name, label, kind, group, range, choices, whole, count: property.default.length }];
  });
}

/** @param {Effect} effect @returns {Control[]} */
export function describeControls({ manifest, members }) {
  if (manifest.language === "shaderlab") return controlsOfProperties(manifest.properties ?? []);
  const shown = (/** @type {Member} */ it) =>
    !isAutomatic(it) && !it.annotations?.hidden && valueCount(it) <= MOST_NUMBERS;
  return [...members.values()].filter(shown).map(controlOfMember);
}
