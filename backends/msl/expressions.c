// The instructions that Metal writes in a way of its own.
#include "backends/msl/msl.h"
#include "ir/walk.h"

static bool exchanges_texel(const Module *module, const Inst *inst) {
    (void)module;
    return inst->op == OP_ATOMIC_COMPARE_EXCHANGE && ir_root(inst->first)->op == OP_IMAGE_LOAD;
}

static bool exchanges_word(const Module *module, const Inst *inst) {
    return inst->op == OP_ATOMIC_COMPARE_EXCHANGE && !exchanges_texel(module, inst);
}

static bool is_test_of_finiteness(const Module *module, const Inst *inst) {
    (void)module;
    return inst->op == OP_IS_NAN || inst->op == OP_IS_INF;
}

const char *msl_math_pragmas(const Module *module) {
    FOR_EACH (variable, module->variables)
        if ((*variable)->flags & VARIABLE_PRECISE)
            return "#pragma METAL fp math_mode(safe)\n#pragma METAL fp contract(off)\n";
    bool tests = ir_any_instruction(module, FEATURE_UNCOMMON, is_test_of_finiteness);
    return tests ? "#pragma METAL fp math_mode(relaxed)\n" : "";
}

void msl_print_preamble(Printer *printer, const char *pragmas) {
    print(printer, "#include <metal_stdlib>\nusing namespace metal;\n");
    print(printer, pragmas);
    if (ir_any_instruction(printer->module, FEATURE_ATOMIC, exchanges_texel))
        print(printer, "\ntemplate <typename Texture, typename T, typename... Place>\n"
                       "static T atomic_texel_swap(Texture image, T expected, T desired, Place... place) {\n"
                       "    vec<T, 4> seen = vec<T, 4>(expected);\n"
                       "    while (!image.atomic_compare_exchange_weak(place..., &seen, vec<T, 4>(desired)) && "
                       "seen.x == expected) {}\n"
                       "    return seen.x;\n"
                       "}\n");
    if (!ir_any_instruction(printer->module, FEATURE_ATOMIC, exchanges_word)) return;
    print(printer, "\n// Metal's own exchange may fail for no reason.\n"
                   "template <typename Pointer, typename T>\n"
                   "static T atomic_compare_swap(Pointer object, T expected, T desired) {\n"
                   "    T seen = expected;\n"
                   "    while (!atomic_compare_exchange_weak_explicit(object, &seen, desired, memory_order_relaxed, "
                   "memory_order_relaxed) &&\n"
                   "           seen == expected) {}\n"
                   "    return seen;\n"
                   "}\n");
}

static bool print_atomic(Printer *printer, const Inst *inst) {
    const char *operation = msl_spellings[inst->op] + 1;
    if (ir_root(inst->first)->op == OP_IMAGE_LOAD) {
        msl_print_image_atomic(printer, inst, operation);
        return true;
    }
    if (inst->op == OP_ATOMIC_COMPARE_EXCHANGE) return false;
    print(printer, operation);
    print_template(printer, "_explicit(&$*, memory_order_relaxed)", inst, PRECEDENCE_ANY);
    return true;
}

static void print_memory_flags(Printer *printer, const char *before, unsigned bits, const char *after) {
    static const char flags[][12] = {"threadgroup", "device", "texture"};
    print(printer, before);
    const char *separator = "";
    for (unsigned i = 0; i < COUNT_OF(flags); i++) {
        if (!(bits & BARRIER_WORKGROUP_MEMORY << i)) continue;
        text_format(&printer->text, "%smem_flags::mem_%s", separator, flags[i]);
        separator = " | ";
    }
    if (!*separator) print(printer, "mem_flags::mem_none");
    print(printer, after);
}

static void print_barrier(Printer *printer, unsigned bits) {
    if (bits & MSL_ACROSS_DEVICE) {
        print_memory_flags(printer, "atomic_thread_fence(", bits, ", memory_order_seq_cst)");
        if (!(bits & BARRIER_EXECUTION)) return;
        print(printer, ", ");
    }
    // Before Metal 3.2 there is no fence alone, and a SIMD-group's barrier is the nearest to one.
    print_memory_flags(printer, bits & BARRIER_EXECUTION ? "threadgroup_barrier(" : "simdgroup_barrier(", bits, ")");
}

static bool is_packed(const Printer *printer, const Inst *inst) {
    return inst->op == OP_MEMBER && ir_member_of(printer->module, inst)->packed;
}

// A packed vector has components, but the library and matrices take only an ordinary one.
static bool print_packed(Printer *printer, const Inst *member, Precedence outer) {
    if (outer == PRECEDENCE_POSTFIX || !is_packed(printer, member)) return false;
    print_type(printer, member->type);
    print_char(printer, '(');
    print_default(printer, member, PRECEDENCE_ANY);
    print_char(printer, ')');
    return true;
}

// A store to a component may write the whole vector back, over what another thread has stored to the rest.
static bool print_shared_component(Printer *printer, const Inst *place) {
    if (!(place->features & (FEATURE_BUFFER | FEATURE_WORKGROUP)) || !ir_is_part(place) ||
        !type_is_scalar(place->type) || !type_is_vector(place->first->type))
        return false;
    const Variable *root = ir_root_variable(printer->module, place);
    if (root->storage != STORAGE_BUFFER && root->storage != STORAGE_WORKGROUP) return false;
    text_format(&printer->text, "((%s", msl_address_space(root));
    print_template(printer, place->op == OP_INDEX ? "$T*)&#0)[$1]" : "$T*)&#0)", place, PRECEDENCE_ANY);
    if (place->op == OP_SWIZZLE) text_format(&printer->text, "[%u]", swizzle_component(place->immediate, 0));
    return true;
}

// The left side of a store, if it needs a form of its own.
static bool print_place(Printer *printer, const Inst *place) {
    if (!is_packed(printer, place)) return print_shared_component(printer, place);
    print_expression(printer, place, PRECEDENCE_POSTFIX);
    return true;
}

static bool print_update(Printer *printer, const Inst *inst) {
    if (!print_place(printer, inst->first)) {
        bool remainder = inst->immediate == OP_REMAINDER && type_is_float(inst->type);
        if (!remainder && !type_is_matrix(inst->type) && inst->immediate != OP_MATRIX_PRODUCT) return false;
        print_expression(printer, inst->first, PRECEDENCE_POSTFIX);
    }
    print(printer, " = ");
    Inst value = {.first = inst->first, .type = inst->type, .op = (uint8_t)inst->immediate};
    print_expression(printer, &value, PRECEDENCE_ANY);
    return true;
}

static bool print_store(Printer *printer, const Inst *inst) {
    const Inst *place = inst->first;
    if (print_place(printer, place)) {
        print_template(printer, " = $1", inst, PRECEDENCE_ANY);
        return true;
    }
    // Clip distances are a plain array, which cannot be assigned.
    if (place->type < TYPE_FIRST_COMPOUND || place->op != OP_MEMBER) return false;
    const Interface *interface = ir_member_of(printer->module, place)->interface;
    if (!interface || interface->builtin != BUILTIN_CLIP_DISTANCE) return false;
    for (uint32_t i = 0; i < type_length(printer->module, place->type); i++)
        print_template(printer, arena_format(printer->text.arena, "%s#0[%u] = #1[%u]", i ? ", " : "", i, i), inst,
                       PRECEDENCE_ANY);
    return true;
}

static bool print_as(Printer *printer, bool condition, const char *text, const Inst *inst, Precedence outer) {
    if (condition) print_template(printer, text, inst, outer);
    return condition;
}

// A matrix is a class, and ?: cannot take two of those from different address spaces.
static bool print_choice(Printer *printer, const Inst *inst, Precedence outer) {
    if (!type_is_matrix(inst->type)) return false;
    Features arms = inst->first->next->features | inst->first->next->next->features;
    return print_as(printer, arms & (FEATURE_BUFFER | FEATURE_WORKGROUP), "#0 ? $T($1) : $T($2)", inst, outer);
}

bool msl_print_instruction(Printer *printer, const Inst *inst, Precedence outer) {
    switch (inst->op) {
    case OP_ZERO:
    case OP_CONSTRUCT: return print_as(printer, inst->type >= TYPE_FIRST_COMPOUND, "$T{$*}", inst, outer);
    case OP_REMAINDER: return print_as(printer, type_is_float(inst->type), "fmod", inst, outer);
    case OP_SELECT: return print_as(printer, inst->first->type != TYPE_BOOL, "select($2, $1, $0)", inst, outer);
    case OP_CHOOSE: return print_choice(printer, inst, outer);
    case OP_SIGN: return print_as(printer, type_is_integer(inst->type), "metal::clamp($0, $T(-1), $T(1))", inst, outer);
    // Under the default fast mathematics, tanh overflows to NaN and atan2 is undefined on the axes.
    case OP_TANH: return print_as(printer, type_scalar(inst->type) == SCALAR_FLOAT, "precise::tanh", inst, outer);
    case OP_ATAN2: return print_as(printer, type_scalar(inst->type) == SCALAR_FLOAT, "precise::atan2", inst, outer);
    case OP_WAVE_BALLOT:
        return print_as(printer, true, "uint4(as_type<uint2>(ulong(simd_vote::vote_t(simd_ballot($0)))), 0u, 0u)", inst,
                        outer);
    case OP_MEMBER: return print_packed(printer, inst, outer);
    case OP_STORE: return print_store(printer, inst);
    case OP_UPDATE: return print_update(printer, inst);
    case OP_BARRIER: print_barrier(printer, inst->immediate); return true;
    default:
        if (ir_is_atomic(inst)) return print_atomic(printer, inst);
        msl_print_texture_op(printer, inst);
        return true;
    }
}
