// A type is `{ scalar, shape, order }`, `{ element, count }` or `{ name, members }`. A handle is only `{ name }`.
export const numeric = (scalar, ...shape) => ({ scalar, shape });
export const innermost = (type) => (type.element ? innermost(type.element) : type);

/** Each member, element, row or component, with the text that picks it. */
export function partsOf(type) {
  if (type.members) return type.members.map(({ name, type: part }) => ({ type: part, text: `.${name}` }));
  const part = type.element ?? numeric(type.scalar, ...(type.shape?.slice(1) ?? []));
  return Array.from({ length: type.count ?? type.shape?.[0] ?? 0 }, (_, i) => ({ type: part, text: `[${i}]` }));
}

/** Each scalar of a value in order, with the text that picks it. */
export function scalarsOf(type, text = "") {
  return type.shape?.length === 0 ? [{ scalar: type.scalar, text }] : partsOf(type).flatMap((part) => scalarsOf(part.type, text + part.text));
}
