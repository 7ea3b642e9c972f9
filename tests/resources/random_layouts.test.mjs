// Seeded random buffers. A shader copies a constant buffer to a storage buffer, which has other rules, and every target
// must deliver the values to where the manifest says. For HLSL, FXC's view of the source itself is checked too.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { convert, fxc, run, settings, temporaryFile, test, validate } from "../harness/index.mjs";
import { scalarsOf } from "../harness/memory.mjs";
import { TARGETS } from "../harness/run.mjs";

const SEEDS = Number(process.env.LAYOUT_SEEDS ?? 3);

function generator(seed) {
  let state = seed * 2654435761;
  const below = (count) => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) && (state >>> 12) % count;
  return { below, pick: (choices) => choices[below(choices.length)] };
}

/** Members as `{ name, scalar, shape, order, count, struct }`; `structs` collects the struct types, inner ones first. */
function randomMembers(random, structs, count, depth) {
  return Array.from({ length: count }, (_, i) => {
    const member = { name: `m${depth}_${i}`, count: random.pick([0, 0, 0, 0, 0, 1, 2, 3, 5]), shape: [] };
    const kind = random.below(depth < 2 ? 12 : 8);
    if (kind >= 8) {
      // A struct that is met again lies at another offset, or in an array.
      const known = structs.filter((struct) => struct.depth >= depth);
      if (known.length && random.below(2)) member.struct = random.pick(known);
      else {
        const members = randomMembers(random, structs, 1 + random.below(3), depth + 1);
        structs.push((member.struct = { name: `S${structs.length}`, members, depth }));
      }
      member.count = Math.min(member.count, 3);
    } else if (kind >= 6) {
      const shape = [1 + random.below(4), 1 + random.below(4)];
      Object.assign(member, { scalar: random.pick(["float", "float", "float", "int"]), shape });
      Object.assign(member, { order: random.pick(["", "row_major", "column_major"]), count: Math.min(member.count, 2) });
    } else {
      member.scalar = random.pick(["float", "float", "float", "int", "uint", "bool"]);
      member.shape = random.pick([[], [], [2], [3], [3], [4]]);
    }
    return member;
  });
}

/** Copies a member whole, or part by part with indices that are constant or that depend on `zero`. */
function copies(random, member, from, to) {
  const each = (count, inner) =>
    Array.from({ length: count }, (_, i) => `[${random.pick([i, `zero + ${i}`])}]`).flatMap((at) => inner(from + at, to + at));
  if (!random.below(3)) return [`${to} = ${from};`];
  if (member.count) return each(member.count, (...places) => copies(random, { ...member, count: 0 }, ...places));
  if (member.struct) return member.struct.members.flatMap((inner) => copies(random, inner, `${from}.${inner.name}`, `${to}.${inner.name}`));
  if (!member.indexable || !member.shape.length) return [`${to} = ${from};`];
  return each(member.shape[0], (...places) => copies(random, { ...member, shape: member.shape.slice(1) }, ...places));
}

const LANGUAGES = {
  hlsl: {
    adapt() {},
    declare: ({ struct, scalar, shape, order = "" }) => `${order} ${struct?.name ?? scalar + shape.join("x")}`,
    program: (structs, members, body) => `${structs}
cbuffer Source : register(b0) {\n${members}\n};
struct Copy {\n${members}\n};
RWStructuredBuffer<Copy> Sink : register(u0);
[numthreads(1, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {\nint zero = id.x;\n${body}\n}`,
    sink: "Sink[0]",
  },
  glsl: {
    adapt(member, isTop) {
      member.indexable = true;
      if (member.shape.length === 2) Object.assign(member, { scalar: "float", shape: member.shape.map((size) => Math.max(size, 2)) });
      if (!isTop) member.order = "";
    },
    declare({ struct, scalar, shape, order }) {
      const vector = `${{ int: "i", uint: "u", bool: "b" }[scalar] ?? ""}vec${shape[0]}`;
      return `${order ? `layout(${order})` : ""} ${struct?.name ?? [scalar, vector, `mat${shape.join("x")}`][shape.length]}`;
    },
    program: (structs, members, body) => `#version 450\n${structs}
layout(std140, binding = 0) uniform Source {\n${members}\n};
layout(std430, binding = 1) buffer Sink {\n${members}\n} sink;
layout(local_size_x = 1) in;
void main() {\nint zero = int(gl_GlobalInvocationID.x);\n${body}\n}`,
    sink: "sink",
  },
};

function randomShader(name, seed) {
  const language = LANGUAGES[name];
  const [random, structs] = [generator(seed), []];
  const members = randomMembers(random, structs, 10, 0);
  for (const member of members) language.adapt(member, true);
  for (const member of structs.flatMap((struct) => struct.members)) language.adapt(member, false);
  const declare = (list) => list.map((m) => `${language.declare(m)} ${m.name}${m.count ? `[${m.count}]` : ""};`).join("\n");
  const body = members.flatMap((member) => copies(random, member, member.name, `${language.sink}.${member.name}`));
  const types = structs.map((struct) => `struct ${struct.name} {\n${declare(struct.members)}\n};`);
  return language.program(types.join("\n"), declare(members), body.join("\n"));
}

async function assertCopied(output) {
  const scalars = [...scalarsOf(output.manifest.resources.find(({ name }) => name === "Source").members)];
  const values = scalars.map(({ type }, i) => (type === "bool" ? +(i % 3 > 0) : i + 1));
  const copied = (await run(output, { set: { Source: values } })).read("Sink");
  const named = (list) => scalars.map(({ path, type }, i) => `${path} = ${type === "bool" ? +!!list[i] : list[i]}`);
  assert.deepEqual(named(copied), named(values));
}

/** Each member's offset from the start of the buffer, with a struct after its own members, as FXC lists them. */
function offsetsOf(members, base = 0) {
  return members.flatMap(({ name, offset, members: inner = [] }) => [...offsetsOf(inner, base + offset), `${name} at ${base + offset}`]);
}

const wanted = (target) => !settings.targets || settings.targets.includes(target);

for (let seed = 1; seed <= SEEDS; seed++) {
  for (const [language, file] of [
    ["hlsl", "random.hlsl"],
    ["glsl", "random.comp"],
  ])
    for (const target of ["wgsl", "glsl", "hlsl", "msl"].filter(wanted)) {
      const body = async () => {
        const output = await convert(temporaryFile(file, randomShader(language, seed)), target);
        if (settings.convertOnly) return;
        await validate(output);
        await assertCopied(output);
      };
      test(`random ${language} buffers ${seed} keep their bytes (${target})`, body, { lane: TARGETS[target].LANE });
    }

  const againstFxc = async () => {
    const source = randomShader("hlsl", seed);
    const path = temporaryFile("random.hlsl", source);
    const output = await convert(path, "hlsl");
    const listing = /cbuffer Source\b([^]*?)\n\/\/ \}/.exec((await fxc(path, "cs_5_0", "main", ["-O0"])).disassembly)[1];
    const reflected = [...listing.matchAll(/(\w+)(?:\[\d+\])?; *\/\/ Offset: *(\d+)/g)].map(([, name, at]) => `${name} at ${at}`);
    assert.deepEqual(offsetsOf(output.manifest.resources.find(({ name }) => name === "Source").members), reflected);
    // The source itself, run with the manifest's layout, shows that the strides are right too.
    writeFileSync(join(output.folder, output.manifest.entry_points[0].file), source);
    await assertCopied(output);
  };
  if (wanted("hlsl") && !settings.convertOnly) test(`random hlsl buffers ${seed} lie as FXC has them`, againstFxc, { lane: TARGETS.hlsl.LANE });
}
