/** @import { Core } from "./core.js" */
/** @import { Converter, Diagnostic, Options, Reader, Result, SourceFile } from "./index.js" */
import createCore from "./core.js";

/** @typedef {[key: string, text?: string, contents?: number, number?: number, group?: number]} Setting as in bridge.c */

const SEVERITIES = /** @type {const} */ (["error", "warning", "note"]);
const OUT_OF_MEMORY = 3;
const SETTING_WORDS = 5;
const FILE_WORDS = 3;
const DIAGNOSTIC_WORDS = 10;

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The memory that one conversion shares with the module. Taking more may replace the module's arrays. */
class Exchange {
  /** @type {number[]} */
  #taken = [];
  #core;

  constructor(/** @type {Core} */ core) {
    this.#core = core;
  }

  take(/** @type {number} */ size) {
    const address = this.#core._malloc(size);
    if (!address) throw new RangeError("shxlate is out of memory");
    this.#taken.push(address);
    return address;
  }

  /** A zero-terminated copy. @returns {[address: number, size: number]} */
  put(/** @type {string | Uint8Array} */ source) {
    const room = typeof source === "string" ? 3 * source.length : source.length;
    const address = this.take(room + 1);
    const heap = this.#core.HEAPU8;
    let size = room;
    if (typeof source === "string") size = encoder.encodeInto(source, heap.subarray(address, address + room)).written;
    else heap.set(source, address);
    heap[address + size] = 0;
    return [address, size];
  }

  putWords(/** @type {number} */ address, /** @type {number[]} */ words) {
    this.#core.HEAPU32.set(words, address / 4);
  }

  text(/** @type {number} */ address, size = this.#core.HEAPU8.indexOf(0, address) - address) {
    return decoder.decode(this.#core.HEAPU8.subarray(address, address + size));
  }

  /** An array of structs, each as its words. */
  structs(/** @type {number} */ address, /** @type {number} */ count, /** @type {number} */ words) {
    const structs = [];
    for (let at = address / 4; structs.length < count; at += words) structs.push(this.#core.HEAPU32.subarray(at, at + words));
    return structs;
  }

  free() {
    for (const address of this.#taken) this.#core._free(address);
  }
}

/** @type {(exchange: Exchange, read: Reader | undefined, path: number, file: number, refusal: number) => boolean} */
function serve(exchange, read, pathAddress, file, refusal) {
  try {
    const path = exchange.text(pathAddress);
    const found = read?.(path);
    if (found === undefined) return false;
    const given = typeof found === "string" || found instanceof Uint8Array ? { path, source: found } : found;
    exchange.putWords(file, [exchange.put(given.path)[0], ...exchange.put(given.source)]);
  } catch (error) {
    exchange.putWords(refusal, [exchange.put(error instanceof Error ? error.message : String(error))[0]]);
  }
  return true;
}

/** @type {(exchange: Exchange, inputs: SourceFile[], options: Options) => Setting[]} */
function settingsOf(exchange, inputs, { target = "wgsl", prelude, defines, includeFolders, bindings, bindingShifts, ...plain }) {
  /** @type {Setting[]} */
  const settings = [["target", target]];
  for (const { path, source } of inputs) settings.push(["input", path, ...exchange.put(source)]);
  if (prelude) settings.push(["prelude", prelude.path, ...exchange.put(prelude.source)]);
  for (const folder of includeFolders ?? []) settings.push(["folder", String(folder)]);
  for (const [name, value] of Object.entries(defines ?? {}))
    settings.push(["macro", name, value === null || value === undefined ? 0 : exchange.put(String(value))[0]]);
  for (const [name, { group, binding }] of Object.entries(bindings ?? {})) settings.push(["binding", name, 0, binding, group]);
  for (const [letter, shift] of Object.entries(bindingShifts ?? {})) settings.push([`shift ${letter}`, undefined, 0, shift]);
  for (const [key, value] of Object.entries(plain)) {
    if (typeof value === "string") settings.push([key, value]);
    else if (typeof value === "number" || typeof value === "boolean") settings.push([key, undefined, 0, Number(value)]);
  }
  return settings;
}

/** Reads a shx_result. @type {(exchange: Exchange, address: number) => Result} */
function receive(exchange, address) {
  const [[status, , language, , files, fileCount, manifest, , diagnostics, diagnosticCount, dependencies, dependencyCount]] =
    exchange.structs(address, 1, 12);
  if (status === OUT_OF_MEMORY) throw new RangeError("shxlate is out of memory");
  const optional = (/** @type {number} */ text) => (text ? exchange.text(text) : undefined);
  return {
    ok: !status,
    language: optional(language),
    files: Object.fromEntries(exchange.structs(files, fileCount, FILE_WORDS).map((file) => [exchange.text(file[0]), exchange.text(file[1], file[2])])),
    manifest: manifest ? JSON.parse(exchange.text(manifest)) : undefined,
    diagnostics: exchange.structs(diagnostics, diagnosticCount, DIAGNOSTIC_WORDS).map(([severity, message, path, line, column, , , , excerpt]) => ({
      severity: SEVERITIES[severity],
      message: exchange.text(message),
      path: optional(path),
      line,
      column,
      excerpt: optional(excerpt),
    })),
    dependencies: exchange.structs(dependencies, dependencyCount, 1).map((path) => exchange.text(path[0])),
  };
}

/** @returns {Result} */
function convert(/** @type {Core} */ core, /** @type {SourceFile[]} */ inputs, /** @type {Options} */ options) {
  const exchange = new Exchange(core);
  const outer = core.host;
  core.host = {
    read: (path, file, refusal) => serve(exchange, options.read, path, file, refusal),
    decode(encoding, address, size, output) {
      const name = exchange.text(encoding);
      // There is no TextDecoder for UTF-32, which is then refused as invalid UTF-8.
      const text = new TextDecoder(name.startsWith("UTF-16") ? name : "utf-8");
      const bytes = core.HEAPU8.subarray(address, address + size);
      return encoder.encodeInto(text.decode(bytes), core.HEAPU8.subarray(output, output + 3 * size)).written;
    },
  };
  let result = 0;
  try {
    const settings = settingsOf(exchange, inputs, options);
    const list = exchange.take(4 * SETTING_WORDS * settings.length);
    settings.forEach(([key, text, contents = 0, number = 0, group = 0], i) => {
      const words = [exchange.put(key)[0], text === undefined ? 0 : exchange.put(text)[0], contents, number, group];
      exchange.putWords(list + 4 * SETTING_WORDS * i, words);
    });
    result = core._bridge_convert(list, settings.length);
    return receive(exchange, result);
  } finally {
    core._shx_free(result);
    exchange.free();
    core.host = outer;
  }
}

/** @returns {Promise<ArrayBuffer | Uint8Array>} */
async function readWasm() {
  const url = new URL("./core.wasm", import.meta.url);
  if (url.protocol !== "file:") return (await fetch(url)).arrayBuffer();
  const nodeFiles = "node:fs/promises"; // in a variable, so that a bundler for the web leaves it alone
  return (await import(/* @vite-ignore */ nodeFiles)).readFile(url);
}

/** @returns {Promise<Converter>} */
export async function load(/** @type {(ArrayBuffer | Uint8Array)=} */ wasm) {
  const core = await createCore({ wasmBinary: wasm ?? (await readWasm()) });
  return {
    convert: (input, options = {}) =>
      convert(core, typeof input === "string" ? [{ path: "shader", source: input }] : [input].flat(), options),
  };
}

export function formatDiagnostics(/** @type {Diagnostic[]} */ diagnostics) {
  const place = (/** @type {Diagnostic} */ { path, line, column }) =>
    (path ?? "shxlate") + (line ? `:${line}:${column}` : "");
  return diagnostics.map((item) => `${place(item)}: ${item.severity}: ${item.message}`).join("\n");
}
