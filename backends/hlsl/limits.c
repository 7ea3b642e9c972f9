// Rewrites the code that FXC or DXC would refuse.
#include "backends/hlsl/hlsl.h"
#include "ir/constant.h"
#include "ir/loops.h"
#include "ir/passes/parts.h"
#include "ir/passes/sampling.h"

#include <math.h>

enum { MOST_UNROLLED_TURNS = 16 };

static bool is_always_false(const Module *module, const Inst *test) {
    if (test->op == OP_AND_THEN || test->op == OP_AND)
        return is_always_false(module, test->first) || is_always_false(module, test->first->next);
    double value;
    return ir_is_constant(test) && ir_evaluate_scalar(module, test, &value) && value == 0;
}

static bool find_varying_offset(void *found, Inst *inst) {
    bool samples = inst->op >= OP_SAMPLE && inst->op <= OP_SAMPLE_COMPARE_LEVEL;
    *(bool *)found |= samples && (inst->form & FORM_OFFSET) && !ir_is_constant(ir_last_operand(inst));
    return true;
}

// Left to itself FXC unrolls a loop that takes derivatives, slowly or without end. A sampling offset, though, must
// become a literal. The counter of a loop that can be unrolled gets a `scratch`.
static Inst *choose_loop_hint(Walk *walk, Inst *inst) {
    if (inst->op != OP_LOOP) return NULL;
    double turns = ir_count_turns(walk->module, inst);
    bool needs_unrolling = false;
    ir_visit(inst, FEATURE_TEXTURE, find_varying_offset, &needs_unrolling);
    bool is_short = turns <= MOST_UNROLLED_TURNS && !(inst->features & (FEATURE_JUMP | FEATURE_RETURN));
    if (needs_unrolling)
        inst->immediate = HINT_UNROLL;
    else if (!(inst->form & FORM_DO) && (turns == 0 || is_always_false(walk->module, inst->first->next)))
        inst->immediate = HINT_NONE; // FXC refuses a `return` in a [loop] that never turns
    else if (inst->immediate == HINT_UNROLL ? isinf(turns) : !is_short)
        inst->immediate = HINT_LOOP;
    if (inst->immediate != HINT_LOOP && !isinf(turns)) ir_variable(walk->module, inst->first->first)->scratch = inst;
    return NULL;
}

static bool is_known_when_unrolled(const Module *module, const Inst *index) {
    if (ir_is_constant(index)) return true;
    if (index->op == OP_LOAD) return ir_variable(module, index)->scratch;
    if (index->op != OP_CONVERT && (index->op < OP_NEGATE || index->op > OP_BIT_XOR)) return false;
    FOR_OPERANDS (operand, index)
        if (!is_known_when_unrolled(module, operand)) return false;
    return true;
}

// FXC keeps vectors, matrices and the arrays in structs in plain registers, which a store cannot pick at run time.
static bool picks_register(const Module *module, const Inst *part) {
    if (part->op != OP_INDEX || is_known_when_unrolled(module, part->first->next)) return false;
    if (type_is_numeric(part->first->type)) return true;
    const Inst *whole = part->first;
    while (whole->op == OP_INDEX) whole = whole->first;
    const Variable *root = ir_root_variable(module, whole);
    return whole->op == OP_MEMBER && root && root->storage <= STORAGE_PRIVATE;
}

static bool can_be_assigned(const Module *module, const Inst *place) {
    if (!(place->features & FEATURE_DYNAMIC_INDEX)) return true;
    for (; ir_is_part(place); place = place->first)
        if (picks_register(module, place)) return false;
    return true;
}

// `place` is held.
static void assign(Module *module, InstList *list, const Inst *place, Inst *value) {
    if (can_be_assigned(module, place)) {
        list_append(list, ir_store(module, ir_clone(module, place), value));
        return;
    }
    const Inst *whole = place->first, *index = whole->next;
    if (!type_is_numeric(whole->type) || !picks_register(module, place)) {
        Inst *copy = ir_pin(module, list, ir_clone(module, whole), "copy");
        Inst *operands = OPERANDS(ir_clone(module, copy), index ? ir_clone(module, index) : NULL);
        list_append(list, ir_store(module, ir_make(module, place->op, place->type, place->immediate, operands), value));
        assign(module, list, whole, copy);
        return;
    }
    // Another thread may be writing the other components of what is shared.
    bool shared = ir_root_variable(module, whole)->storage > STORAGE_PRIVATE;
    InstList parts = {0};
    value = ir_hold(module, list, value, "part");
    for (uint32_t i = 0; i < type_length(module, whole->type); i++) {
        Inst *part = ir_part(module, ir_clone(module, whole), i);
        if (shared) {
            InstList then = {0};
            assign(module, &then, part, ir_clone(module, value));
            list_append(list, ir_if(module, ir_index_is(module, index, i), ir_block(module, then.first), NULL));
        } else {
            list_append(&parts, IR(module, OP_SELECT, ir_index_is(module, index, i), ir_clone(module, value), part));
        }
    }
    if (!shared) assign(module, list, whole, ir_construct(module, whole->type, parts.first));
}

static Inst *assign_through_copy(Module *module, Inst *inst) {
    InstList list = {0};
    Inst *value = inst->first->next, *place = ir_hold_assigned(module, &list, inst->first, value);
    if (inst->op == OP_STORE) {
        Inst *held = ir_pin(module, &list, value, "value");
        assign(module, &list, place, ir_clone(module, held));
        return ir_sequence(module, list, held);
    }
    value = ir_hold(module, &list, value, "operand");
    Inst *old = ir_pin(module, &list, ir_clone(module, place), "old");
    Inst *updated = ir_pin(module, &list, IR(module, inst->immediate, ir_clone(module, old), value), "value");
    assign(module, &list, place, ir_clone(module, updated));
    return ir_sequence(module, list, inst->form & FORM_POSTFIX ? old : updated);
}

static Inst *pass_through_copies(Module *module, Inst *call) {
    bool needed = false, effects = false;
    FOR_OPERANDS (argument, call) {
        needed |= ir_writes_operand(module, call, argument) &&
                  (!can_be_assigned(module, argument) || hlsl_is_buffer_word(module, argument));
        effects |= ir_has_effect(argument);
    }
    if (!needed) return call;
    const Function *function = ir_function(module, call);
    InstList before = {0}, arguments = {0}, after = {0};
    Inst *next = call->first;
    FOR_EACH (parameter, function->parameters) {
        Inst *argument = next;
        next = next->next;
        if ((*parameter)->flags & VARIABLE_OUT) {
            Inst *place = ir_hold_place_over(module, &before, argument, true);
            argument = ir_pin(module, &before, ir_clone(module, place), "argument");
            assign(module, &after, place, ir_clone(module, argument));
        } else {
            argument = ir_hold_over(module, &before, argument, "argument", effects);
        }
        list_append(&arguments, argument);
    }
    return ir_with_copies_back(module, before, ir_call(module, function, arguments.first), after, true);
}

static Inst *as_local(Module *module, Inst *value, const char *name) {
    InstList before = {0};
    Inst *load = ir_pin(module, &before, value, name);
    return ir_sequence(module, before, load);
}

static Inst *fit_sampling(Walk *walk, Inst *inst) {
    if (!is_sampling(inst) && inst->op != OP_QUERY_LEVEL) return inst;
    Module *module = walk->module;
    InstList before = {0};
    const Type *texture = type_info(module, inst->first->type);
    if (inst->op == OP_QUERY_LEVEL) hold_sampling_operands(module, &before, inst); // it is two calls
    if ((inst->form & FORM_OFFSET) && inst->op < OP_GATHER && ir_is_constant(ir_last_operand(inst)) &&
        !has_legal_offset(module, inst))
        add_offset(module, &before, inst);
    ir_refresh(module, inst);
    if (!type_is_integer(texture->element) || inst->op == OP_GATHER || inst->op == OP_QUERY_LEVEL)
        return ir_sequence(module, before, inst);
    if (texture->dimension != DIMENSION_2D) {
        report_error(module->context, inst->pos, "HLSL can sample a texture of integers only if it is 2D");
        return inst;
    }
    Inst *texel = sample_integers(module, &before, inst);
    return ir_sequence(module, before, texel);
}

// FXC and DXC compute the other functions of a double in 32 bits, or refuse them.
static Inst *refuse_narrowing(Walk *walk, Inst *inst) {
    Op op = inst->op;
    if (op < OP_FLOOR || op > OP_DETERMINANT || type_scalar(inst->first->type) != SCALAR_DOUBLE) return inst;
    bool is_exact = (op >= OP_MIN && op <= OP_SATURATE) || op == OP_FMA || op == OP_TRANSPOSE;
    if (!is_exact)
        report_error(walk->module->context, inst->pos, "HLSL has %s() only for floats, and this needs it for doubles",
                     op_table[op].name);
    return inst;
}

static Inst *avoid_limit(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    const Inst *parent = walk->parent;
    switch (inst->op) {
    case OP_LOOP:
        if (inst->first->first && inst->first->first->op == OP_DECLARE)
            ir_variable(module, inst->first->first)->scratch = NULL;
        return inst;
    case OP_CONSTRUCT: // braces are allowed in a declaration only
        if (type_is_numeric(inst->type) || parent->op == OP_DECLARE || parent->op == OP_CONSTRUCT) return inst;
        return as_local(module, inst, "value");
    case OP_ZERO: // DXC cannot take a part of a cast
        return !type_is_numeric(inst->type) && ir_is_part(parent) ? as_local(module, inst, "value") : inst;
    case OP_INDEX: { // FXC fails on a constant index into the texel of an image
        double component;
        bool is_known = inst->first->op == OP_IMAGE_LOAD && ir_evaluate_scalar(module, inst->first->next, &component);
        return is_known ? ir_part(module, inst->first, (uint32_t)component) : inst;
    }
    case OP_DDX:
    case OP_DDY:
    case OP_FWIDTH: // to DXC a literal may be a double, which has no derivative
        return ir_is_constant(inst->first) ? ir_number(module, inst->type, 0) : inst;
    case OP_STORE: return can_be_assigned(module, inst->first) ? inst : assign_through_copy(module, inst);
    case OP_UPDATE:
        if (!can_be_assigned(module, inst->first)) return assign_through_copy(module, inst);
        return inst->immediate == OP_MATRIX_PRODUCT || hlsl_is_buffer_word(module, inst->first)
                   ? ir_expand_update(walk, inst)
                   : inst;
    case OP_CALL: return inst->features & FEATURE_REFERENCE ? pass_through_copies(module, inst) : inst;

    case OP_SELECT: // HLSL 2021 has no ?: for a matrix of conditions
        return type_is_matrix(inst->first->type) ? ir_by_part(module, inst) : inst;
    case OP_IS_NAN:
    case OP_IS_INF: // to FXC, asuint() of a half is a conversion
        inst->first = OPERANDS(ir_convert(module, inst->first, SCALAR_FLOAT));
        ir_refresh(module, inst);
        return inst;
    default:
        if (parent && parent->op == OP_DECLARE && walk->function &&
            (ir_variable(module, parent)->flags & VARIABLE_GENERATED))
            return inst;
        if (hlsl_is_query(inst)) return as_local(module, inst, "size");
        if (!op_is_atomic_update(inst->op) || (parent->op == OP_BLOCK && inst->op != OP_ATOMIC_EXCHANGE)) return inst;
        return as_local(module, inst, "previous");
    }
}

static bool ends_in_return(const Inst *block) {
    const Inst *last = NULL;
    FOR_OPERANDS (statement, block)
        if (statement->op != OP_COMMENT) last = statement;
    if (!last || last->op != OP_IF) return last && last->op == OP_RETURN;
    const Inst *then = last->first->next;
    return then->next && ends_in_return(then) && ends_in_return(then->next);
}

void hlsl_avoid_compiler_limits(Module *module) {
    ir_rewrite_all(module, FEATURE_TEXTURE, fit_sampling);
    if (module->double_functions) ir_rewrite_all(module, FEATURE_DOUBLE, refuse_narrowing);
    Features features = FEATURE_LOOP | FEATURE_COMPOUND | FEATURE_DYNAMIC_INDEX | FEATURE_ATOMIC | FEATURE_BUFFER |
                        FEATURE_MATRIX | FEATURE_HALF | FEATURE_DOUBLE | FEATURE_DERIVATIVE | FEATURE_TEXTURE;
    ir_rewrite_module(&(Walk){.module = module, .features = features, .enter = choose_loop_hint, .leave = avoid_limit});

    // FXC wants a return even after a loop without end.
    FOR_EACH (item, module->functions) {
        Function *function = *item;
        if (!function->body || function->result == TYPE_VOID || ends_in_return(function->body)) continue;
        InstList statements = list_of_operands(function->body);
        list_append(&statements, ir_return(module, ir_zero(module, function->result)));
        function->body = ir_block(module, statements.first);
    }
}
