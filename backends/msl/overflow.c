// Signed arithmetic that is meant to wrap around. Casts on every sum would bury ordinary code, which does not overflow.
#include "backends/msl/msl.h"
#include "ir/constant.h"
#include "ir/passes/parts.h"

static bool is_signed_at_run_time(const Inst *inst) {
    return type_is_integer(inst->type) && type_scalar(inst->type) == SCALAR_INT && !ir_is_constant(inst);
}

static bool is_large_constant(const Module *module, const Inst *value) {
    enum { LARGEST_ORDINARY = 4096 };
    return ir_count_in_range(module, value, -LARGEST_ORDINARY, LARGEST_ORDINARY).outside;
}

typedef struct Search {
    const Module *module;
    bool found;
} Search;

// A hash multiplies by a large constant, or takes the exclusive or with a shifted value.
static bool find_hash(void *state, Inst *inst) {
    Search *search = state;
    Op op = ir_operator(inst);
    if ((op == OP_MULTIPLY || op == OP_BIT_XOR) && is_signed_at_run_time(inst))
        FOR_OPERANDS (operand, inst)
            search->found |= op == OP_MULTIPLY ? is_large_constant(search->module, operand)
                                               : operand->op == OP_SHIFT_LEFT || operand->op == OP_SHIFT_RIGHT;
    return !search->found;
}

static Inst *as_unsigned(Module *module, Inst *value) {
    if (value->op == OP_CONVERT && type_scalar(value->first->type) == SCALAR_UINT) return value->first;
    return ir_convert(module, value, SCALAR_UINT);
}

static Inst *wrap(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    Op op = ir_operator(inst);
    if (op < OP_ADD || op > OP_MULTIPLY || !is_signed_at_run_time(inst)) return inst;
    if (inst->op == OP_UPDATE) return inst->form & FORM_INCREMENT ? inst : ir_expand_update(walk, inst);
    Inst *right = inst->first->next, *left = as_unsigned(module, inst->first);
    Inst *result = ir_binary(module, op, type_with_scalar(inst->type, SCALAR_UINT), left, as_unsigned(module, right));
    return ir_convert(module, result, SCALAR_INT);
}

void msl_wrap_hashes(Module *module) {
    FOR_DECLARATIONS (declaration, module) {
        if (declaration->op != OP_FUNCTION) continue;
        Function *function = ir_function(module, declaration);
        Search search = {.module = module};
        ir_visit(function->body, FEATURE_UNCOMMON, find_hash, &search);
        if (search.found)
            ir_rewrite_function(&(Walk){.module = module, .features = FEATURE_RUNTIME, .leave = wrap}, function);
    }
}
