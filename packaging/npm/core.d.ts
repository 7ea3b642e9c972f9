// What Emscripten writes as core.js, and the globals with which its linker reads imports.cjs.
export interface Host {
  read(path: number): number;
  finish(result: number): void;
  decode(...parameters: number[]): number;
}

export interface Core {
  HEAPU8: Uint8Array;
  host: Host;
  _malloc(size: number): number;
  _free(address: number): void;
  _bridge_convert(request: number): void;
}

export default function createCore(settings: { wasmBinary: ArrayBuffer | Uint8Array }): Promise<Core>;

declare global {
  const Module: Core;
  const LibraryManager: { library: object };
  function mergeInto(library: object, functions: object): void;
}
