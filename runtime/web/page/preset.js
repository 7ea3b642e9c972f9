// ReShade's presets: an .ini file with the techniques at its top, and a section of values for each effect file.

/** @import { Effect } from "../effect.js" */

/** The keys of each section, under its name in small letters. @param {string} text */
function readIni(text) {
  /** @type {Map<string, string>} */
  let keys = new Map();
  const sections = new Map([["", keys]]);
  for (const line of text.split(/[\r\n]+/).map((it) => it.trim())) {
    const [heading, pair] = [/^\[(.*)\]$/.exec(line), /^([^;#/=][^=]*)=(.*)$/.exec(line)];
    if (heading) sections.set(heading[1].trim().toLowerCase(), (keys = new Map()));
    else if (pair) keys.set(pair[1].trim(), pair[2].trim());
  }
  return sections;
}

/**
 * Sets the values that a preset has for this effect; the others get their defaults.
 * @param {Effect} effect @param {string} text
 * @returns {{techniques?: string[], report: string}}
 */
export function applyPreset(effect, text) {
  const file = `${effect.manifest.name}.fx`.toLowerCase();
  const sections = readIni(text);
  const [top, own] = [sections.get(""), sections.get(file)];
  const listed = (top?.get("Techniques")?.split(",") ?? []).map((it) => it.trim().split("@"));
  const techniques = listed.flatMap(([name, from = file]) =>
    from.toLowerCase() === file && effect.techniques.some((it) => it.name === name) ? [name] : [],
  );
  if (!own && !techniques.length) return { report: `The preset has nothing for ${effect.manifest.name}.fx.` };

  effect.reset();
  let count = 0;
  const unreadable = [];
  for (const name of effect.members.keys()) {
    // A preset leaves out the namespace.
    const written = own?.get(name) ?? own?.get(name.split("::").at(-1) ?? "");
    if (written === undefined) continue;
    const values = written.split(",").map((it) => (it.trim() ? Number(it) : NaN));
    if (!values.every(Number.isFinite)) {
      unreadable.push(name);
      continue;
    }
    effect.set(name, values);
    count++;
  }
  const macros = own?.get("PreprocessorDefinitions");
  const advice = macros ? ` Its macros take effect only if you convert again with -D: ${macros}` : "";
  const complaint = unreadable.length ? ` These are not numbers, so they have their defaults: ${unreadable.join(", ")}.` : "";
  return {
    techniques: top?.has("Techniques") ? techniques : undefined,
    report: `The preset set ${count} of the values.${complaint}${advice}`,
  };
}
