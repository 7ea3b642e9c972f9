/** @import { Converter } from "./index.js" */
/** @import { PluginOptions } from "./vite.js" */
import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { diskReader } from "./disk.js";
import { formatDiagnostics, load } from "./index.js";

/** @typedef {{ addWatchFile(path: string): void, warn(text: string): void, error(text: string): never }} Bundler */

const SHADERS = /\.(fx|hlsl|glsl|vert|frag|comp|shader|compute)$/;

export default function shxlate(/** @type {PluginOptions} */ { match = SHADERS, ...options } = {}) {
  /** @type {Promise<Converter> | undefined} */
  let converter;
  const includeFolders = (options.includeFolders ?? []).map((folder) => resolve(folder));
  return {
    name: "shxlate",
    enforce: "pre",
    /** @this {Bundler} */
    async load(/** @type {string} */ id) {
      const [path, query] = id.split("?");
      const parameters = new URLSearchParams(query);
      if (!match.test(path) || parameters.has("raw") || parameters.has("url")) return null;
      const input = { path, source: await readFile(path) };
      const { ok, files, manifest, diagnostics, dependencies } = (await (converter ??= load())).convert(input, {
        read: diskReader([dirname(path), ...includeFolders]),
        ...options,
        includeFolders,
        target: parameters.get("target") ?? options.target,
      });
      for (const dependency of [path, ...dependencies]) this.addWatchFile(dependency);
      if (!ok) this.error(formatDiagnostics(diagnostics));
      if (diagnostics.length) this.warn(formatDiagnostics(diagnostics));
      return `export const files = JSON.parse(${JSON.stringify(JSON.stringify(files))});
export const manifest = JSON.parse(${JSON.stringify(JSON.stringify(manifest ?? null))});
export const code = Object.values(files)[0];
export default { code, files, manifest };`;
    },
  };
}
