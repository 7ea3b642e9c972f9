// What a *.test.mjs file imports. See docs/testing.md.
export { assertClose, assertIncludes, assertSnapshot, lookUp } from "./compare.mjs";
export { SANITIZERS_ABORT, convert, execute, shxlate, succeed, temporaryFile } from "./convert.mjs";
export { readBuffer, readTexture, withDevice } from "./gpu.mjs";
export { test } from "./registry.mjs";
export { play, run, validate } from "./run.mjs";
export { ROOT, TOOLS, settings } from "./settings.mjs";
export { dxc, fxc } from "./targets/hlsl.mjs";
export { atEnd } from "./worker.mjs";
