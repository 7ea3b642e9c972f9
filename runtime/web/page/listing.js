// The tab that shows the generated code.
import { byId, element } from "./dom.js";

const WGSL_TOKENS = new RegExp(
  [
    /(?<comment>\/\/.*|\/\*[^]*?\*\/)/,
    /(?<attribute>@\w+)/,
    /\b(?<keyword>fn|let|var|const|override|struct|return|if|else|for|while|loop|continuing|switch|case|default|break|continue|discard|true|false|diagnostic|enable|alias)\b/,
    /\b(?<type>[fiu]32|f16|bool|vec[234][fiuh]?|mat[234]x[234][fh]?|array|ptr|atomic|sampler\w*|texture_\w+)\b/,
    /\b(?<number>0x[\da-f]+[iu]?|\d+\.?\d*(?:e[-+]?\d+)?[fiuh]?)/,
  ]
    .map((part) => part.source)
    .join("|"),
  "g",
);

/** @param {string} code */
function highlighted(code) {
  const nodes = document.createDocumentFragment();
  let done = 0;
  for (const { 0: text, index, groups = {} } of code.matchAll(WGSL_TOKENS)) {
    const className = Object.keys(groups).find((kind) => groups[kind]);
    nodes.append(code.slice(done, index), element("span", { className }, text));
    done = index + text.length;
  }
  nodes.append(code.slice(done));
  return nodes;
}

/** @param {Record<string, string>} files */
export function setUpListing(files) {
  const chooser = /** @type {HTMLSelectElement} */ (byId("file"));
  chooser.append(...Object.keys(files).map((name) => new Option(name, name)));
  const show = () => byId("code").replaceChildren(highlighted(files[chooser.value]));
  chooser.onchange = show;
  byId("copy").onclick = () => navigator.clipboard.writeText(files[chooser.value]);
  const tabs = ["controls", "code"];
  for (const chosen of tabs) {
    byId(`${chosen}-tab`).onclick = () => {
      for (const tab of tabs) {
        byId(`${tab}-tab`).ariaSelected = String(tab === chosen);
        byId(`${tab}-panel`).hidden = tab !== chosen;
      }
      if (chosen === "code") show();
    };
  }
}
