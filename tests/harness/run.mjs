// Validates and runs a conversion with the reference tools of its target.
import { readScalar, scalarsNamed, unpackTexels } from "./memory.mjs";
import { DEFAULT_SIZE, buildScene } from "./scene.mjs";
import * as glsl from "./targets/glsl.mjs";
import * as hlsl from "./targets/hlsl.mjs";
import * as msl from "./targets/msl.mjs";
import * as wgsl from "./targets/wgsl.mjs";

/**
 * `validate(output)` rejects unless the reference compilers accept every entry point.
 * `run(scene)` resolves to `{ targets, written }`: each target's bytes, top row first, and the bytes of each storage
 * buffer and storage texture by name. `play(job)` runs whole techniques.
 */
export const TARGETS = {
  wgsl,
  hlsl,
  msl,
  glsl,
  glsl330: glsl,
  essl100: glsl,
  essl300: glsl,
  essl310: glsl,
  vulkan: { validate: glsl.validate },
};

export async function validate(output) {
  await TARGETS[output.target].validate(output);
}

/** Draws or dispatches once. The result has `size`, `targets` (RGBA values), `pixel`, `read` and `bytes`. */
export async function run(output, inputs = {}, tools = TARGETS[output.target]) {
  const scene = buildScene(output, inputs);
  const { targets, written } = await tools.run(scene);
  const read = (name) => {
    for (const resource of scene.resources.filter((resource) => resource.name in written)) {
      const bytes = written[resource.name];
      if (resource.levels && [resource.name, resource.texture].includes(name)) return unpackTexels(resource.format, bytes);
      const scalars = scalarsNamed(resource, name, bytes.length / 4).filter(({ offset }) => offset < bytes.length);
      if (scalars.length) return scalars.map((scalar) => readScalar(bytes, scalar));
    }
    throw new Error(`the shader writes nothing called ${name}`);
  };
  const values = targets.map((bytes, index) => unpackTexels(scene.targets[index], bytes));
  return { ...picture(scene.size, values), read, bytes: written };
}

/** Runs `frames` whole frames of a technique. `read` gives the RGBA values of the textures that `reads` lists. */
export async function play({ target, manifest, files }, inputs = {}) {
  const job = { size: DEFAULT_SIZE, frames: 1, reads: [], ...inputs, manifest, files };
  const { size, screen, textures } = await TARGETS[target].play(job);
  return { ...picture(size, [screen]), read: (name) => textures[name] };
}

function picture(size, targets) {
  const pixel = (x, y, target = 0) => targets[target].slice((y * size[0] + x) * 4, (y * size[0] + x + 1) * 4);
  return { size, targets, pixel };
}
