// GLSL: glslang validates it, and Mesa runs it.
import { join } from "node:path";
import { succeed } from "../convert.mjs";
import { nodeWorker } from "../worker.mjs";

export const LANE = "mesa";
const STAGES = { vertex: "vert", fragment: "frag", compute: "comp" };
const mesa = nodeWorker("Mesa", new URL("../workers/mesa.mjs", import.meta.url));

export async function validate({ target, folder, manifest }) {
  const rules = target === "vulkan" ? ["-V", "--target-env", "vulkan1.1", "-o", "/dev/null"] : [];
  for (const { stage, file } of manifest.entry_points)
    await succeed("glslangValidator", [...rules, "-S", STAGES[stage], join(folder, file)]);
}

export const run = (scene) => mesa.call("run", scene);
