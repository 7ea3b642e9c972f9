// What a Unity material decides about a pass: whether it is drawn, its variant, and state that a property sets.

/** @import { Pass } from "./manifest.js" */

const LIGHT_MODES = ["always", "forwardbase", "universalforward", "universalforwardonly", "srpdefaultunlit", "vertex"];
const FACTORS = [
  "zero",
  "one",
  "dst",
  "src",
  "one-minus-dst",
  "src-alpha",
  "one-minus-src",
  "dst-alpha",
  "one-minus-dst-alpha",
  "src-alpha-saturated",
  "one-minus-src-alpha",
];
const COMPARISONS = ["never", "less", "equal", "less-equal", "greater", "not-equal", "greater-equal", "always"];
const STENCIL_OPERATIONS = [
  "keep",
  "zero",
  "replace",
  "increment-clamp",
  "decrement-clamp",
  "invert",
  "increment-wrap",
  "decrement-wrap",
];

/** The other passes are for shadows, further lights and tools. @param {Pass} pass */
export const isPartOfFrame = ({ tags }) => LIGHT_MODES.includes((tags?.LightMode ?? "always").toLowerCase());

/** What Unity's number means for a piece of state. @param {string} holder @param {string} key @param {number} number */
function meaningOf(holder, key, number) {
  if (key.endsWith("_factor")) return FACTORS[number];
  if (key.endsWith("_op")) return STENCIL_OPERATIONS[number];
  if (key === "operation") return ["add", "subtract", "reverse-subtract", "min", "max"][number];
  if (holder === "reversed depth" && key === "compare") return COMPARISONS[[7, 0, 4, 2, 6, 1, 5, 3, 7][number]];
  if (holder === "reversed depth" && key.startsWith("bias")) return -number;
  if (key === "compare") return COMPARISONS.at(number - 1);
  if (key === "cull_mode") return ["none", "front", "back"][number];
  if (key === "write") return number !== 0;
  // Unity's colour mask has red as its highest bit.
  if (key === "write_mask" && holder !== "stencil")
    return parseInt([...(number + 16).toString(2)].reverse().join(""), 2) >> 1;
  return number;
}

/**
 * The pass with plain values for all its state, and the entry points of the variant that has the most of `keywords`.
 * @param {Pass} pass @param {(property: string) => number | undefined} changed @param {string[]} keywords
 * @param {boolean} [reversedDepth]
 * @returns {Pass}
 */
export function settlePass(pass, changed, keywords, reversedDepth) {
  /** @param {any} value @returns {unknown} */
  const settle = (value, key = "", holder = "") => {
    if (typeof value !== "object" || key === "annotations" || key === "tags") return value;
    if (Array.isArray(value)) return value.map((item) => settle(item, key));
    if (!("property" in value))
      return Object.fromEntries(Object.keys(value).map((it) => [it, settle(value[it], it, key)]));
    const number = changed(value.property);
    return (number === undefined ? undefined : meaningOf(reversedDepth && holder === "depth" ? "reversed depth" : holder, key, number)) ?? value.default;
  };
  const fitting = pass.variants?.filter(
    (it) => it.keywords.length && it.keywords.every((word) => keywords.includes(word)),
  );
  const variant = fitting?.sort((a, b) => b.keywords.length - a.keywords.length)[0];
  return /** @type {Pass} */ (settle({ ...pass, ...variant }));
}
