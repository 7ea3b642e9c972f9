#include "frontend/d3d9/lift.h"

#include <float.h>

// A scalar operand repeats one component; vs_1_1 may leave the swizzle out, and then means w.
static Inst *scalar(D3d9Lifter *lifter, unsigned index) {
    return component_of(lifter->module, d3d9_source(lifter, index), 3);
}

static Inst *magnitude(D3d9Lifter *lifter) { return IR(lifter->module, OP_ABS, scalar(lifter, 0)); }

static Inst *componentwise(D3d9Lifter *lifter, Op op) {
    return IR(lifter->module, op, d3d9_source(lifter, 0),
              strlen(op_table[op].signature) > 2 ? d3d9_source(lifter, 1) : NULL);
}

static Inst *matrix_product(D3d9Lifter *lifter, unsigned length, unsigned rows) {
    Module *module = lifter->module;
    InstList parts = {0};
    D3d9Operand row = lifter->instruction->sources[1];
    for (unsigned i = 0; i < 4; i++, row.number++)
        list_append(&parts, i < rows ? dot_product(module, d3d9_source(lifter, 0), d3d9_read(lifter, &row), length)
                                     : ir_float(module, 0));
    return ir_construct(module, TYPE_FLOAT4, parts.first);
}

static Inst *choose(D3d9Lifter *lifter, Op comparison, double threshold) {
    Inst *test =
        IR(lifter->module, comparison, d3d9_source(lifter, 0), ir_number(lifter->module, TYPE_FLOAT4, threshold));
    return IR(lifter->module, OP_SELECT, test, d3d9_source(lifter, 1), d3d9_source(lifter, 2));
}

// A vector of zeros stays so.
static Inst *normalize(D3d9Lifter *lifter) {
    Module *module = lifter->module;
    Inst *square = dot_product(module, d3d9_source(lifter, 0), d3d9_source(lifter, 0), 3);
    Inst *scale = IR(module, OP_INVERSE_SQRT, IR(module, OP_MAX, square, ir_float(module, FLT_MIN)));
    return IR(module, OP_MULTIPLY, d3d9_source(lifter, 0), machine_pin(lifter->machine, scale));
}

static Inst *derivative(D3d9Lifter *lifter, Op op) {
    if (!lifter->shader->is_pixel) d3d9_refuse(lifter, "only a pixel shader has derivatives");
    return componentwise(lifter, op);
}

Inst *d3d9_arithmetic(D3d9Lifter *lifter) {
    Module *module = lifter->module;
    const D3d9Instruction *instruction = lifter->instruction;
    uint32_t version = lifter->shader->version;
    switch (instruction->opcode) {
    case D3D9_OP_MOV: return d3d9_source(lifter, 0);
    case D3D9_OP_MOVA: return componentwise(lifter, OP_ROUND);
    case D3D9_OP_ADD: return componentwise(lifter, OP_ADD);
    case D3D9_OP_SUB: return componentwise(lifter, OP_SUBTRACT);
    case D3D9_OP_MUL: return componentwise(lifter, OP_MULTIPLY);
    case D3D9_OP_MAD: return IR(module, OP_ADD, componentwise(lifter, OP_MULTIPLY), d3d9_source(lifter, 2));
    case D3D9_OP_MIN: return componentwise(lifter, OP_MIN);
    case D3D9_OP_MAX: return componentwise(lifter, OP_MAX);
    case D3D9_OP_FRC: return componentwise(lifter, OP_FRACT);
    case D3D9_OP_ABS: return componentwise(lifter, OP_ABS);
    case D3D9_OP_SGN: return componentwise(lifter, OP_SIGN);
    case D3D9_OP_DSX: return derivative(lifter, OP_DDX);
    case D3D9_OP_DSY: return derivative(lifter, OP_DDY);
    case D3D9_OP_SLT: return ir_convert(module, componentwise(lifter, OP_LESS), SCALAR_FLOAT);
    case D3D9_OP_SGE: return ir_convert(module, componentwise(lifter, OP_GREATER_EQUAL), SCALAR_FLOAT);
    case D3D9_OP_SETP: return d3d9_compare(lifter, d3d9_source(lifter, 0), d3d9_source(lifter, 1));
    case D3D9_OP_CMP: return choose(lifter, OP_GREATER_EQUAL, 0);
    case D3D9_OP_CND:
        // Hardware before ps_1_4 ignores the condition of a colour instruction that is second in a pair.
        if (version < 0x104 && instruction->is_coissued && instruction->destination.mask != 8)
            return d3d9_source(lifter, 1);
        return choose(lifter, OP_GREATER, 0.5);
    case D3D9_OP_LRP: return IR(module, OP_MIX, d3d9_source(lifter, 2), d3d9_source(lifter, 1), d3d9_source(lifter, 0));
    case D3D9_OP_RCP: return IR(module, OP_DIVIDE, ir_float(module, 1), scalar(lifter, 0));
    case D3D9_OP_RSQ: return IR(module, OP_INVERSE_SQRT, magnitude(lifter));
    case D3D9_OP_EXP: return IR(module, OP_EXP2, scalar(lifter, 0));
    case D3D9_OP_EXPP:
        return version < 0x200 ? exponent_parts(module, scalar(lifter, 0)) : IR(module, OP_EXP2, scalar(lifter, 0));
    case D3D9_OP_LOG:
    case D3D9_OP_LOGP: return IR(module, OP_LOG2, magnitude(lifter));
    case D3D9_OP_POW: return total_power(module, magnitude(lifter), scalar(lifter, 1));
    case D3D9_OP_SINCOS: return cosine_and_sine(module, scalar(lifter, 0));
    case D3D9_OP_DP3: return dot_product(module, d3d9_source(lifter, 0), d3d9_source(lifter, 1), 3);
    case D3D9_OP_DP4: return dot_product(module, d3d9_source(lifter, 0), d3d9_source(lifter, 1), 4);
    case D3D9_OP_DP2ADD:
        return IR(module, OP_ADD, dot_product(module, d3d9_source(lifter, 0), d3d9_source(lifter, 1), 2),
                  scalar(lifter, 2));
    case D3D9_OP_CRS: return cross_product(module, d3d9_source(lifter, 0), d3d9_source(lifter, 1));
    case D3D9_OP_NRM: return normalize(lifter);
    case D3D9_OP_LIT: return lighting_coefficients(module, d3d9_source(lifter, 0));
    case D3D9_OP_DST: return distance_vector(module, d3d9_source(lifter, 0), d3d9_source(lifter, 1));
    case D3D9_OP_M4X4: return matrix_product(lifter, 4, 4);
    case D3D9_OP_M4X3: return matrix_product(lifter, 4, 3);
    case D3D9_OP_M3X4: return matrix_product(lifter, 3, 4);
    case D3D9_OP_M3X3: return matrix_product(lifter, 3, 3);
    case D3D9_OP_M3X2: return matrix_product(lifter, 3, 2);
    default: return NULL;
    }
}
