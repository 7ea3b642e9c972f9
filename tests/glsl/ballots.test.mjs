// The checks hold for any size of subgroup. naga knows no subgroups, so the output is run without being validated.
import { assertClose, convert, run, settings, temporaryFile, test, validate } from "../harness/index.mjs";

const CHECKS = [
  "subgroupBallotBitCount(all_lanes) == size",
  "subgroupBallotBitCount(even) == (size + 1u) / 2u",
  "subgroupBallotExclusiveBitCount(even) == (lane + 1u) / 2u",
  "subgroupBallotInclusiveBitCount(even) == lane / 2u + 1u",
  "subgroupBallotFindLSB(gl_SubgroupGeMask) == lane && subgroupBallotFindMSB(gl_SubgroupLeMask) == lane",
  "subgroupBallotFindMSB(all_lanes) == size - 1u",
  "subgroupInverseBallot(even) == (lane % 2u == 0u)",
  "subgroupBallotBitExtract(uvec4(0, 0, 2, 0), 65u) && !subgroupBallotBitExtract(uvec4(2, 2, 1, 2), 65u)",
  "gl_SubgroupEqMask == uvec4(1u << lane, 0, 0, 0) && gl_SubgroupLtMask.x == (1u << lane) - 1u",
  "subgroupBallotBitCount(gl_SubgroupGtMask) == size - lane - 1u",
  "subgroupAllEqual(vec2(size)) && subgroupAllEqual(lane == 0u) == (size == 1u)",
  "subgroupOr(lane == 0u) && subgroupBroadcastFirst(bvec2(lane == 0u, lane > 0u)) == bvec2(true, false)",
];

const SOURCE = `#version 450
  #extension GL_KHR_shader_subgroup_ballot : require
  layout(local_size_x = 32) in;
  layout(binding = 0) buffer Result { uint passed[${CHECKS.length}]; };
  void main() {
    uint lane = gl_SubgroupInvocationID, size = gl_SubgroupSize;
    uvec4 all_lanes = uvec4(~0u), even = subgroupBallot(lane % 2u == 0u);
    ${CHECKS.map((check, i) => `atomicAdd(passed[${i}], uint(${check}));`).join("\n")}
  }`;

for (const target of ["wgsl", "msl", "vulkan"].filter((name) => settings.targets?.includes(name) ?? true))
  test(`ballots are counted and searched in ${target}`, async () => {
    const output = await convert(temporaryFile("ballots.comp", SOURCE), target);
    if (settings.convertOnly) return;
    if (target === "vulkan") await validate(output);
    else assertClose((await run(output)).read("passed"), CHECKS.map(() => 32));
  });
