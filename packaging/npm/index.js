/** @import { Core } from "./core.js" */
/** @import { Converter, Diagnostic, Options, Reader, Result, SourceFile } from "./index.js" */
import createCore from "./core.js";

/** @typedef {[path: string, address: number, size: number]} PlacedFile */

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The memory that one conversion shares with the module. */
class Exchange {
  /** @type {number[]} */
  #taken = [];
  #core;

  constructor(/** @type {Core} */ core) {
    this.#core = core;
  }

  /** @returns {PlacedFile} */
  put(/** @type {SourceFile} */ { path, source }) {
    const bytes = typeof source === "string" ? encoder.encode(source) : source;
    const address = this.#core._malloc(bytes.length + 1);
    if (!address) throw new RangeError("shxlate is out of memory");
    this.#taken.push(address);
    this.#core.HEAPU8.set(bytes, address);
    this.#core.HEAPU8[address + bytes.length] = 0;
    return [path, address, bytes.length];
  }

  putJson(/** @type {unknown} */ value) {
    return this.put({ path: "", source: JSON.stringify(value) })[1];
  }

  text(/** @type {number} */ address, size = this.#core.HEAPU8.indexOf(0, address) - address) {
    return decoder.decode(this.#core.HEAPU8.subarray(address, address + size));
  }

  free() {
    for (const address of this.#taken) this.#core._free(address);
  }
}

/** @returns {number} the address of the reply, or 0 if there is no such file */
function serve(/** @type {Exchange} */ exchange, /** @type {string} */ path, /** @type {Reader=} */ read) {
  try {
    const found = read?.(path);
    if (found === undefined) return 0;
    const file = typeof found === "string" || found instanceof Uint8Array ? { path, source: found } : found;
    return exchange.putJson(exchange.put(file));
  } catch (error) {
    return exchange.putJson([path, 0, 0, error instanceof Error ? error.message : String(error)]);
  }
}

/** @returns {Result} */
function receive(/** @type {Exchange} */ exchange, /** @type {number} */ address) {
  /** @type {Omit<Result, "files" | "manifest"> & { files: PlacedFile[], manifest?: PlacedFile }} */
  const { files, manifest, ...rest } = JSON.parse(exchange.text(address));
  return {
    ...rest,
    files: Object.fromEntries(files.map(([name, at, size]) => [name, exchange.text(at, size)])),
    manifest: manifest && JSON.parse(exchange.text(manifest[1], manifest[2])),
  };
}

/** @returns {Result} */
function convert(/** @type {Core} */ core, /** @type {SourceFile[]} */ inputs, /** @type {Options} */ options) {
  const exchange = new Exchange(core);
  const outer = core.host;
  /** @type {Result | undefined} */
  let result;
  core.host = {
    read: (path) => serve(exchange, exchange.text(path), options.read),
    finish: (address) => void (result = receive(exchange, address)),
    decode(encoding, address, size, output) {
      const name = exchange.text(encoding);
      // There is no TextDecoder for UTF-32, which is then refused as invalid UTF-8.
      const text = new TextDecoder(name.startsWith("UTF-16") ? name : "utf-8");
      const bytes = core.HEAPU8.subarray(address, address + size);
      return encoder.encodeInto(text.decode(bytes), core.HEAPU8.subarray(output, output + 3 * size)).written;
    },
  };
  try {
    const defines = Object.entries(options.defines ?? {}).map(([name, value]) => [name, value?.toString() ?? null]);
    const request = {
      ...options,
      target: options.target ?? "wgsl",
      inputs: inputs.map((input) => exchange.put(input)),
      prelude: options.prelude && exchange.put(options.prelude),
      defines: Object.fromEntries(defines),
      includeFolders: options.includeFolders?.map(String),
    };
    core._bridge_convert(exchange.putJson(request));
  } finally {
    exchange.free();
    core.host = outer;
  }
  if (!result) throw new RangeError("shxlate is out of memory");
  return result;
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
