// The intrinsics that work on numbers.
#include "frontend/hlsl/fixed_function.h"
#include "frontend/hlsl/parts.h"
#include "ir/passes/parts.h"
#include "ir/signs.h"

#include <stdlib.h>

bool hlsl_takes_numbers(Checker *checker, const char *name, Arguments arguments, uint32_t count) {
    bool fits = arguments.count == count;
    for (const Inst *argument = arguments.first; argument; argument = argument->next)
        fits &= type_is_numeric(argument->type);
    if (!fits) check_no_overload(checker, name, arguments);
    return fits;
}

#define BUILDER(name) static Inst *name(Checker *checker, const Intrinsic *intrinsic, Arguments arguments)
#define REQUIRE_NUMBERS(count)                                                                                         \
    if (!hlsl_takes_numbers(checker, intrinsic->name, arguments, count))                                               \
    return ir_make(checker->module, OP_ZERO, TYPE_ERROR, 0, NULL)

static Inst *as_float(Module *module, Inst *value) {
    return type_is_float(value->type) ? value : ir_convert(module, value, SCALAR_FLOAT);
}

// For the functions that have no form for doubles.
static Inst *as_short_float(Module *module, Inst *value) {
    return type_scalar(value->type) == SCALAR_HALF ? value : ir_convert(module, value, SCALAR_FLOAT);
}

static Arguments with_scalar(Module *module, Arguments arguments, Scalar scalar) {
    InstList converted = {0};
    for (Inst *argument; (argument = take_argument(&arguments));)
        list_append(&converted,
                    scalar == SCALAR_NONE ? as_float(module, argument) : ir_convert(module, argument, scalar));
    return arguments_of(converted.first);
}

static Scalar widest_scalar(Arguments arguments) {
    Scalar widest = SCALAR_BOOL;
    for (const Inst *argument = arguments.first; argument; argument = argument->next)
        if (type_scalar(argument->type) > widest) widest = type_scalar(argument->type);
    return widest;
}

// The op on arguments of the scalar type in `variant`; with SCALAR_NONE, of any float type.
BUILDER(converted) {
    REQUIRE_NUMBERS((uint32_t)strlen(op_table[intrinsic->op].signature) - 1);
    return check_op(checker, intrinsic->name, intrinsic->op,
                    with_scalar(checker->module, arguments, intrinsic->variant));
}

BUILDER(matrix_function) {
    REQUIRE_NUMBERS(1);
    Inst *matrix = arguments.first;
    if (type_is_scalar(matrix->type)) return intrinsic->op == OP_TRANSPOSE ? matrix : as_float(checker->module, matrix);
    if (!type_is_matrix(matrix->type) ||
        (intrinsic->op == OP_DETERMINANT && type_rows(matrix->type) != type_columns(matrix->type)))
        return check_no_overload(checker, intrinsic->name, arguments);
    return IR(checker->module, intrinsic->op,
              intrinsic->op == OP_TRANSPOSE ? matrix : as_float(checker->module, matrix));
}

// HLSL's rows are the IR's columns, so the operands change places. Sizes that differ are cut to the smaller.
BUILDER(multiply) {
    REQUIRE_NUMBERS(2);
    Module *module = checker->module;
    bool left_matrix = type_is_matrix(arguments.first->type),
         right_matrix = type_is_matrix(arguments.first->next->type);
    if (type_is_scalar(arguments.first->type) || type_is_scalar(arguments.first->next->type)) {
        Inst *left = take_argument(&arguments);
        return check_binary(checker, OP_MULTIPLY, left, arguments.first);
    }
    if (!left_matrix && !right_matrix) return check_op(checker, intrinsic->name, OP_DOT, arguments);

    Inst *left = take_argument(&arguments), *right = arguments.first;
    Scalar scalar =
        type_scalar(left->type) > type_scalar(right->type) ? type_scalar(left->type) : type_scalar(right->type);
    if (scalar == SCALAR_BOOL) scalar = SCALAR_INT;
    unsigned inner = right_matrix ? type_columns(right->type) : type_rows(right->type);
    if (type_rows(left->type) < inner) inner = type_rows(left->type);
    left = check_cast(checker, left, type_matrix(scalar, type_columns(left->type), inner));
    right = check_cast(checker, right,
                       right_matrix ? type_matrix(scalar, inner, type_rows(right->type)) : type_vector(scalar, inner));
    InstList before = {0};
    if (ir_has_effect(left) || ir_has_effect(right)) left = ir_pin(module, &before, left, "left");
    if (inner == 1 && !(left_matrix && right_matrix))
        return check_error(checker, "mul() of a vector and a matrix that share one component is not supported");
    return ir_sequence(module, before, IR(module, OP_MATRIX_PRODUCT, right, left));
}

// FXC takes the way with fewer instructions. A logarithm, a division and an exponential count once for each component.
static bool fxc_multiplies_out(int exponent, unsigned components) {
    if (exponent % 2 == 0) return true;
    unsigned size = (unsigned)abs(exponent);
    unsigned products = (unsigned)(31 - __builtin_clz(size) + __builtin_popcount(size) - 1);
    return products + (exponent < 0 ? components : 0) <= 2 * components + 1;
}

BUILDER(power) {
    return ir_power_of_any_sign(checker->module, check_op(checker, intrinsic->name, OP_POW, arguments),
                                fxc_multiplies_out);
}

BUILDER(sign) {
    REQUIRE_NUMBERS(1);
    Module *module = checker->module;
    Inst *value = arguments.first;
    if (type_scalar(value->type) == SCALAR_UINT) value = ir_convert(module, value, SCALAR_BOOL);
    return ir_convert(module, type_scalar(value->type) == SCALAR_BOOL ? value : IR(module, OP_SIGN, value), SCALAR_INT);
}

BUILDER(reciprocal) {
    REQUIRE_NUMBERS(1);
    Module *module = checker->module;
    Inst *value = as_float(module, arguments.first);
    return IR(module, OP_DIVIDE, ir_number(module, type_component(value->type), 1), value);
}

BUILDER(multiply_add) {
    REQUIRE_NUMBERS(3);
    if (widest_scalar(arguments) == SCALAR_BOOL) arguments = with_scalar(checker->module, arguments, SCALAR_FLOAT);
    Inst *first = take_argument(&arguments), *second = take_argument(&arguments);
    return check_binary(checker, OP_ADD, check_binary(checker, OP_MULTIPLY, first, second), arguments.first);
}

BUILDER(scale_by_power) {
    REQUIRE_NUMBERS(2);
    Module *module = checker->module;
    Inst *value = take_argument(&arguments);
    return check_binary(checker, OP_MULTIPLY, value, IR(module, OP_EXP2, as_short_float(module, arguments.first)));
}

// The first argument, to be read several times while the others are written.
static Inst *hold_input(Module *module, InstList *before, Arguments *arguments) {
    Inst *value = as_float(module, take_argument(arguments));
    for (const Inst *place = arguments->first; place; place = place->next)
        if (ir_root_variable(module, place) == ir_root_variable(module, value))
            return ir_pin(module, before, value, "value");
    return ir_hold(module, before, value, "value");
}

BUILDER(sine_and_cosine) {
    REQUIRE_NUMBERS(3);
    Module *module = checker->module;
    InstList list = {0};
    Inst *angle = as_short_float(module, hold_input(module, &list, &arguments)), *sine = take_argument(&arguments);
    list_append(&list, check_assign(checker, sine, IR(module, OP_SIN, ir_clone(module, angle))));
    list_append(&list, check_assign(checker, arguments.first, IR(module, OP_COS, angle)));
    return ir_statements(module, list);
}

BUILDER(split_whole) {
    REQUIRE_NUMBERS(2);
    Module *module = checker->module;
    InstList list = {0};
    Inst *value = hold_input(module, &list, &arguments);
    list_append(&list, check_assign(checker, arguments.first, IR(module, OP_TRUNC, ir_clone(module, value))));
    Inst *whole = IR(module, OP_TRUNC, ir_clone(module, value));
    return ir_sequence(module, list, IR(module, OP_SUBTRACT, value, whole));
}

// HLSL's mantissa has no sign.
BUILDER(split_exponent) {
    REQUIRE_NUMBERS(2);
    Module *module = checker->module;
    if (type_is_matrix(arguments.first->type)) return check_error(checker, "frexp() of a matrix is not supported");
    InstList list = {0};
    Inst *value = hold_input(module, &list, &arguments);
    list_append(&list, check_assign(checker, arguments.first, IR(module, OP_FREXP_EXPONENT, ir_clone(module, value))));
    return ir_sequence(module, list, IR(module, OP_ABS, IR(module, OP_FREXP_FRACTION, value)));
}

static Inst *hold_next(Checker *checker, InstList *before, Arguments *arguments, TypeId type, const char *name) {
    return ir_hold(checker->module, before, check_convert(checker, take_argument(arguments), type), name);
}

BUILDER(lighting) {
    REQUIRE_NUMBERS(3);
    Module *module = checker->module;
    InstList before = {0};
    Inst *light = hold_next(checker, &before, &arguments, TYPE_FLOAT, "n_dot_l");
    Inst *half = hold_next(checker, &before, &arguments, TYPE_FLOAT, "n_dot_h");
    Inst *exponent = hold_next(checker, &before, &arguments, TYPE_FLOAT, "exponent");
    Inst *lower = IR(module, OP_MIN, ir_clone(module, light), ir_clone(module, half));
    Inst *unlit = IR(module, OP_LESS, lower, ir_float(module, 0));
    unlit->form |= FORM_INCLUSIVE_IN_DIRECT3D9;
    Inst *specular = IR(module, OP_CHOOSE, unlit, ir_float(module, 0), IR(module, OP_POW, half, exponent));
    Inst *parts =
        OPERANDS(ir_float(module, 1), IR(module, OP_MAX, light, ir_float(module, 0)), specular, ir_float(module, 1));
    return ir_sequence(module, before, ir_construct(module, TYPE_FLOAT4, parts));
}

BUILDER(distance_vector) {
    REQUIRE_NUMBERS(2);
    Module *module = checker->module;
    InstList before = {0};
    TypeId type = type_vector(widest_scalar(arguments), 4);
    if (!type_is_integer(type)) type = TYPE_FLOAT4;
    Inst *a = hold_next(checker, &before, &arguments, type, "a");
    Inst *b = hold_next(checker, &before, &arguments, type, "b");
    if (is_error(a) || is_error(b)) return is_error(a) ? a : b;
    Inst *y = IR(module, OP_MULTIPLY, ir_part(module, ir_clone(module, a), 1), ir_part(module, ir_clone(module, b), 1));
    Inst *parts = OPERANDS(ir_number(module, y->type, 1), y, ir_part(module, a, 2), ir_part(module, b, 3));
    return ir_sequence(module, before, ir_construct(module, type, parts));
}

BUILDER(color_to_bytes) {
    REQUIRE_NUMBERS(1);
    Module *module = checker->module;
    Inst *color = check_convert(checker, arguments.first, TYPE_FLOAT4);
    if (is_error(color)) return color;
    Inst *swapped = ir_swizzle(module, color, SWIZZLE(2, 1, 0, 3), 4);
    return ir_convert(module, IR(module, OP_MULTIPLY, swapped, ir_float(module, 255.001953)), SCALAR_INT);
}

BUILDER(cross_product) {
    REQUIRE_NUMBERS(2);
    InstList operands = {0};
    for (Inst *argument; (argument = take_argument(&arguments));) {
        argument = as_float(checker->module, argument);
        argument = check_convert(checker, argument, type_vector(type_scalar(argument->type), 3));
        if (is_error(argument)) return argument;
        list_append(&operands, argument);
    }
    return check_op(checker, intrinsic->name, OP_CROSS, arguments_of(operands.first));
}

BUILDER(clip) {
    REQUIRE_NUMBERS(1);
    Module *module = checker->module;
    Inst *negative = check_binary(checker, OP_LESS, arguments.first, ir_int(module, 0));
    if (negative->type != TYPE_BOOL) negative = IR(module, OP_ANY, negative);
    InstList list = {0};
    list_append(&list, ir_if(module, negative, ir_make(module, OP_DISCARD, TYPE_VOID, 0, NULL), NULL));
    return ir_statements(module, list);
}

BUILDER(is_finite) {
    REQUIRE_NUMBERS(1);
    Module *module = checker->module;
    InstList before = {0};
    Inst *value = hold_input(module, &before, &arguments);
    Inst *infinite = IR(module, OP_IS_INF, ir_clone(module, value));
    return ir_sequence(module, before, IR(module, OP_NOT, IR(module, OP_OR, infinite, IR(module, OP_IS_NAN, value))));
}

BUILDER(reinterpret) {
    if (arguments.count == 3) return check_error(checker, "the bits of a double cannot be taken apart");
    REQUIRE_NUMBERS(1);
    Module *module = checker->module;
    Inst *value = arguments.first;
    if (type_is_float(value->type)) value = ir_convert(module, value, SCALAR_FLOAT);
    if (type_scalar(value->type) == SCALAR_BOOL) value = ir_convert(module, value, SCALAR_UINT);
    return ir_bitcast(module, value, intrinsic->variant);
}

BUILDER(half_values) {
    REQUIRE_NUMBERS(1);
    if (type_is_matrix(arguments.first->type)) return check_no_overload(checker, intrinsic->name, arguments);
    Module *module = checker->module;
    InstList before = {0}, parts = {0};
    Inst *value = ir_convert(module, arguments.first, SCALAR_UINT);
    unsigned count = type_rows(value->type);
    if (count > 1) value = ir_hold(module, &before, value, "value");
    for (unsigned i = 0; i < count; i++)
        list_append(&parts,
                    ir_part(module, IR(module, OP_UNPACK_HALF2X16, ir_part(module, ir_clone(module, value), i)), 0));
    if (count == 1) return parts.first;
    return ir_sequence(module, before, ir_construct(module, type_vector(SCALAR_FLOAT, count), parts.first));
}

// The result is a uint, though an int is searched as an int.
BUILDER(find_high_bit) {
    REQUIRE_NUMBERS(1);
    if (!type_is_integer(arguments.first->type)) arguments = with_scalar(checker->module, arguments, SCALAR_UINT);
    Inst *found = check_op(checker, intrinsic->name, OP_FIND_HIGH_BIT, arguments);
    return is_error(found) ? found : ir_convert(checker->module, found, SCALAR_UINT);
}

BUILDER(select) {
    REQUIRE_NUMBERS(3);
    if (checker->dialect->language == LANGUAGE_HLSL) reader_of(checker)->calls_select = true;
    Inst *condition = take_argument(&arguments), *if_true = take_argument(&arguments);
    return check_select(checker, condition, if_true, arguments.first);
}

BUILDER(nonuniform) {
    REQUIRE_NUMBERS(1);
    checker->module->nonuniform_handles = true;
    return arguments.first;
}

BUILDER(count_lanes) {
    REQUIRE_NUMBERS(1);
    Module *module = checker->module;
    Inst *vote = check_convert(checker, arguments.first, TYPE_BOOL);
    return is_error(vote) ? vote : IR(module, intrinsic->op, ir_convert(module, vote, SCALAR_UINT));
}

BUILDER(all_lanes_equal) {
    REQUIRE_NUMBERS(1);
    if (type_is_matrix(arguments.first->type)) return check_no_overload(checker, intrinsic->name, arguments);
    Module *module = checker->module;
    InstList before = {0}, verdicts = {0};
    Inst *value = ir_hold(module, &before, arguments.first, "value");
    for (unsigned i = 0; i < type_rows(value->type); i++) {
        Inst *first =
            check_op(checker, intrinsic->name, OP_WAVE_READ_FIRST, arguments_of(ir_part_of_held(module, value, i)));
        Inst *same = check_binary(checker, OP_EQUAL, ir_part_of_held(module, value, i), first);
        list_append(&verdicts, IR(module, OP_WAVE_ALL, same));
    }
    return ir_sequence(module, before, ir_vector_of(module, type_with_scalar(value->type, SCALAR_BOOL), verdicts));
}

enum { NOISE, SUM_OF_DIFFERENCES, DOUBLE_BITS, DEBUGGING, TILES, INTERPOLATION, TARGET_SAMPLES };
BUILDER(refused) {
    static const char features[][48] = {
        [NOISE] = "Direct3D 9's texture shaders",
        [SUM_OF_DIFFERENCES] = "sums of byte differences",
        [DOUBLE_BITS] = "the bits of doubles",
        [DEBUGGING] = "messages to a debugger",
        [TILES] = "tiled resources",
        [INTERPOLATION] = "inputs that are interpolated on demand",
        [TARGET_SAMPLES] = "queries of the render target's samples",
    };
    (void)arguments;
    return check_error(checker, "'%s' is not supported: %s are not translated", intrinsic->name,
                       features[intrinsic->variant]);
}

BUILDER(other_stage) {
    static const char stages[][24] = {"a mesh", "an amplification", "a ray-tracing", "a hull"};
    (void)arguments;
    return check_error(checker, "'%s' makes this %s shader; only vertex, pixel and compute shaders are translated",
                       intrinsic->name, stages[intrinsic->variant]);
}

// clang-format off
#define PLAIN(name, op) {name, OP_##op, 0, NULL}
#define WITH(name, builder) {name, 0, 0, builder}
#define REFUSED(name, feature) {name, 0, feature, refused}
#define HULL(name) {"Process" name, 0, 3, other_stage}
#define FACTORS(domain) HULL(domain "TessFactorsAvg"), HULL(domain "TessFactorsMax"), HULL(domain "TessFactorsMin")
#define ON(name, op, scalar) {name, OP_##op, SCALAR_##scalar, converted}

static const Intrinsic intrinsics[] = {
    PLAIN("abs", ABS), PLAIN("acos", ACOS), PLAIN("asin", ASIN), PLAIN("atan", ATAN), PLAIN("atan2", ATAN2),
    PLAIN("ceil", CEIL), PLAIN("clamp", CLAMP), PLAIN("cos", COS), PLAIN("cosh", COSH), PLAIN("degrees", DEGREES),
    PLAIN("distance", DISTANCE), PLAIN("dot", DOT), PLAIN("exp", EXP), PLAIN("exp2", EXP2),
    PLAIN("faceforward", FACE_FORWARD), PLAIN("floor", FLOOR), PLAIN("fma", FMA), PLAIN("frac", FRACT),
    PLAIN("isinf", IS_INF), PLAIN("isnan", IS_NAN), PLAIN("length", LENGTH), PLAIN("lerp", MIX), PLAIN("log", LOG),
    PLAIN("log10", LOG10), PLAIN("log2", LOG2), PLAIN("max", MAX), PLAIN("min", MIN), PLAIN("normalize", NORMALIZE),
    PLAIN("radians", RADIANS), PLAIN("reflect", REFLECT), PLAIN("refract", REFRACT), PLAIN("round", ROUND),
    PLAIN("rsqrt", INVERSE_SQRT), PLAIN("saturate", SATURATE), PLAIN("sin", SIN), PLAIN("sinh", SINH),
    PLAIN("smoothstep", SMOOTHSTEP), PLAIN("sqrt", SQRT), PLAIN("step", STEP), PLAIN("tan", TAN), PLAIN("tanh", TANH),
    PLAIN("trunc", TRUNC),

    ON("all", ALL, BOOL), ON("any", ANY, BOOL), ON("and", AND, BOOL), ON("or", OR, BOOL), ON("fmod", REMAINDER, NONE),
    ON("countbits", COUNT_BITS, UINT), ON("reversebits", REVERSE_BITS, UINT), ON("firstbitlow", FIND_LOW_BIT, UINT),

    WITH("mul", multiply), WITH("pow", power), WITH("sign", sign), WITH("rcp", reciprocal), WITH("mad", multiply_add),
    WITH("ldexp", scale_by_power), WITH("sincos", sine_and_cosine), WITH("modf", split_whole),
    WITH("frexp", split_exponent), WITH("lit", lighting), WITH("dst", distance_vector), WITH("cross", cross_product),
    WITH("D3DCOLORtoUBYTE4", color_to_bytes), WITH("clip", clip), WITH("isfinite", is_finite),
    WITH("firstbithigh", find_high_bit), WITH("select", select), WITH("NonUniformResourceIndex", nonuniform),
    {"transpose", OP_TRANSPOSE, 0, matrix_function}, {"determinant", OP_DETERMINANT, 0, matrix_function},
    {"asfloat", 0, SCALAR_FLOAT, reinterpret}, {"asint", 0, SCALAR_INT, reinterpret},
    {"asuint", 0, SCALAR_UINT, reinterpret},
    ON("f32tof16", HALF_BITS, FLOAT), WITH("f16tof32", half_values),

    PLAIN("ddx", DDX), PLAIN("ddy", DDY), PLAIN("fwidth", FWIDTH),
    {"ddx_coarse", OP_DDX, DERIVATIVE_COARSE, NULL}, {"ddx_fine", OP_DDX, DERIVATIVE_FINE, NULL},
    {"ddy_coarse", OP_DDY, DERIVATIVE_COARSE, NULL}, {"ddy_fine", OP_DDY, DERIVATIVE_FINE, NULL},

    PLAIN("WaveGetLaneIndex", WAVE_LANE_INDEX), PLAIN("WaveGetLaneCount", WAVE_LANE_COUNT),
    PLAIN("WaveIsFirstLane", WAVE_ELECT), PLAIN("WaveActiveAllTrue", WAVE_ALL), PLAIN("WaveActiveAnyTrue", WAVE_ANY),
    PLAIN("WaveActiveBallot", WAVE_BALLOT), PLAIN("WaveReadLaneFirst", WAVE_READ_FIRST),
    PLAIN("WaveReadLaneAt", WAVE_READ_LANE), PLAIN("WaveActiveSum", WAVE_SUM), PLAIN("WaveActiveProduct", WAVE_PRODUCT),
    PLAIN("WaveActiveMin", WAVE_MIN), PLAIN("WaveActiveMax", WAVE_MAX), PLAIN("WaveActiveBitAnd", WAVE_AND),
    PLAIN("WaveActiveBitOr", WAVE_OR), PLAIN("WaveActiveBitXor", WAVE_XOR), PLAIN("WavePrefixSum", WAVE_PREFIX_SUM),
    PLAIN("WavePrefixProduct", WAVE_PREFIX_PRODUCT), PLAIN("QuadReadAcrossX", QUAD_SWAP_X),
    PLAIN("QuadReadAcrossY", QUAD_SWAP_Y), PLAIN("QuadReadAcrossDiagonal", QUAD_SWAP_DIAGONAL),
    PLAIN("QuadReadLaneAt", QUAD_READ_LANE), WITH("WaveActiveAllEqual", all_lanes_equal),
    {"WaveActiveCountBits", OP_WAVE_SUM, 0, count_lanes}, {"WavePrefixCountBits", OP_WAVE_PREFIX_SUM, 0, count_lanes},

    REFUSED("noise", NOISE), REFUSED("msad4", SUM_OF_DIFFERENCES), REFUSED("asdouble", DOUBLE_BITS),
    REFUSED("printf", DEBUGGING), REFUSED("errorf", DEBUGGING), REFUSED("abort", DEBUGGING),
    REFUSED("CheckAccessFullyMapped", TILES), REFUSED("EvaluateAttributeCentroid", INTERPOLATION),
    REFUSED("EvaluateAttributeAtSample", INTERPOLATION), REFUSED("EvaluateAttributeSnapped", INTERPOLATION),
    REFUSED("GetRenderTargetSampleCount", TARGET_SAMPLES), REFUSED("GetRenderTargetSamplePosition", TARGET_SAMPLES),
    {"SetMeshOutputCounts", 0, 0, other_stage}, {"DispatchMesh", 0, 1, other_stage}, {"TraceRay", 0, 2, other_stage},
    {"DispatchRaysIndex", 0, 2, other_stage}, {"WorldRayOrigin", 0, 2, other_stage}, {"RayTCurrent", 0, 2, other_stage},
    FACTORS("Tri"), FACTORS("Quad"), FACTORS("2DQuad"), HULL("IsolineTessFactors"),
};
// clang-format on

const WordTable hlsl_math_intrinsics = WORD_TABLE(intrinsics);
