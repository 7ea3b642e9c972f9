import assert from "node:assert/strict";
import { settings, test } from "../harness/index.mjs";
import { TARGETS } from "../harness/run.mjs";
import { checkSound, checkVaryings, checkWild } from "./check.mjs";
import { LANGUAGES } from "./languages.mjs";

const SOUND = { wgsl: 15, glsl: 8, hlsl: 8, msl: 3 };
const WILD = { wgsl: 100, glsl: 30 };
const wanted = ([target]) => !settings.targets || settings.targets.includes(target);

for (const language of Object.values(LANGUAGES)) {
  for (const [target, count] of Object.entries(SOUND).filter(wanted)) {
    const body = async () => {
      for (let seed = 1; seed <= count; seed++) for (const check of [checkSound, checkVaryings]) await check(language, seed, target);
    };
    test(`values move rightly between ${language.name} places (${target})`, body, { lane: TARGETS[target].LANE });
  }
  for (const [target, count] of Object.entries(WILD).filter(wanted)) {
    const body = async () => {
      let accepted = 0;
      for (let seed = 1; seed <= count; seed++) accepted += await checkWild(language, seed, target);
      assert.ok(accepted > count / 5 && accepted < count, `${accepted} were accepted`);
    };
    test(`any ${language.name} combination is refused, or its output is valid (${target})`, body, { lane: TARGETS[target].LANE });
  }
}
