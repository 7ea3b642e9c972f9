// How the generator's programs are spelled in each source language.

/** A matrix is `vectors` vectors of `size` components, whichever way the language draws them. */
export const numeric = (scalar, size = 1, vectors = 0) => ({ scalar, size, vectors, key: `${scalar}${size}x${vectors}` });
export const arrayOf = (element, count) => ({ element, count, key: `${element.key}[${count}]` });
export const [FLOAT, INT, UINT, BOOL] = ["float", "int", "uint", "bool"].map((scalar) => numeric(scalar));
export const RECORD = {
  key: "Record",
  members: { where: numeric("float", 3), ref: INT, weights: arrayOf(FLOAT, 2), turn: numeric("float", 2, 2) },
};

// Each is a keyword, a type or a built-in in some target, or a name that the translator likes to make up.
const AWKWARD = "fn let var ref self kernel device f32 i32 array value index result target type override alias position".split(" ");
const PREFIXES = { float: "", int: "i", uint: "u", bool: "b" };

export const GLSL = {
  name: "glsl",
  file: "programs.frag",
  original: "essl300",
  names: [...AWKWARD, ..."lerp frac float3 saturate line point linear pass matrix vector select mul thread".split(" ")],
  global: "",
  mix: "mix",
  remainder: "mod",
  numericName({ scalar, size, vectors }) {
    if (vectors) return `mat${vectors}x${size}`;
    return size === 1 ? scalar : `${PREFIXES[scalar]}vec${size}`;
  },
  splat: (name, scalar) => `${name}(${scalar})`,
  product: (left, right) => `(${left} * ${right})`,
  head: "#version 300 es\nprecision highp float;\nprecision highp int;\nout vec4 color;\n",
  main: (cases) =>
    `void main() {\n    seed = int(gl_FragCoord.y);\n    uint sum = 0u;\n${cases("int(gl_FragCoord.x)")}` +
    "    color = vec4(sum & 65535u, sum >> 16, seed, 1);\n}\n",
};

export const HLSL = {
  name: "hlsl",
  file: "programs.hlsl",
  original: "hlsl",
  names: [...AWKWARD, ..."vec3 mix fract input output filter active mat2 gl_Position __x smooth flat mod".split(" ")],
  global: "static ",
  mix: "lerp",
  remainder: "fmod",
  numericName: ({ scalar, size, vectors }) => (vectors ? `${scalar}${vectors}x${size}` : scalar + (size === 1 ? "" : size)),
  splat: (name, scalar) => `((${name})(${scalar}))`,
  product: (left, right) => `mul(${right}, ${left})`,
  head: "",
  main: (cases) =>
    `float4 main(float4 at : SV_Position) : SV_Target {\n    seed = at.y;\n    uint sum = 0u;\n${cases("int(at.x)")}` +
    "    return float4(sum & 65535u, sum >> 16, seed, 1);\n}\n",
};

export function typeName(language, type) {
  if (type.members) return type.key;
  return type.element ? `${typeName(language, type.element)}[${type.count}]` : language.numericName(type);
}

export function declarator(language, type, name) {
  return type.element ? `${typeName(language, type.element)} ${name}[${type.count}]` : `${typeName(language, type)} ${name}`;
}
