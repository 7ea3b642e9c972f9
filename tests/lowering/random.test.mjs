// LOWERING_SEEDS=200 searches further.
import assert from "node:assert/strict";
import { convert, run, temporaryFile, test } from "../harness/index.mjs";
import { randomShader } from "./programs.mjs";

const FUNCTIONS = 6;

for (const target of ["wgsl", "essl300"])
  for (const flags of [[], ["-O"]])
    test(`random effects and jumps keep their order in ${[target, ...flags].join(" ")}`, async () => {
      for (let seed = 1; seed <= Number(process.env.LOWERING_SEEDS ?? 2); seed++) {
        const { source, results } = randomShader(seed, FUNCTIONS);
        const output = await convert(temporaryFile("random.frag", source), target, { flags });
        const drawn = await run(output, { size: [FUNCTIONS, 1], set: { one: 1 } });
        assert.deepEqual(results.map((_, x) => drawn.pixel(x, 0)[0]), results, `seed ${seed}`);
      }
    });
