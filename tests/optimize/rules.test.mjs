import assert from "node:assert/strict";
import { ROOT, succeed, temporaryFile, test } from "../harness/index.mjs";

const IR = ["build", "features", "reuse", "module", "types", "ops", "constant", "arithmetic", "walk", "data"];
const BASE = ["arena", "names", "text", "diagnostics"];

test("each rewrite rule has the class that its errors earn", async () => {
  const program = temporaryFile("check_rules", "");
  const sources = [...IR.map((name) => `ir/${name}.c`), ...BASE.map((name) => `base/${name}.c`), "ir/optimize/rules.c"];
  await succeed("cc", ["-std=c11", "-I.", "tests/optimize/check_rules.c", ...sources, "-lm", "-o", program], { cwd: ROOT });
  const rows = (await succeed(program, [])).stdout.trim().split("\n").map((line) => line.split(" "));
  assert.ok(rows.length > 20);
  assert.deepEqual(rows.filter(([, claimed, earned]) => claimed !== earned), []);
});
