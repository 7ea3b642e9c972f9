// Shaders that put any type in any place to any use, with no regard for sense. Most are errors; none may be an internal one.
import { Random } from "../differential/random.mjs";
import { sourceOf } from "./languages.mjs";
import { Program } from "./program.mjs";
import { numeric, scalarsOf } from "./types.mjs";

const isWritable = (home) => home.writable;
const words = (text) => text.trim().split(/\s+/);
const lines = (text) => text.trim().split(/\s*\n\s*/);

// In a template, `$v` is a value and `$w` a writable place of the statement's type `$T`; `$V` and `$W` are those of another
// type; `$f3` is three floats, and likewise `$i`, `$u` and `$b`; `$h` is a handle and `$n` a new name. What comes before `@`
// is global. `use(x)` reads a value.
const BINARY = words("+ - * / % << >> & | ^ && || == != < >= ,");
const UPDATES = words("= = += -= *= /= %= <<= >>= &= |= ^=");
const COMMON = lines(`
  use($v);
  $w = $v;
  $w = $V;
  $w $= $v;
  $w $= $V;
  use($w $= $v);
  use($w = $w = $v);
  use($v $+ $v);
  use($v $+ $V);
  use($w++); --$w;
  use(-$v);
  use(!$v);
  use(~$v);
  use($b ? $v : $v);
  use($V ? $v : $V);
  use($T($V));
  use($T($V, $V));
  if ($v) sum += 1.0;
  for ($D = $v; $N $+ $v; $N++) sum += 1.0;
  switch ($v) { case 0: $w = $v; break; default: use($v); }
  $D = $V; use($N);
  $D; use($N);
  $D = { $V, $V }; use($N);
  void $n($Q $D) { $N = $N; } @ $n0($w);
  void $n($Q $D) { $N = $N; } @ $n0($W);
  float $n($D) { float sum = 0.0; use($N); return sum; } @ sum += $n0($V);
  $T $n(inout $D) { return $N; } @ use($n0($w)); $w = $n0($w);
  float $n($H t) { float sum = 0.0; $call(t); return sum; } @ sum += $n0($h);
  $call($h);
  $call($h);
  $call($h);
  $call($h);
  $call(($b ? $h : $h));
  use($1($v));
  use($1($v));
  use($2($v, $v));
  use($2($v, $V));
  use($3($v, $v, $v));
  use($3($v, $v, $V));
  use(modf($v, $w));
  use(frexp($v, $W));
  if ($b) discard;
`);
const ONE = "abs sign floor trunc round ceil sin asin tanh exp log2 sqrt length normalize isnan isinf transpose determinant any all fwidth degrees";
const TWO = "min max pow step dot cross distance reflect ldexp";
const THREE = "clamp smoothstep faceforward refract";
const HLSL_FAMILY = {
  $1: words(`${ONE} saturate frac rsqrt rcp log10 asfloat asint asuint countbits reversebits firstbithigh firstbitlow f16tof32 f32tof16 ddx`),
  $2: words(`${TWO} mul mul mul atan2`),
  $3: words(`${THREE} lerp mad`),
  $Q: ["in", "out", "inout", "const", "uniform"],
  $S: words("TEXCOORD TEXCOORD3 COLOR COLOR1 POSITION NORMAL FOG PSIZE VPOS VFACE DEPTH SV_Target1 SV_Depth SV_Position SV_ClipDistance SV_CullDistance1 SV_IsFrontFace SV_VertexID SV_GroupID SV_GroupIndex SV_PrimitiveID SV_Coverage SV_SampleIndex"),
  $I: ["", "", "", "nointerpolation ", "noperspective ", "centroid "],
};
const HLSL_STATEMENTS = lines(`
  $w = ($T)0;
  use(($T)$V);
  use(($T)$V);
  sincos($v, $w, $W);
  $D = { $v }; use($N);
`);

const LANGUAGES = {
  hlsl: {
    ...HLSL_FAMILY,
    scalars: words("float float float float float float int int int uint uint uint bool bool bool half half double min16float"),
    $1: [...HLSL_FAMILY.$1, ...words("isfinite D3DCOLORtoUBYTE4 WaveActiveSum WaveReadLaneFirst WaveActiveAllEqual QuadReadAcrossX")],
    $2: [...HLSL_FAMILY.$2, ...words("fmod dst and WaveReadLaneAt")],
    $3: [...HLSL_FAMILY.$3, ...words("lit fma select")],
    $A: words("Add Min Max And Exchange"),
    statements: [
      ...HLSL_STATEMENTS,
      ...lines(`
        clip($v);
        Interlocked$A($w, $v);
        Interlocked$A($w, $V, $W);
        InterlockedCompareExchange($w, $v, $v, $w);
        struct $n { $D; $T get() { return $N; } void set($T x) { $N = x; } }; @ $n0 s = ($n0)0; s.set($v); use(s.get());
        struct $n { $D; }; struct $n : $n0 { float z; }; @ $n1 s = ($n1)$V; use((($n0)s).$N);
        template <typename X> X $n(X x) { return x; } @ use($n0($v));
        $D : register(c2); @ use($N);
        cbuffer $n { $D : packoffset(c1); float $n : packoffset(c0.y); }; @ use($N);
        tbuffer $n { $D; }; @ use($N);
        $D = ($T)1; @ use($N);
        $H $n = $h; $call($n0);
        static $H $n = $h; @ $call($n0);
        $H $n() { return $h; } @ $call($n0());`),
    ],
    handles: [
      [
        words("Texture1D<$T> Texture2D<$T> Texture2D<$T> Texture2DArray<$T> Texture3D<$T> TextureCube<$T> TextureCubeArray<$T> Texture2DMS<$T> Buffer<$T>"),
        lines(`use($x.Sample($s, $f))\n use($x.SampleLevel($s, $f, $f1))\n use($x.SampleLevel($s, $f, 0, int2(1, 0)))\n use($x.SampleGrad($s, $f, $f, $f))
          use($x.SampleBias($s, $V, $V))\n use($x.SampleCmp($c, $f, $f1))\n use($x.SampleCmpLevelZero($c, $f, $f1))\n use($x.Gather($s, $f))
          use($x.GatherGreen($s, $f, $i2))\n use($x.GatherCmp($c, $f, $f1))\n use($x.Load($i))\n use($x.Load($i, $i))\n use($x[$u])
          use($x.mips[$u1][$u])\n $x.GetDimensions($W, $W)\n $x.GetDimensions(0, $W, $W, $W)\n use($x.CalculateLevelOfDetail($s, $f))`),
      ],
      [
        words("RWTexture1D<$T> RWTexture2D<$T> RWTexture2D<$T> RWTexture2DArray<$T> RWTexture3D<$T> RWBuffer<$T>"),
        lines(`use($x[$u])\n $x[$u] $= $v\n $x[$u] = $V\n $x[$u].x $= $V\n use($x[$u]++)\n Interlocked$A($x[$u], $v, $W)\n use($x.Load($i))
          $x.GetDimensions($W, $W)\n sincos($v, $x[$u], $x[$u])`),
      ],
      [
        words("StructuredBuffer<$T> RWStructuredBuffer<$T> RWStructuredBuffer<$T> AppendStructuredBuffer<$T> ConsumeStructuredBuffer<$T> ConstantBuffer<$T>"),
        lines(`use($x[$u1])\n $x[$i1] $= $v\n use($x.Load($i1))\n $x.Append($v)\n use($x.Consume())\n use($x.IncrementCounter())
          $x.GetDimensions($W, $W)\n Interlocked$A($x[$u1], $v, $W)\n use($x)`),
      ],
      [
        words("ByteAddressBuffer RWByteAddressBuffer"),
        lines(`use($x.Load3($u1))\n use($x.Load<$T>($u1))\n $x.Store<$T>($u1, $v)\n $x.Store($u1, $v)\n $x.Store2($V, $V)
          $x.Interlocked$A($u1, $V, $W)\n $x.GetDimensions($W)`),
      ],
      [words("sampler sampler2D sampler3D samplerCUBE"), lines(`use(tex2D($x, $f2))\n use(tex2Dlod($x, $f4))\n use(tex3Dproj($x, $V))\n use(texCUBE($x, $f3))`)],
    ],
    declareHandle: (program, declaration) => `${declaration};`,
  },
  reshade: {
    ...HLSL_FAMILY,
    scalars: words("float float float float int int uint uint bool bool half min16float min16int"),
    $A: words("Add Min Max And Exchange"),
    $F: words("RGBA8 R8 R32F R32U R32I RG16F RGBA32F RGBA32U RGB10A2"),
    statements: [
      ...HLSL_STATEMENTS,
      ...lines(`
        use(atomic$A($w, $v));
        use(atomicCompareExchange($w, $v, $V));
        uniform $D < ui_min = 0; source = "timer"; > = 1; @ use($N);
        uniform $D = { 1, 2 }; @ use($N);
        namespace $n { static $D; } @ $n0::$N = $v; use($n0::$N);
        barrier(); if ($b) return;`),
    ],
    handles: [
      [
        words("sampler sampler sampler1D sampler2D<$T> sampler3D<$T>"),
        lines(`use(tex2D($x, $f2))\n use(tex2D($x, $V, $V))\n use(tex2Dlod($x, $f4, int2(1, 1)))\n use(tex2Dfetch($x, $i, $V))\n use(tex2Dfetch($x, $i2))
          use(tex2DgatherG($x, $f2, $i2))\n use(tex2Dsize($x, $V))\n use(tex2Dgrad($x, $f, $f, $f))\n use(tex1D($x, $f1))\n use(tex3Dlod($x, $f4))`),
      ],
      [
        words("storage storage storage1D<$T> storage2D<$T> storage3D<$T>"),
        lines(`tex2Dstore($x, $i2, $v)\n tex2Dstore($x, $V, $V)\n use(tex2Dfetch($x, $i2))\n use(tex2Dsize($x))\n use(atomic$A($x, $i, $V))
          tex3Dstore($x, $i3, $v)\n tex1Dstore($x, $i1, $v)\n use($x[$i])\n $x[$i] $= $v`),
      ],
    ],
    declareHandle(program, declaration) {
      const [name, dimension] = [program.name("texture"), /[123]D/.exec(declaration)?.[0] ?? "2D"];
      const state = program.random.pick(["", "", ...(/^storage/.test(declaration) ? ["MipLevel = 1;"] : ["AddressU = BORDER;", "SRGBTexture = true;", "MagFilter = POINT;"])]);
      return `texture${dimension} ${name}_ { Width = 4; MipLevels = 2; Format = ${program.random.pick(this.$F)}; }; ${declaration} { Texture = ${name}_; ${state} };`;
    },
  },
  glsl: {
    scalars: words("float float float float int int uint uint bool bool double"),
    $1: words(`${ONE} fract inversesqrt roundEven inverse not floatBitsToInt uintBitsToFloat packHalf2x16 unpackUnorm4x8 bitCount findMSB dFdx acosh`),
    $2: words(`${TWO} mod atan matrixCompMult outerProduct lessThan notEqual`),
    $3: words(`${THREE} mix mix fma bitfieldExtract`),
    $Q: ["in", "out", "inout", "const"],
    $I: ["", "flat ", "flat ", "noperspective ", "centroid ", "layout(location = 3) flat "],
    $A: words("Add Min Max And Exchange"),
    $P: ["", "", "i", "u"],
    statements: lines(`
      use(atomic$A($w, $v));
      use(atomicCompSwap($w, $v, $V));
      use($v.length());
      use(uaddCarry($v, $v, $w));
      imulExtended($v, $v, $w, $w);
      use($v ^^ $v);
      use($T[]($v, $v)[$i1]);
      layout(constant_id = 1) const $D = $T(1); @ use($N);
      uniform $D = $T(1); @ use($N);
      layout(push_constant) uniform $n { $D; }; @ use($N);
      buffer $n { float $n; $T $n[]; }; @ $n2[$i1] $= $v; use($n2.length());
      uniform $n { $D; } $n[2]; @ use($n1[$i1].$N);`),
    handles: [
      [
        words("$Psampler1D $Psampler2D $Psampler2D $Psampler2DArray $Psampler3D $PsamplerCube sampler2DShadow samplerCubeShadow $Psampler2DMS $PsamplerBuffer $Psampler2DRect"),
        lines(`use(texture($x, $f))\n use(textureLod($x, $f, $f1))\n use(textureProj($x, $f))\n use(textureGrad($x, $f, $f, $f))\n use(texelFetch($x, $i, $i1))
          use(texelFetch($x, $i))\n use(textureSize($x, $i1))\n use(textureGather($x, $f))\n use(textureOffset($x, $f, ivec2(1)))\n use(textureQueryLod($x, $f))`),
      ],
      [
        words("$Pimage1D $Pimage2D $Pimage2D $Pimage3D $Pimage2DArray $PimageBuffer $PimageCube"),
        lines(`use(imageLoad($x, $i))\n imageStore($x, $i, $f4)\n imageStore($x, $i, $V)\n use(imageSize($x))\n use(imageAtomic$A($x, $i, $V))`),
      ],
    ],
    declareHandle(program, declaration) {
      const kind = /^([iu]?)image/.exec(declaration)?.[1];
      const format = kind === undefined ? "" : `layout(${program.random.pick(["r32", "rgba32", "rgba16"])}${{ i: "i", u: "ui" }[kind] ?? "f"}) `;
      return `${format}uniform ${declaration};`;
    },
  },
};

/** Homes whose contents no test could know. */
function openHomes(table) {
  const interfaceVariable = (direction) => ({
    writable: true,
    declare(program, { type }, name) {
      const { random } = program;
      if (program.stage === "compute" && random.chance(95)) return undefined;
      const declaration = `${random.pick(table.$I)}${direction} ${program.declare(type, name)}`;
      if (table.$S) program.parameters.push(`${declaration} : ${random.chance(70) ? `TEXCOORD${random.below(4) * 5}` : random.pick(table.$S)}`);
      else program.globals.push(`${declaration};`);
      return name;
    },
  });
  const unset = {
    writable: true,
    declare: (program, { type }, name) => program.random.chance(50) && program.statements.push(`${program.declare(type, name)};`) && name,
  };
  return [interfaceVariable("in"), interfaceVariable("out"), unset];
}

function statement(program, table) {
  const { random, language } = program;
  const template = random.pick([...COMMON, ...table.statements]);
  const [kinds, calls] = random.pick(table.handles);
  const isTexel = /\$call/.test(template) && !/Structured|Byte/.test(kinds[0]) && random.chance(85);
  const type = isTexel ? numeric(random.pick(["float", "float", "int", "uint"]), ...random.pick([[], [2], [4], [4]])) : program.anyType();
  const names = [];
  const ownName = program.name("n");
  const expand = (text, handle) =>
    text.replace(/\$(call\((.*?)\)(?=;)|n\d|[fiub]\d|.)/g, (token, key, argument) => {
      if (argument) return expand(random.pick(calls), expand(argument));
      if (table[token]) return random.pick(table[token]);
      if (/^[fiub]/.test(key)) return vector({ f: "float", i: "int", u: "uint", b: "bool" }[key[0]], +key[1] || (key === "b" ? 1 : 1 + random.below(4)));
      return /^n\d/.test(key) ? names[key[1]] : makers[key](handle);
    });
  const vector = (scalar, size) => value(size > 1 ? numeric(scalar, size) : numeric(scalar));
  const value = (wanted) =>
    wanted.shape && random.chance(25) ? program.initializer(wanted, scalarsOf(wanted).map(() => random.pick([0, 1, 1, 2, 40]))) : program.place(wanted).text;
  const other = () => (type.shape && random.chance(50) ? program.numeric(random.chance(50) ? type.scalar : undefined, random.pick([0, type.shape.length])) : program.anyType());
  const newHandle = (kind) => {
    const name = program.name("h");
    const form = random.below(10);
    const holder = form === 0 && program.struct([{ name: kind }, program.numeric()]);
    program.globals.push(table.declareHandle(program, holder ? `${holder.name} ${name}` : `${kind} ${name}${form === 1 ? "[2]" : ""}`));
    return holder ? `${name}.${holder.members[0].name}` : `${name}${form === 1 ? program.index(1) : ""}`;
  };
  const makers = {
    v: () => value(type),
    V: () => value(other()),
    w: () => program.place(type, isWritable).text,
    W: () => program.place(other(), isWritable).text,
    T: () => program.spell(type),
    D: () => program.declare(type, ownName),
    N: () => ownName,
    n: () => names[names.push(program.name("n")) - 1],
    H: () => kind,
    h: () => newHandle(kind),
    x: (handle) => handle,
    s: () => newHandle("SamplerState"),
    c: () => newHandle("SamplerComparisonState"),
    "+": () => random.pick(BINARY),
    "=": () => random.pick(UPDATES),
  };
  const kind = expand(random.pick(kinds));
  // Nothing tells the type of a result, so it is read in one of the ways that suit some type.
  const use = () => {
    const first = random.chance(60) ? (scalarsOf(type).at(-1)?.text ?? "") : "";
    return language.constructsAll || first ? `sum += float((USED)${first})` : "sum += (float)(USED)";
  };
  const parts = expand(template).split("@");
  const read = (text) => text.replace(/use\(([^;]*)\);/g, (_, used) => `${use().replace("USED", () => used)};`);
  program.statements.push(`{ ${read(parts.pop())} }`);
  program.globals.push(...parts.map(read));
}

export function wildShader(language, seed) {
  const random = new Random(seed);
  const table = LANGUAGES[language.name];
  const stage = random.pick(["compute", "compute", "fragment", "fragment", "vertex"]);
  const homes = [...language.homes, ...openHomes(table)];
  const program = new Program(language, random, { stage, homes, scalars: table.scalars, fewestMembers: random.chance(20) ? 0 : 1 });
  statement(program, table);
  return { file: language.file(stage), stage, source: sourceOf(program) };
}
