// Puts values into buffers, and reads them back, by what a manifest says of the members.

const ACCESSORS = { f32: "Float32", f64: "Float64", i32: "Int32", u32: "Uint32", bool: "Uint32" };

/** Every scalar of `members` as `{ path, type, offset, initial }`; an array of run-time length gets `length` elements. */
export function* scalarsOf(members, length = 1, prefix = "", base = 0, outerDefault = undefined) {
  for (const member of members) {
    const left = outerDefault ?? member.default?.slice();
    const { name, type = "f32", components = 1, vectors = 1, stride = 0 } = member;
    const { vector_stride = 0, component_stride = type === "f64" ? 8 : 4 } = member;
    const isArray = "count" in member || "stride" in member;
    for (let element = 0; element < (isArray ? member.count || length : 1); element++) {
      const path = `${prefix}${name}${isArray ? `[${element}]` : ""}`;
      const start = base + (member.offset ?? 0) + element * stride;
      if (type === "struct") yield* scalarsOf(member.members, length, `${path}.`, start, left);
      else
        for (let i = 0; i < vectors * components; i++) {
          const offset = start + Math.floor(i / components) * vector_stride + (i % components) * component_stride;
          yield { path, type, offset, member, initial: left?.shift() };
        }
    }
  }
}

/** The scalars that `name` stands for in `resource`: all of it, a member, or a part such as `lights[1].color`. */
export function scalarsNamed(resource, name, length) {
  const scalars = [...scalarsOf(resource.members ?? [], length)];
  const isPartOf = (path, whole) => path.startsWith(whole) && /^($|[.[])/.test(path.slice(whole.length));
  return scalars.filter(({ path }) => isPartOf(path, name) || isPartOf(`${resource.name}.${path}`, name));
}

function viewOf(bytes) {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function writeScalar(bytes, { type, offset }, value) {
  viewOf(bytes)[`set${ACCESSORS[type]}`](offset, value, true);
}

export function readScalar(bytes, { type, offset }) {
  return viewOf(bytes)[`get${ACCESSORS[type]}`](offset, true);
}

/** The 32-bit texel types, by the end of a format's name. */
const ARRAYS = { float: Float32Array, uint: Uint32Array, sint: Int32Array };

/** The channel count and the typed array of a 32-bit or 8-bit format; `scale` is the stored value of 1. */
export function texelLayout(format) {
  const [, channels, bits, kind] = /^(r|rg|rgba|depth)(\d+)(\w+)$/.exec(format) ?? [];
  const count = channels === "depth" ? 1 : channels?.length;
  if (bits === "32") return { count, Values: ARRAYS[kind], scale: 1 };
  if (kind === "unorm") return { count, Values: bits === "8" ? Uint8Array : Uint16Array, scale: 2 ** bits - 1 };
  throw new Error(`the harness cannot fill or read the format ${format}`);
}

/** Texels of `size` from four values for each, one for each (all channels alike), or four for all. */
export function packTexels(format, size, values) {
  const { count, Values, scale } = texelLayout(format);
  const texels = size[0] * size[1] * size[2];
  const readers = new Map([
    [4, (_, channel) => values[channel]],
    [texels, (texel) => values[texel]],
    [texels * 4, (texel, channel) => values[texel * 4 + channel]],
  ]);
  const read = readers.get(values.length);
  if (!read) throw new Error(`${values.length} values do not fill ${texels} texels`);
  const stored = (value) => (scale > 1 ? Math.round(value * scale) : value);
  const packed = Values.from({ length: texels * count }, (_, i) => stored(read(Math.floor(i / count), i % count)));
  return new Uint8Array(packed.buffer);
}

export function unpackTexels(format, bytes) {
  const { Values, scale } = texelLayout(format);
  return Array.from(new Values(new Uint8Array(bytes).buffer), (value) => value / scale);
}
