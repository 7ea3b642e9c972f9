// Writes values into a buffer's bytes, where the manifest says that they go.

/** @import { Member } from "./manifest.js" */

/** @type {Record<string, {bytes: number, write: (view: DataView, at: number, value: number) => void}>} */
const SCALARS = {
  f32: { bytes: 4, write: (view, at, value) => view.setFloat32(at, value, true) },
  f64: { bytes: 8, write: (view, at, value) => view.setFloat64(at, value, true) },
  i32: { bytes: 4, write: (view, at, value) => view.setInt32(at, value, true) },
  u32: { bytes: 4, write: (view, at, value) => view.setUint32(at, value, true) },
  bool: { bytes: 4, write: (view, at, value) => view.setUint32(at, value ? 1 : 0, true) },
};

/**
 * The members that hold numbers. Those of a struct get names such as `lights[1].color`, and offsets from the buffer's start.
 * @param {Member[]} members
 * @param {number[]} [outerDefault] What is left of an outer struct's default, from which each takes its own.
 * @returns {Member[]}
 */
export function leafMembers(members, prefix = "", base = 0, outerDefault) {
  return members.flatMap((member) => {
    const [name, offset] = [prefix + member.name, base + member.offset];
    const left = outerDefault ?? member.default?.slice();
    if (!member.members) return [{ ...member, name, offset, ...(left && { default: left.splice(0, valueCount(member)) }) }];
    if (member.count === undefined) return leafMembers(member.members, `${name}.`, offset, left);
    const element = (/** @type {number} */ i) =>
      leafMembers(member.members ?? [], `${name}[${i}].`, offset + i * (member.stride ?? 0), left);
    return Array.from({ length: member.count }, (_, i) => element(i)).flat();
  });
}

/** @param {Member} member */
export const valueCount = ({ count = 1, vectors = 1, components = 1 }) => count * vectors * components;

/** @param {DataView} view @param {Member} member @param {number[]} values In the order element, vector, component. */
export function writeMember(view, member, values) {
  const scalar = SCALARS[member.type];
  const { components = 1, vectors = 1, stride = 0, vector_stride = 0, component_stride = scalar.bytes } = member;
  const count = Math.min(values.length, valueCount(member));
  for (let i = 0; i < count; i++) {
    const vector = Math.floor(i / components);
    const start = member.offset + Math.floor(vector / vectors) * stride + (vector % vectors) * vector_stride;
    scalar.write(view, start + (i % components) * component_stride, values[i]);
  }
}
