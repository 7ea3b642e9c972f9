import assert from "node:assert/strict";
import { convert, shxlate, temporaryFile, test } from "../harness/index.mjs";

for (const [stage, name, code] of [
  ["vertex", "misnamed.frag", "void main() { gl_Position = vec4(0); }"],
  ["vertex", "a.glsl", "attribute float x; varying float y; void main() { y = x; }"],
  ["fragment", "a.glsl", "#version 300 es\nout highp vec4 color; void main() { color = vec4(1); }"],
  ["compute", "a.glsl", "#version 430\nbuffer B { int n; }; void main() { n = 1; }"],
  ["vertex", "a_vs.glsl", "#version 330\nout float y; void main() { y = 1.; }"],
])
  test(`${name} is a ${stage} shader`, async () => {
    const { manifest } = await convert(temporaryFile(name, code), "glsl");
    assert.equal(manifest.entry_points[0].stage, stage);
  });

for (const [word, code] of [
  ["geometry", "layout(points) in; layout(points, max_vertices = 1) out; void main() { EmitVertex(); }"],
  ["tessellation", "layout(vertices = 3) out; void main() { gl_TessLevelOuter[0] = 1.; }"],
  ["tessellation", "layout(quads) in; void main() { gl_Position = vec4(gl_TessCoord, 1); }"],
  ["mesh", "#extension GL_EXT_mesh_shader : require\nlayout(local_size_x = 1) in; void main() {}"],
  ["ray", "#extension GL_EXT_ray_tracing : require\nlayout(location = 0) rayPayloadInEXT vec3 hit; void main() {}"],
])
  test(`a ${word} shader is refused by name`, async () => {
    const { status, stderr } = await shxlate([temporaryFile("a.glsl", `#version 460\n${code}`), "-t", "wgsl"]);
    assert.equal(status, 1);
    assert.match(stderr.split("\n")[0], new RegExp(word));
  });

test("a library of functions may index a built-in output", async () => {
  const source = `#version 330
    void negate(inout float distances[8]) { distances[0] = -distances[0]; }
    bool differs() {
      float wanted[8];
      for (int i = 0; i < 8; i++) {
        wanted[i] = 1.0;
        gl_ClipDistance[i] = wanted[i];
      }
      negate(gl_ClipDistance);
      for (int i = 0; i < 8; i++) if (wanted[i] != gl_ClipDistance[i]) return true;
      return false;
    }`;
  const { stdout } = await shxlate([temporaryFile("library.vert", source), "-t", "essl300", "--keep-unused"]);
  assert.match(stdout, /wanted\[i\] != \w+\[i\]/);
});
