// What Emscripten writes as core.js, and the globals with which its linker reads imports.cjs.
export interface Host {
  read(path: number, file: number, refusal: number): boolean;
  decode(...parameters: number[]): number;
}

export interface Core {
  HEAPU8: Uint8Array;
  HEAPU32: Uint32Array;
  host: Host;
  _malloc(size: number): number;
  _free(address: number): void;
  _bridge_convert(settings: number, count: number): number;
  _shx_free(result: number): void;
}

export default function createCore(settings: { wasmBinary: ArrayBuffer | Uint8Array }): Promise<Core>;

declare global {
  const Module: Core;
  const LibraryManager: { library: object };
  function mergeInto(library: object, functions: object): void;
}
