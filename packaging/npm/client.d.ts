// Add "shxlate/client" to `types` in tsconfig.json to give imported shaders their type.
interface ImportedShader {
  /** The first of `files`. */
  code: string;
  files: Record<string, string>;
  manifest: import("./index.js").Manifest;
}

declare module "*.fx" {
  const shader: ImportedShader;
  export default shader;
}

declare module "*.hlsl" {
  export { default } from "*.fx";
}

declare module "*.glsl" {
  export { default } from "*.fx";
}

declare module "*.vert" {
  export { default } from "*.fx";
}

declare module "*.frag" {
  export { default } from "*.fx";
}

declare module "*.comp" {
  export { default } from "*.fx";
}

declare module "*.shader" {
  export { default } from "*.fx";
}

declare module "*.compute" {
  export { default } from "*.fx";
}
