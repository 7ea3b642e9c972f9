// Bytecode for the tests, made by FXC when they run.
import assert from "node:assert/strict";
import { join } from "node:path";
import { assertClose, fxc, temporaryFile } from "../harness/index.mjs";

export const WINE = { lane: "wine" };
export const SIZE = [8, 4];

const compiled = new Map();

/** A file beside this one, compiled once. An `.asm` file has the profile "asm". */
export function compile(name, profile, entry = "main", flags = []) {
  const key = [name, profile, entry, ...flags].join(" ");
  if (!compiled.has(key)) compiled.set(key, fxc(join(import.meta.dirname, name), profile, entry, flags));
  return compiled.get(key);
}

export const assemble = (text) => fxc(temporaryFile("shader.asm", text), "asm", "");

/** A repeatable stream of numbers from 0 to 1. */
export function random(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** Multiples of 1/16 from `low` to `high`, so that sums are exact. */
export function numbers(count, seed, low = 0, high = 1) {
  const next = random(seed * 7919);
  return Array.from({ length: count }, () => low + Math.floor(next() * (high - low) * 16) / 16);
}

export const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);

export function words(...values) {
  return bytesOf(Uint32Array.from(values));
}

export function assertSamePicture(actual, expected, what, tolerance) {
  assert.ok(new Set(expected).size > 4, `${what}: the reference picture is flat`);
  for (let at = 0; at < expected.length; at += 4)
    assertClose(actual.slice(at, at + 4), Array.from(expected.slice(at, at + 4)), `${what}: pixel ${at / 4}`, tolerance);
}

/** A DXBC container with the same chunks but one. Its checksum is left as it was. */
export function withoutChunk(bytes, tag) {
  const offsets = Array.from({ length: bytes.readUInt32LE(28) }, (_, i) => bytes.readUInt32LE(32 + 4 * i));
  const copy = Buffer.from(bytes);
  copy.write("NONE", offsets.find((offset) => bytes.toString("latin1", offset, offset + 4) === tag));
  return copy;
}

/** The outline of a DXIL pixel shader. */
export function dxil() {
  const header = Buffer.concat([Buffer.from("DXBC"), Buffer.alloc(16), words(1, 76, 1, 36)]);
  return Buffer.concat([header, Buffer.from("DXIL"), words(32, 0x60, 8), Buffer.from("DXIL"), words(0x100, 16, 8, 0xdec04342, 0)]);
}
