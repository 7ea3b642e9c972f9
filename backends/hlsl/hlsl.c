// The HLSL target: one text for FXC (shader model 5) and DXC (shader model 6, HLSL 2021).
#include "backends/hlsl/hlsl.h"
#include "ir/inspect.h"
#include "ir/passes/conventions.h"
#include "ir/passes/edit.h"
#include "ir/passes/lower.h"
#include "ir/passes/resources.h"
#include "ir/passes/stages.h"

// FXC folds isnan() and isinf() to false unless it is given /Gis, so they test the bits. Its tanh() is a quotient of
// exponentials, and NaN where they overflow.
// clang-format off
static const Spelling spellings[OP_COUNT] = {
    [OP_ZERO] = "?", [OP_INDEX] = "?", [OP_SWIZZLE] = "?", [OP_NEGATE] = "?", [OP_CONSTRUCT] = "?", [OP_SPLAT] = "?", [OP_BITCAST] = "?",
    [OP_SELECT] = "?", [OP_CHOOSE] = "?", [OP_STORE] = "?",  [OP_IF] = "?", [OP_LOOP] = "?",
    [OP_DECLARE] = "?", [OP_BARRIER] = "?", [OP_AND] = "$T(#0 & #1)", [OP_OR] = "$T(#0 | #1)", [OP_MATRIX_PRODUCT] = "mul($1, $0)",

    [OP_ABS] = "abs", [OP_SIGN] = "$T(sign($0))", [OP_FLOOR] = "floor", [OP_CEIL] = "ceil", [OP_TRUNC] = "trunc",
    [OP_ROUND] = "round", [OP_FRACT] = "frac", [OP_MIN] = "?min", [OP_MAX] = "?max", [OP_CLAMP] = "?clamp",
    [OP_SATURATE] = "saturate", [OP_MIX] = "?lerp", [OP_STEP] = "?step", [OP_SMOOTHSTEP] = "?smoothstep",
    [OP_FMA] = "?mad", [OP_SQRT] = "sqrt", [OP_INVERSE_SQRT] = "rsqrt", [OP_POW] = "?pow", [OP_EXP] = "exp",
    [OP_EXP2] = "exp2", [OP_LOG] = "log", [OP_LOG2] = "log2", [OP_LOG10] = "log10",
    [OP_RADIANS] = "radians", [OP_DEGREES] = "degrees", [OP_SIN] = "sin", [OP_COS] = "cos", [OP_TAN] = "tan",
    [OP_ASIN] = "asin", [OP_ACOS] = "acos", [OP_ATAN] = "atan", [OP_ATAN2] = "atan2", [OP_SINH] = "sinh",
    [OP_COSH] = "cosh", [OP_TANH] = "tanh(clamp($0, -10.0, 10.0))",
    [OP_IS_NAN] = "asuint($0) << 1 > 0xff000000u", [OP_IS_INF] = "asuint($0) << 1 == 0xff000000u",

    [OP_DOT] = "dot", [OP_CROSS] = "cross", [OP_LENGTH] = "length", [OP_DISTANCE] = "distance",
    [OP_NORMALIZE] = "normalize", [OP_REFLECT] = "reflect", [OP_REFRACT] = "refract",
    [OP_FACE_FORWARD] = "faceforward", [OP_ALL] = "all", [OP_ANY] = "any", [OP_TRANSPOSE] = "transpose",
    [OP_DETERMINANT] = "determinant",

    [OP_COUNT_BITS] = "?countbits", [OP_REVERSE_BITS] = "?reversebits", [OP_FIND_LOW_BIT] = "?firstbitlow",
    [OP_FIND_HIGH_BIT] = "?firstbithigh", [OP_HALF_BITS] = "f32tof16", [OP_PACK_HALF2X16] = "dot(f32tof16($0), uint2(1u, 65536u))",
    [OP_UNPACK_HALF2X16] = "f16tof32(#0 >> uint2(0u, 16u))",

    [OP_DDX] = "?ddx", [OP_DDY] = "?ddy", [OP_FWIDTH] = "fwidth",

    [OP_SAMPLE] = "?", [OP_SAMPLE_BIAS] = "?", [OP_SAMPLE_LEVEL] = "?", [OP_SAMPLE_GRADIENT] = "?",
    [OP_SAMPLE_COMPARE] = "?", [OP_SAMPLE_COMPARE_LEVEL] = "?", [OP_GATHER] = "?", [OP_GATHER_COMPARE] = "?",
    [OP_QUERY_LEVEL] = "?", [OP_FETCH] = "?", [OP_IMAGE_LOAD] = "?", [OP_IMAGE_STORE] = "?",

    [OP_ATOMIC_ADD] = "?InterlockedAdd", [OP_ATOMIC_MIN] = "?InterlockedMin", [OP_ATOMIC_MAX] = "?InterlockedMax",
    [OP_ATOMIC_AND] = "?InterlockedAnd", [OP_ATOMIC_OR] = "?InterlockedOr", [OP_ATOMIC_XOR] = "?InterlockedXor",
    [OP_ATOMIC_EXCHANGE] = "?InterlockedExchange", [OP_ATOMIC_COMPARE_EXCHANGE] = "?InterlockedCompareExchange",

    [OP_WAVE_LANE_INDEX] = "?WaveGetLaneIndex", [OP_WAVE_LANE_COUNT] = "?WaveGetLaneCount",
    [OP_WAVE_ELECT] = "?WaveIsFirstLane", [OP_WAVE_ALL] = "?WaveActiveAllTrue", [OP_WAVE_ANY] = "?WaveActiveAnyTrue",
    [OP_WAVE_BALLOT] = "?WaveActiveBallot", [OP_WAVE_READ_FIRST] = "?WaveReadLaneFirst",
    [OP_WAVE_READ_LANE] = "?WaveReadLaneAt", [OP_WAVE_SUM] = "?WaveActiveSum",
    [OP_WAVE_PRODUCT] = "?WaveActiveProduct", [OP_WAVE_MIN] = "?WaveActiveMin", [OP_WAVE_MAX] = "?WaveActiveMax",
    [OP_WAVE_AND] = "?WaveActiveBitAnd", [OP_WAVE_OR] = "?WaveActiveBitOr", [OP_WAVE_XOR] = "?WaveActiveBitXor",
    [OP_WAVE_PREFIX_SUM] = "?WavePrefixSum", [OP_WAVE_PREFIX_PRODUCT] = "?WavePrefixProduct",
    [OP_QUAD_SWAP_X] = "?QuadReadAcrossX", [OP_QUAD_SWAP_Y] = "?QuadReadAcrossY",
    [OP_QUAD_SWAP_DIAGONAL] = "?QuadReadAcrossDiagonal", [OP_QUAD_READ_LANE] = "?QuadReadLaneAt",
};
// clang-format on

Syntax hlsl_syntax(void) {
    return (Syntax){
        .name = "HLSL",
        .scalars = {[SCALAR_BOOL] = {"bool", "boolR", "boolCxR", "", ""},
                    [SCALAR_INT] = {"int", "intR", "intCxR", "", ""},
                    [SCALAR_UINT] = {"uint", "uintR", "uintCxR", "u", ""},
                    [SCALAR_HALF] = {"half", "halfR", "halfCxR", "", ""},
                    [SCALAR_FLOAT] = {"float", "floatR", "floatCxR", "", ""},
                    [SCALAR_DOUBLE] = {"double", "doubleR", "doubleCxR", "L", ""}},
        .spellings = spellings,
        .reserved = hlsl_reserved_words,
        .library = hlsl_library_words,
        .is_reserved = hlsl_is_reserved,
        // To both compilers f(1) fits f(int) and f(uint) alike, and FXC cannot tell structs of one shape apart.
        .overloads = false,
        .anonymous_buffers = true,
        .loop_scope_leaks = true,
        .unsigned_hexadecimals = true,
        .line_directives = LINES_WITH_FILE,
        .instruction = hlsl_print_instruction,
        .type = hlsl_print_type,
        .local = hlsl_print_local,
        .global = hlsl_print_global,
        .function = hlsl_print_function,
        .member = hlsl_print_member,
    };
}

static void lower_resources(Module *module) {
    static const BufferSupport buffers = {.uniform = PACKING_CBUFFER,
                                          .storage = PACKING_TIGHT,
                                          .bools = true,
                                          .block_orders = true,
                                          .inner_orders = true,
                                          .storage_is_array = true};
    bool model_6 = hlsl_has_model_6(module);
    RUN_PASS(module, split_handle_structs(module));
    RUN_PASS(module, specialize_functions(module, parameter_is_array));
    RUN_PASS(module, split_resource_arrays(module, SPLIT_BUFFER_ARRAYS | (model_6 ? 0 : SPLIT_HANDLE_ARRAYS)));
    RUN_PASS(module, split_combined_samplers(module));
    RUN_PASS(module, infer_depth_textures(module));
    RUN_PASS(module, infer_image_formats(module));
    RUN_PASS(module, lower_buffers(module, &buffers));
    RUN_PASS(module, assign_bindings(module, model_6 ? BINDINGS_SPACES : BINDINGS_REGISTERS));
}

typedef struct Gaps {
    bool (*lacks_more)(const Inst *inst);
} Gaps;

static bool lacks(const Module *module, const Inst *inst, const void *target) {
    (void)module;
    const Gaps *gaps = target;
    if (inst->op == OP_ROUND && ir_is_constant(inst)) return true; // FXC folds a half upward, and not to even
    if (inst->op == OP_REMAINDER) return type_scalar(inst->type) == SCALAR_DOUBLE;
    if (inst->op == OP_REFRACT && type_is_scalar(inst->type)) return true; // in DXC
    bool is_function = inst->op >= OP_ABS && inst->op <= OP_UNPACK_HALF2X16;
    return (is_function && !*spellings[inst->op]) || (gaps->lacks_more && gaps->lacks_more(inst));
}

// Which FXC refuses, though to it a half is a float.
static bool has_half_global(const Module *module) {
    if (!(module->features & FEATURE_HALF)) return false;
    FOR_DECLARATIONS (inst, module)
        if (inst->op == OP_DECLARE &&
            type_scalar(type_innermost(module, ir_variable(module, inst)->type)) == SCALAR_HALF &&
            ir_variable(module, inst)->storage != STORAGE_BUFFER)
            return true;
    return false;
}

// Braces are no expression, and would need a variable.
static bool computes_with_braces(const Inst *inst) {
    FOR_OPERANDS (operand, inst)
        if (inst->op != OP_CONSTRUCT && !type_is_numeric(operand->type) && ir_root(operand)->op != OP_LOAD) return true;
    return false;
}

void hlsl_lower_code(Module *module, bool (*lacks_more)(const Inst *inst)) {
    // FXC evaluates both arms of ?:, and HLSL 2021 takes no vector as its condition.
    static const SequenceSupport sequencing = {.ternary = TERNARY_EAGER, .vector_logic = true, .comma = true};
    Gaps gaps = {lacks_more};
    if (has_half_global(module)) RUN_PASS(module, widen_half(module));
    RUN_PASS(module, lower_same(module));
    // To FXC and DXC a row of a float4x1 is a vector of one, which crashes them or fits no overload.
    RUN_PASS(module, lower_matrices(module, (MatrixSupport){.all_but_thin = true}));
    RUN_PASS(module, fold_initializers(module, computes_with_braces));
    RUN_PASS(module, fold_exceptional_constants(module, false));
    RUN_PASS(module, use_polyfills(module, FEATURE_UNCOMMON, lacks, &gaps));
    RUN_PASS(module, add_missing_returns(module));
    RUN_PASS(module, zero_unset_variables(module, UNSET_OUT_PARAMETERS | UNSET_LOCALS));
    RUN_PASS(module, lower_switches(module, hlsl_choose_switch_form));
    RUN_PASS(module, hlsl_protect_products(module));
    RUN_PASS(module, hlsl_avoid_compiler_limits(module));
    RUN_PASS(module, move_global_initializers(module));
    RUN_PASS(module, sequence_effects(module, sequencing));
    RUN_PASS(module, hlsl_protect_exits(module));
}

static void mark_in_buffer(Module *module, TypeId type) {
    Struct *record = type_struct(module, type_innermost(module, type));
    if (!record || record->scratch) return;
    record->scratch = record;
    FOR_EACH (member, record->members) mark_in_buffer(module, member->type);
}

// A named constant buffer is written as one member of a struct type, and only buffers say `row_major`.
static void prepare_structs(Module *module) {
    FOR_DECLARATIONS (inst, module) {
        const Variable *variable = inst->op == OP_DECLARE ? ir_variable(module, inst) : NULL;
        if (!variable || (variable->storage != STORAGE_UNIFORM && variable->storage != STORAGE_BUFFER)) continue;
        mark_in_buffer(module, variable->type);
        Struct *record = type_struct(module, type_innermost(module, variable->type));
        if (record && !variable->resource->anonymous) record->block = false;
    }
    FOR_EACH (type, module->types) {
        Struct *record = (*type)->record;
        if (!record) continue;
        if (!record->scratch)
            FOR_EACH (member, record->members) member->order = ORDER_ROWS;
        record->scratch = NULL;
    }
}

static void write_hlsl(const Target *target, Module *module, const char *stem, OutputFiles *files) {
    RUN_PASS(module, remove_unused(module));
    RUN_PASS(module, move_global_initializers(module));
    RUN_PASS(module, fix_conventions(module, CONVENTIONS_D3D));
    RUN_PASS(module, lower_implicit_levels(module));
    RUN_PASS(module, drop_untested_depth(module));
    RUN_PASS(module, leave_loops_after_discard(module));
    RUN_PASS(module, limit_fences(module, BARRIER_BUFFERS | BARRIER_IMAGES));
    RUN_PASS(module, hlsl_lower_interfaces(module));
    lower_resources(module);
    RUN_PASS(module, build_entry_signatures(module, (SignatureStyle){.always_structs = true}));
    hlsl_lower_code(module, NULL);
    if (module->context->error_count) return;

    Syntax syntax = hlsl_syntax();
    prepare_structs(module);
    assign_names(module, &syntax);
    Printer printer = printer_new(module, &syntax);
    print_declarations(&printer);
    const char *name = arena_format(module->arena, "%s.%s", stem, target->extension);
    PUSH(module->arena, *files, printer_file(&printer, name));
    FOR_EACH (entry_point, module->entry_points) (*entry_point)->file = name;
}

const Target target_hlsl = {.name = "hlsl", .extension = "hlsl", .write = write_hlsl};
