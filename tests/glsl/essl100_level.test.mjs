import assert from "node:assert/strict";
import { convert, temporaryFile, test, validate } from "../harness/index.mjs";

// The tests' Mesa context lacks this extension, so the code is only compiled.
test("essl100 chooses a texture's level through an extension", async () => {
  const code = "void mainImage(out vec4 c, vec2 p) { c = textureLod(iChannel0, p, 1.) + textureGrad(iChannel0, p, p, p); }";
  const output = await convert(temporaryFile("level.glsl", code), "essl100");
  assert.match(Object.values(output.files).join(), /GL_EXT_shader_texture_lod[^]*texture2DLodEXT[^]*texture2DGradEXT/);
  await validate(output);
});
