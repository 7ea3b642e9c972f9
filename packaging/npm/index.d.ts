/// <reference types="@webgpu/types" />
import type { Manifest } from "../../runtime/web/manifest.js";

export type { Manifest };

export interface SourceFile {
  path: string;
  /** Bytes are decoded as the command line decodes a file, and may be bytecode. */
  source: string | Uint8Array;
}

/** Gives an included file, or undefined if there is none. It throws to refuse one. */
export type Reader = (path: string) => SourceFile | string | Uint8Array | undefined;

/** As on the command line. */
export interface Options {
  /** "wgsl" by default. */
  target?: string;
  language?: string;
  stage?: "vertex" | "fragment" | "compute";
  entryPoint?: string;
  clipSpace?: "gl" | "d3d" | "vulkan";
  origin?: "top" | "bottom";
  name?: string;
  /** null undefines. */
  defines?: Record<string, string | number | null>;
  includeFolders?: string[];
  prelude?: SourceFile;
  read?: Reader;
  bindings?: Record<string, { group?: number; binding: number }>;
  bindingShifts?: { b?: number; t?: number; s?: number; u?: number };
  hlslVersion?: 2018 | 2021;
  shaderModel?: 5 | 6;
  width?: number;
  height?: number;
  keepUnused?: boolean;
  alphaTest?: "never" | "less" | "equal" | "less-equal" | "greater" | "not-equal" | "greater-equal" | "always";
  fog?: "exp" | "exp2" | "linear" | "vertex";
  noHalfPixel?: boolean;
  noBoundsChecks?: boolean;
  /** Saves the time that `manifest` takes. */
  noManifest?: boolean;
  f16?: boolean;
  variants?: boolean;
  lineDirectives?: boolean;
  optimize?: boolean;
  approximate?: boolean;
}

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  message: string;
  path?: string;
  /** From 1; 0 where there is none. */
  line: number;
  column: number;
  excerpt?: string;
}

export interface Result {
  ok: boolean;
  language?: string;
  /** The code, by file name. Empty unless `ok`. */
  files: Record<string, string>;
  manifest?: Manifest;
  diagnostics: Diagnostic[];
  dependencies: string[];
}

export interface Converter {
  /** Several files are linked as the stages of one program. Errors in them are in the result, and are not thrown. */
  convert(input: string | SourceFile | SourceFile[], options?: Options): Result;
}

/** Loads the WebAssembly module, by default from beside this file. */
export function load(wasm?: ArrayBuffer | Uint8Array): Promise<Converter>;

/** `file:line:column: severity: message`, one on each line. */
export function formatDiagnostics(diagnostics: Diagnostic[]): string;
