import assert from "node:assert/strict";
import { assertClose, convert, play, shxlate, temporaryFile, test } from "../harness/index.mjs";

const IDS = { api: { a: 257, b: 258, cube: 41 }, export: { a: "4dXGR8", b: "XsXGR8", cube: "4dX3Rr" } };

/** Buffer A counts frames and notes its row, Buffer B doubles A, and the cube map holds its own directions. */
function shader(form) {
  const ids = IDS[form];
  const input = (channel, type, id, file, sampler = {}) => ({
    channel,
    id,
    ...(form === "api" ? { ctype: type, src: file } : { type, filepath: file }),
    sampler: { filter: "nearest", wrap: "clamp", vflip: "true", ...sampler },
  });
  const pass = (type, id, inputs, code) => ({ type, inputs, outputs: id ? [{ id, channel: 0 }] : [], code });
  const fromA = input(0, "buffer", ids.a, "/media/previz/buffer00.png");
  const main = (value) => `void mainImage(out vec4 c, vec2 p) { c = ${value}; }`;
  return {
    info: { name: "Counter" },
    renderpass: [
      pass(
        "image",
        null,
        [input(1, "buffer", ids.b, ""), input(2, "cubemap", ids.cube, "", { filter: "linear" })],
        main("vec4(AT(iChannel1).xy / 16., texture(iChannel2, vec3(.6, -.8, 0)).x, 1)"),
      ),
      pass("buffer", ids.b, [fromA], main("2. * AT(iChannel0)")),
      pass("common", null, [], "#define AT(channel) texelFetch(channel, ivec2(p), 0)"),
      pass("cubemap", ids.cube, [], "void mainCubemap(out vec4 c, vec2 p, vec3 o, vec3 d) { c = d.xyzz; }"),
      pass(
        "buffer",
        ids.a,
        [fromA, input(3, "texture", 7, "/media/a/wood.jpg", { filter: "mipmap", wrap: "repeat" })],
        main("vec4(AT(iChannel0).x + 1., p.y, texture(iChannel3, p).x, 1)"),
      ),
    ],
  };
}

const converted = (json) => convert(temporaryFile("toy.json", JSON.stringify(json)), "wgsl");
const passNames = (technique) => technique.passes.map((pass) => pass.name);

test("buffers run in order, read back what they wrote, and reach the image the right way up", async () => {
  const json = shader("api");
  json.renderpass[4].inputs.pop();
  const result = await play(await converted({ Shader: json }), { frames: 3, size: [4, 4] });
  assertClose(result.pixel(0, 0), [6 / 16, 7 / 16, 0.6, 1], "the pixel", 0.01);
  assertClose(result.pixel(0, 3), [6 / 16, 1 / 16, 0.6, 1], "the pixel", 0.01);
});

test("the three forms give the same passes and channels", async () => {
  for (const json of [{ Shader: shader("api") }, shader("export"), { shaders: [shader("export")] }]) {
    const { manifest } = await converted(json);
    assert.deepEqual(passNames(manifest.techniques[0]), ["Buffer A", "Buffer B", "Cube A", "Image"]);
    const wood = manifest.textures.find((texture) => texture.file === "/media/a/wood.jpg");
    assert.deepEqual([wood.flip_y, wood.mip_levels], [true, 0]);
    assert.equal(manifest.resources.find(({ name }) => name === "iChannel3").texture, wood.name);
    const { sampler } = manifest.resources.find(({ name }) => name === "iChannel3_sampler");
    assert.deepEqual([sampler.address_mode_u, sampler.mipmap_filter], ["repeat", "linear"]);
  }
});

test("an account's shaders share one manifest and no buffer", async () => {
  const { manifest } = await converted({ shaders: [shader("export"), shader("export")] });
  const targets = manifest.techniques.map(({ passes }) => passes[0].targets[0].texture);
  assert.equal(new Set(targets).size, 2);
  assert.equal(new Set(manifest.entry_points.map(({ file }) => file)).size, 8);
});

for (const [text, message] of [
  ['{"renderpass": [\n{"code": }]}', /toy\.json:2:\d+: error: this is not valid JSON/],
  ['{"renderpass": [{"type": "image", "code": "\\nvoid mainImage(out vec4 c, vec2 p) { c = q; }"}]}', /toy\.json#Image:2:42: error/],
  ['{"renderpass": [{"type": "image", "code": "", "inputs": [{"type": "smell", "channel": 0}]}]}', /unknown type 'smell'/],
  ['{"renderpass": [{"type": "sound", "code": "float x;"}]}', /no mainSound/],
])
  test(`a fault in the JSON is placed: ${message.source}`, async () => {
    const { status, stderr } = await shxlate([temporaryFile("toy.json", text), "-t", "wgsl"]);
    assert.equal(status, 1);
    assert.match(stderr, message);
  });
