// The few parts of SPIR-V that are read here.
#ifndef SHX_FRONTEND_SPIRV_INSTRUCTIONS_H
#define SHX_FRONTEND_SPIRV_INSTRUCTIONS_H

#include "base/text.h"
#include "frontend/bytecode/bytes.h"

enum { SPV_BOUND_AT = 12, SPV_HEADER_BYTES = 20 };
enum {
    SPV_ENTRY_POINT = 15,
    SPV_EXECUTION_MODE = 16,
    SPV_FUNCTION = 54,
    SPV_ACCESS_CHAIN = 65,
    SPV_IN_BOUNDS_ACCESS_CHAIN = 66,
    SPV_LOOP_MERGE = 246,
    SPV_LABEL = 248,
    SPV_KILL = 252,
};

// Empty at the end of the module, and where it is damaged.
static inline Bytes spirv_instruction(Bytes module, size_t at) {
    return bytes_slice(module, at, 4 * (uint64_t)bytes_u16(module, at + 2));
}

// A copy of the module that SPIRV-Cross reads as the same program, but without throwing.
Text prepare_for_spirv_cross(Arena *arena, Bytes module);

#endif
