// How GLSL writes each op.
#include "backends/glsl/glsl.h"

// clang-format off
const Spelling glsl_spellings[OP_COUNT] = {
    [OP_ARRAY_LENGTH] = "uint(#0.length())", [OP_BITCAST] = "?", [OP_CONVERT] = "?", [OP_NOT] = "?", [OP_MULTIPLY] = "?",
    [OP_LESS] = "?", [OP_LESS_EQUAL] = "?", [OP_GREATER] = "?", [OP_GREATER_EQUAL] = "?", [OP_EQUAL] = "?",
    [OP_NOT_EQUAL] = "?", [OP_SELECT] = "mix($2, $1, $0)", [OP_INDEX] = "?", [OP_UPDATE] = "?",

    [OP_ABS] = "?abs", [OP_SIGN] = "sign", [OP_FLOOR] = "floor", [OP_CEIL] = "ceil", [OP_TRUNC] = "trunc",
    [OP_ROUND] = "roundEven", [OP_FRACT] = "fract", [OP_MOD] = "?mod", [OP_MIN] = "?min", [OP_MAX] = "?max",
    [OP_CLAMP] = "?clamp", [OP_SATURATE] = "clamp($0, 0.0, 1.0)", [OP_MIX] = "?mix", [OP_STEP] = "?step",
    [OP_SMOOTHSTEP] = "?smoothstep", [OP_FMA] = "fma", [OP_SQRT] = "sqrt", [OP_INVERSE_SQRT] = "inversesqrt",
    [OP_POW] = "pow", [OP_EXP] = "exp", [OP_EXP2] = "exp2", [OP_LOG] = "log", [OP_LOG2] = "log2",
    [OP_LOG10] = "log2($0) * 0.30103", [OP_LDEXP] = "ldexp", [OP_RADIANS] = "radians", [OP_DEGREES] = "degrees",
    [OP_SIN] = "sin", [OP_COS] = "cos", [OP_TAN] = "tan", [OP_ASIN] = "asin", [OP_ACOS] = "acos", [OP_ATAN] = "atan",
    [OP_ATAN2] = "atan", [OP_SINH] = "sinh", [OP_COSH] = "cosh", [OP_TANH] = "tanh", [OP_ASINH] = "asinh",
    [OP_ACOSH] = "acosh", [OP_ATANH] = "atanh", [OP_IS_NAN] = "isnan", [OP_IS_INF] = "isinf",

    [OP_DOT] = "dot", [OP_CROSS] = "cross", [OP_LENGTH] = "length", [OP_DISTANCE] = "distance",
    [OP_NORMALIZE] = "normalize", [OP_REFLECT] = "reflect", [OP_REFRACT] = "refract", [OP_FACE_FORWARD] = "faceforward",
    [OP_ALL] = "?all", [OP_ANY] = "?any", [OP_TRANSPOSE] = "transpose", [OP_DETERMINANT] = "determinant",
    [OP_INVERSE] = "inverse", [OP_OUTER_PRODUCT] = "outerProduct",

    [OP_COUNT_BITS] = "?bitCount", [OP_REVERSE_BITS] = "bitfieldReverse", [OP_FIND_LOW_BIT] = "?findLSB",
    [OP_FIND_HIGH_BIT] = "?findMSB", [OP_EXTRACT_BITS] = "?bitfieldExtract", [OP_INSERT_BITS] = "?bitfieldInsert",
    [OP_PACK_UNORM4X8] = "packUnorm4x8", [OP_PACK_SNORM4X8] = "packSnorm4x8", [OP_PACK_UNORM2X16] = "packUnorm2x16",
    [OP_PACK_SNORM2X16] = "packSnorm2x16", [OP_PACK_HALF2X16] = "packHalf2x16", [OP_UNPACK_UNORM4X8] = "unpackUnorm4x8",
    [OP_UNPACK_SNORM4X8] = "unpackSnorm4x8", [OP_UNPACK_UNORM2X16] = "unpackUnorm2x16",
    [OP_UNPACK_SNORM2X16] = "unpackSnorm2x16", [OP_UNPACK_HALF2X16] = "unpackHalf2x16",

    [OP_DDX] = "?dFdx", [OP_DDY] = "?dFdy", [OP_FWIDTH] = "?fwidth",

    [OP_COMBINE] = "$T($*)", [OP_SAMPLE] = "?texture", [OP_SAMPLE_BIAS] = "?texture", [OP_SAMPLE_LEVEL] = "?textureLod",
    [OP_SAMPLE_GRADIENT] = "?textureGrad", [OP_SAMPLE_COMPARE] = "?texture", [OP_SAMPLE_COMPARE_LEVEL] = "?textureLod",
    [OP_GATHER] = "?textureGather", [OP_GATHER_COMPARE] = "?textureGather", [OP_QUERY_LEVEL] = "textureQueryLod",
    [OP_FETCH] = "?texelFetch", [OP_TEXTURE_SIZE] = "?textureSize", [OP_TEXTURE_LEVELS] = "textureQueryLevels",
    [OP_TEXTURE_SAMPLES] = "textureSamples", [OP_IMAGE_LOAD] = "imageLoad", [OP_IMAGE_STORE] = "imageStore",
    [OP_IMAGE_SIZE] = "imageSize",

    [OP_ATOMIC_ADD] = "?atomicAdd", [OP_ATOMIC_MIN] = "?atomicMin", [OP_ATOMIC_MAX] = "?atomicMax",
    [OP_ATOMIC_AND] = "?atomicAnd", [OP_ATOMIC_OR] = "?atomicOr", [OP_ATOMIC_XOR] = "?atomicXor",
    [OP_ATOMIC_EXCHANGE] = "?atomicExchange", [OP_ATOMIC_COMPARE_EXCHANGE] = "?atomicCompSwap", [OP_BARRIER] = "?",

    [OP_WAVE_LANE_INDEX] = "$T(gl_SubgroupInvocationID)", [OP_WAVE_LANE_COUNT] = "$T(gl_SubgroupSize)",
    [OP_WAVE_ELECT] = "subgroupElect", [OP_WAVE_ALL] = "subgroupAll", [OP_WAVE_ANY] = "subgroupAny",
    [OP_WAVE_BALLOT] = "subgroupBallot", [OP_WAVE_READ_FIRST] = "subgroupBroadcastFirst",
    [OP_WAVE_READ_LANE] = "subgroupShuffle", [OP_WAVE_SUM] = "subgroupAdd", [OP_WAVE_PRODUCT] = "subgroupMul",
    [OP_WAVE_MIN] = "subgroupMin", [OP_WAVE_MAX] = "subgroupMax", [OP_WAVE_AND] = "subgroupAnd",
    [OP_WAVE_OR] = "subgroupOr", [OP_WAVE_XOR] = "subgroupXor", [OP_WAVE_PREFIX_SUM] = "subgroupExclusiveAdd",
    [OP_WAVE_PREFIX_PRODUCT] = "subgroupExclusiveMul", [OP_QUAD_SWAP_X] = "subgroupQuadSwapHorizontal",
    [OP_QUAD_SWAP_Y] = "subgroupQuadSwapVertical", [OP_QUAD_SWAP_DIAGONAL] = "subgroupQuadSwapDiagonal",
    [OP_QUAD_READ_LANE] = "subgroupQuadBroadcast",
};
// clang-format on

static const char *function_name(const Inst *inst) { return glsl_spellings[inst->op] + 1; }

static void print_as_int(Printer *printer, const Inst *value) {
    if (value->op == OP_CONVERT && value->first->type == TYPE_INT) {
        print_expression(printer, value->first, PRECEDENCE_ANY);
    } else if (value->op == OP_LITERAL) {
        print_number(printer, SCALAR_INT, (int32_t)(int64_t)ir_literal(printer->module, value)->value);
    } else {
        print(printer, "int(");
        print_expression(printer, value, PRECEDENCE_ANY);
        print_char(printer, ')');
    }
}

// These functions also take scalars, all together, for the operands in `operands` (one bit each).
static bool print_with_scalars(Printer *printer, const Inst *inst, unsigned operands) {
    unsigned bit = 1;
    FOR_OPERANDS (operand, inst) {
        if (operands & bit && operand->op != OP_SPLAT) return false;
        bit <<= 1;
    }
    print(printer, function_name(inst));
    bit = 1;
    FOR_OPERANDS (operand, inst) {
        print(printer, bit == 1 ? "(" : ", ");
        print_expression(printer, operands & bit ? operand->first : operand, PRECEDENCE_ANY);
        bit <<= 1;
    }
    print_char(printer, ')');
    return true;
}

static bool print_as(Printer *printer, const char *template, const Inst *inst, Precedence outer) {
    print_template(printer, template, inst, outer);
    return true;
}

static bool print_operand(Printer *printer, const Inst *inst, Precedence outer) {
    print_expression(printer, inst->first, outer);
    return true;
}

// `==` and `!=` compare whole vectors.
static bool print_reduction(Printer *printer, const Inst *inst, Precedence outer) {
    const Inst *operand = inst->first;
    if (type_is_scalar(operand->type)) return print_operand(printer, inst, outer);
    if (operand->op != (inst->op == OP_ALL ? OP_EQUAL : OP_NOT_EQUAL)) return false;
    print_default(printer, operand, outer);
    return true;
}

static bool print_bitcast(Printer *printer, const Inst *inst, Precedence outer) {
    Scalar from = type_scalar(inst->first->type), to = type_scalar(inst->type);
    if (to == SCALAR_FLOAT)
        return print_as(printer, from == SCALAR_INT ? "intBitsToFloat" : "uintBitsToFloat", inst, outer);
    if (from == SCALAR_FLOAT)
        return print_as(printer, to == SCALAR_INT ? "floatBitsToInt" : "floatBitsToUint", inst, outer);
    return print_as(printer, "$T($0)", inst, outer);
}

static bool is_bit_search(const Inst *inst) {
    return inst->op == OP_COUNT_BITS || inst->op == OP_FIND_LOW_BIT || inst->op == OP_FIND_HIGH_BIT;
}

// GLSL counts bits in signed integers.
static bool print_bit_search(Printer *printer, const Inst *inst, TypeId wanted) {
    bool converts = type_scalar(wanted) != SCALAR_INT;
    if (converts) {
        print_type(printer, wanted);
        print_char(printer, '(');
    }
    print_call(printer, function_name(inst), inst);
    if (converts) print_char(printer, ')');
    return true;
}

static bool print_bit_field(Printer *printer, const Inst *inst) {
    print(printer, function_name(inst));
    FOR_OPERANDS (operand, inst) {
        print(printer, operand == inst->first ? "(" : ", ");
        if (operand->next && operand->next->next)
            print_expression(printer, operand, PRECEDENCE_ANY);
        else
            print_as_int(printer, operand);
    }
    print_char(printer, ')');
    return true;
}

static bool print_derivative(Printer *printer, const Inst *inst) {
    if (inst->immediate == DERIVATIVE_ANY || !(profile_of(printer) & FROM_450)) return false;
    print(printer, function_name(inst));
    print_call(printer, inst->immediate == DERIVATIVE_FINE ? "Fine" : "Coarse", inst);
    return true;
}

static bool print_image_atomic(Printer *printer, const Inst *inst) {
    const Inst *texel = ir_root(inst->first);
    if (texel->op != OP_IMAGE_LOAD) return false;
    print(printer, "imageA");
    print(printer, function_name(inst) + 1);
    print_char(printer, '(');
    print_list(printer, texel->first);
    print(printer, ", ");
    print_list(printer, inst->first->next);
    print_char(printer, ')');
    return true;
}

static bool print_barrier(Printer *printer, const Inst *inst) {
    static const struct {
        unsigned bit;
        char call[24];
    } barriers[] = {{BARRIER_WORKGROUP_MEMORY, "memoryBarrierShared()"},
                    {BARRIER_BUFFERS, "memoryBarrierBuffer()"},
                    {BARRIER_IMAGES, "memoryBarrierImage()"},
                    {BARRIER_EXECUTION, "barrier()"}};
    unsigned left = inst->immediate;
    if (((Writer *)printer)->stage != STAGE_COMPUTE) left &= ~(unsigned)BARRIER_WORKGROUP_MEMORY;
    for (size_t index = 0; index < COUNT_OF(barriers); index++) {
        if (!(left & barriers[index].bit)) continue;
        left &= ~barriers[index].bit;
        print(printer, barriers[index].call);
        if (!left) break;
        print_char(printer, ';');
        print_line(printer);
    }
    return true;
}

static bool multiplies_matrices(const Inst *inst) {
    return type_is_matrix(inst->first->type) && type_is_matrix(inst->first->next->type);
}

bool glsl_print_instruction(Printer *printer, const Inst *inst, Precedence outer) {
    static const char comparisons[][18] = {"lessThan",         "lessThanEqual", "greaterThan",
                                           "greaterThanEqual", "equal",         "notEqual"};
    switch ((Op)inst->op) {
    case OP_INDEX:
        return printer->module->nonuniform_handles && glsl_chooses_resource(printer->module, inst) &&
               print_as(printer, "#0[nonuniformEXT($1)]", inst, outer);
    case OP_MULTIPLY: return multiplies_matrices(inst) && print_as(printer, "matrixCompMult", inst, outer);
    case OP_UPDATE:
        return inst->immediate == OP_MULTIPLY && multiplies_matrices(inst) &&
               print_as(printer, "$0 = matrixCompMult($0, $1)", inst, PRECEDENCE_ANY);
    case OP_LESS:
    case OP_LESS_EQUAL:
    case OP_GREATER:
    case OP_GREATER_EQUAL:
    case OP_EQUAL:
    case OP_NOT_EQUAL:
        return type_is_vector(inst->type) && print_as(printer, comparisons[inst->op - OP_LESS], inst, outer);
    case OP_NOT: return type_is_vector(inst->type) && print_as(printer, "not", inst, outer);
    case OP_ALL:
    case OP_ANY: return print_reduction(printer, inst, outer);
    case OP_BITCAST: return print_bitcast(printer, inst, outer);
    case OP_CONVERT:
        return is_bit_search(inst->first) && type_scalar(inst->type) == SCALAR_INT &&
               print_bit_search(printer, inst->first, inst->type);
    case OP_ABS: return type_scalar(inst->type) == SCALAR_UINT && print_operand(printer, inst, outer);
    case OP_STEP: return print_with_scalars(printer, inst, 1);
    case OP_MOD:
    case OP_MIN:
    case OP_MAX: return print_with_scalars(printer, inst, 2);
    case OP_SMOOTHSTEP: return print_with_scalars(printer, inst, 1 | 2);
    case OP_MIX: return print_with_scalars(printer, inst, 4);
    case OP_CLAMP: return print_with_scalars(printer, inst, 2 | 4);
    case OP_COUNT_BITS:
    case OP_FIND_LOW_BIT:
    case OP_FIND_HIGH_BIT: return print_bit_search(printer, inst, inst->type);
    case OP_EXTRACT_BITS:
    case OP_INSERT_BITS: return print_bit_field(printer, inst);
    case OP_DDX:
    case OP_DDY:
    case OP_FWIDTH: return print_derivative(printer, inst);
    case OP_BARRIER: return print_barrier(printer, inst);
    default:
        if (inst->op >= OP_ATOMIC_ADD) return print_image_atomic(printer, inst);
        glsl_print_texture_op(printer, inst);
        return true;
    }
}
