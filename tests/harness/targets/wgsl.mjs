// WGSL: Tint and naga validate it, and Dawn runs it.
import { join } from "node:path";
import { succeed } from "../convert.mjs";
import { TOOLS } from "../settings.mjs";
import { nodeWorker } from "../worker.mjs";

export const LANE = "dawn";
const dawn = nodeWorker("Dawn", new URL("../workers/dawn.mjs", import.meta.url));

export async function validate({ files, folder, manifest: { features, limits } }) {
  for (const [name, code] of Object.entries(files)) {
    if (/^\s*requires\b/m.test(code)) throw new Error("the output requires an optional language feature");
    await dawn.call("validate", { code, features, limits });
    await succeed(join(TOOLS, "bin/naga"), [join(folder, name)], { env: { NO_COLOR: "1" } });
  }
}

export const run = (scene) => dawn.call("run", scene);
export const play = (job) => dawn.call("play", job);
