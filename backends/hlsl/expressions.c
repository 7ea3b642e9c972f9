// The instructions that a Spelling cannot describe.
#include "backends/hlsl/hlsl.h"

static const char *spelling_of(const Printer *printer, const Inst *inst) {
    return printer->syntax->spellings[inst->op] + 1;
}

static void print_cast(Printer *printer, TypeId type, const Inst *value, Precedence outer) {
    if (outer == PRECEDENCE_POSTFIX) print_char(printer, '(');
    print_char(printer, '(');
    print_type(printer, type);
    print_char(printer, ')');
    if (value)
        print_expression(printer, value, PRECEDENCE_POSTFIX);
    else
        print_char(printer, '0');
    if (outer == PRECEDENCE_POSTFIX) print_char(printer, ')');
}

// An intrinsic spreads a scalar by itself, as long as one argument has the full shape.
static bool print_without_splats(Printer *printer, const Inst *inst) {
    bool has_splat = false, has_shape = false;
    FOR_OPERANDS (operand, inst) *(operand->op == OP_SPLAT ? &has_splat : &has_shape) = true;
    if (!has_splat || !has_shape) return false;
    print(printer, spelling_of(printer, inst));
    print_char(printer, '(');
    FOR_OPERANDS (operand, inst) {
        print_expression(printer, operand->op == OP_SPLAT ? operand->first : operand, PRECEDENCE_ANY);
        print(printer, operand->next ? ", " : ")");
    }
    return true;
}

// DXC makes a choice between two untyped float literals a double, which its intrinsics then refuse.
static bool print_choice_of_constants(Printer *printer, const Inst *inst, Precedence outer) {
    const Inst *first = inst->first->next;
    if (!type_is_float(inst->type) || !type_is_scalar(inst->type) || !ir_is_constant(first) ||
        !ir_is_constant(first->next))
        return false;
    bool plain = first->op == OP_LITERAL && inst->type == TYPE_FLOAT;
    if (outer > PRECEDENCE_CHOICE) print_char(printer, '(');
    print_expression(printer, inst->first, PRECEDENCE_LOGIC);
    print(printer, " ? ");
    print_template(printer, plain ? "$1f" : "$T($1)", inst, PRECEDENCE_ANY);
    print(printer, " : ");
    print_expression(printer, first->next, PRECEDENCE_CHOICE);
    if (outer > PRECEDENCE_CHOICE) print_char(printer, ')');
    return true;
}

static void print_barrier(Printer *printer, uint32_t bits) {
    bool device = bits & (BARRIER_BUFFERS | BARRIER_IMAGES);
    print(printer, !device ? "Group" : bits & BARRIER_WORKGROUP_MEMORY ? "All" : "Device");
    print(printer, bits & BARRIER_EXECUTION ? "MemoryBarrierWithGroupSync()" : "MemoryBarrier()");
}

static void print_hint(Printer *printer, const Inst *inst) {
    static const char hints[][12] = {"", "[unroll] ", "[loop] ", "[branch] ", "[flatten] "};
    // FXC refuses a derivative in a real branch, and a side effect in a flattened one.
    Features forbidden = inst->immediate == HINT_BRANCH    ? FEATURE_DERIVATIVE
                         : inst->immediate == HINT_FLATTEN ? FEATURE_WRITES_GLOBAL | FEATURE_LOOP
                                                           : 0;
    if (!(inst->features & forbidden)) print(printer, hints[inst->immediate]);
}

static bool print_bit_function(Printer *printer, const Inst *inst) {
    if (type_scalar(inst->type) != SCALAR_INT) return false;
    print_type(printer, inst->type);
    print_char(printer, '(');
    print_call(printer, spelling_of(printer, inst), inst);
    print_char(printer, ')');
    return true;
}

bool hlsl_print_instruction(Printer *printer, const Inst *inst, Precedence outer) {
    static const char bitcasts[][8] = {[SCALAR_INT] = "asint", [SCALAR_UINT] = "asuint", [SCALAR_FLOAT] = "asfloat"};
    switch (inst->op) {
    case OP_NEGATE: // FXC folds the negation of an unsigned constant wrongly
        if (type_scalar(inst->type) == SCALAR_UINT) print_template(printer, "~#0 + 1u", inst, outer);
        return type_scalar(inst->type) == SCALAR_UINT;
    case OP_CONSTRUCT:
        if (inst->first) return false;
        print_cast(printer, inst->type, NULL, outer);
        return true;
    case OP_ZERO:
        if (type_is_scalar(inst->type)) return false;
        print_cast(printer, inst->type, NULL, outer);
        return true;
    case OP_SPLAT: print_cast(printer, inst->type, inst->first, outer); return true;
    case OP_BITCAST: print_call(printer, bitcasts[type_scalar(inst->type)], inst); return true;
    case OP_SELECT:
    case OP_CHOOSE: return print_choice_of_constants(printer, inst, outer);
    case OP_DECLARE: // a query ends in a block, which takes no semicolon
        if (!inst->first || !hlsl_is_query(inst->first)) return false;
        hlsl_print_local(printer, ir_variable(printer->module, inst), inst->first);
        return true;
    case OP_IF:
    case OP_LOOP: print_hint(printer, inst); return false;
    case OP_BARRIER: print_barrier(printer, inst->immediate); return true;
    case OP_MIN:
    case OP_MAX:
    case OP_CLAMP:
    case OP_MIX:
    case OP_STEP:
    case OP_SMOOTHSTEP:
    case OP_FMA:
    case OP_POW: return print_without_splats(printer, inst);
    case OP_COUNT_BITS:
    case OP_REVERSE_BITS:
    case OP_FIND_LOW_BIT:
    case OP_FIND_HIGH_BIT: return print_bit_function(printer, inst);
    case OP_DDX:
    case OP_DDY:
        if (inst->immediate == DERIVATIVE_ANY) return false;
        print(printer, spelling_of(printer, inst));
        print_call(printer, inst->immediate == DERIVATIVE_FINE ? "_fine" : "_coarse", inst);
        return true;
    default:
        if (inst->op < OP_WAVE_LANE_INDEX || inst->op > OP_QUAD_READ_LANE) return hlsl_print_access(printer, inst);
        if (!hlsl_has_model_6(printer->module))
            print_unsupported(printer, inst, "wave operations in shader model 5; use --shader-model 6");
        return false;
    }
}
