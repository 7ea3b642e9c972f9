import assert from "node:assert/strict";
import { join } from "node:path";
import { ROOT, convert, settings, temporaryFile, test, validate } from "../harness/index.mjs";

test("stages that are converted apart to MSL meet at their clip distances", async () => {
  const fragment = temporaryFile("read.frag", "#version 450\nout vec4 color;\nvoid main() { color = vec4(gl_ClipDistance[0]); }");
  for (const path of [join(ROOT, "tests/msl/distances.vert"), fragment]) {
    const output = await convert(path, "msl");
    assert.match(String(output.files[output.manifest.entry_points[0].file]), /float \w+ \[\[user\(locn128\)\]\]/);
    if (!settings.convertOnly) await validate(output);
  }
});
