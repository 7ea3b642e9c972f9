import assert from "node:assert/strict";
import { convert, shxlate, temporaryFile, test } from "../harness/index.mjs";

const VERTEX = "#version 330\nuniform float gain;\nout vec2 uv;\nvoid main() { gl_Position = vec4(uv = vec2(gain), 0, 1); }";

for (const [declaration, message] of [
  ["in vec2 other;\n#define X other.x", /no output for the input 'other'/],
  ["in vec3 uv;\n#define X uv.x", /'uv' has another type/],
  ["uniform int gain;\n#define X gain", /'gain' has another type/],
])
  test(`stages that disagree are refused: ${message.source}`, async () => {
    const fragment = temporaryFile("b.frag", `#version 330\n${declaration}\nout vec4 c;\nvoid main() { c = vec4(X); }`);
    const { status, stderr } = await shxlate([temporaryFile("a.vert", VERTEX), fragment, "-t", "wgsl"]);
    assert.equal(status, 1);
    assert.match(stderr, message);
  });

test("stages that are converted apart agree on locations", async () => {
  const vertex = "varying float b; varying vec2 a; void main() { gl_Position = vec4(a = vec2(0), b = 1., 1); }";
  const fragment = "varying vec2 a; varying float b; void main() { gl_FragColor = vec4(a, b, 1); }";
  const entry = async (code) => (await convert(temporaryFile("shader.glsl", code), "wgsl")).manifest.entry_points[0];
  const located = (list) => Object.fromEntries(list.filter((v) => "location" in v).map((v) => [v.name, v.location]));
  assert.deepEqual(located((await entry(vertex)).outputs), { a: 0, b: 1 });
  assert.deepEqual(located((await entry(fragment)).inputs), { a: 0, b: 1 });
});
