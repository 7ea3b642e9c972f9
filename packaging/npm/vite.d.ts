import type { Options } from "./index.js";

export interface PluginOptions extends Options {
  /** The files to convert; by default those with a shader's extension. */
  match?: RegExp;
}

/** Makes `import effect from "./bloom.fx"` give the converted code and its manifest. `?target=essl300` sets the target. */
export default function shxlate(options?: PluginOptions): { name: string; enforce: "pre" };
