import js from "@eslint/js";
import globals from "globals";

const WEBGPU = ["GPUBufferUsage", "GPUMapMode", "GPUShaderStage", "GPUTextureUsage"];

export default [
  { ignores: ["build/"] },
  js.configs.recommended,
  {
    languageOptions: {
      globals: { ...globals.browser, ...globals.node, ...Object.fromEntries(WEBGPU.map((name) => [name, "readonly"])) },
    },
    rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-sparse-arrays": "off" },
  },
];
