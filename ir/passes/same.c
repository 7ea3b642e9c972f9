#include "ir/passes/lower.h"
#include "ir/passes/parts.h"

enum { MOST_UNROLLED_SCALARS = 64 };

static Inst *compare(Module *module, InstList *before, Inst *left, Inst *right);

static Inst *compare_in_loop(Module *module, InstList *before, Inst *left, Inst *right) {
    InstList body = {0};
    Variable *same = ir_temporary(module, before, "same", TYPE_BOOL, ir_bool(module, true));
    Variable *index = ir_new_counter(module);
    uint32_t length = type_length(module, left->type);
    left = ir_index(module, left, ir_load(module, index));
    Inst *equal = compare(module, &body, left, ir_index(module, right, ir_load(module, index)));
    list_append(&body, ir_store(module, ir_load(module, same), IR(module, OP_AND_THEN, ir_load(module, same), equal)));
    list_append(before, ir_count_up(module, index, length, body));
    return ir_load(module, same);
}

static Inst *compare(Module *module, InstList *before, Inst *left, Inst *right) {
    TypeId type = left->type;
    if (type_is_scalar(type)) return IR(module, OP_EQUAL, left, right);
    if (type_is_vector(type)) return IR(module, OP_ALL, IR(module, OP_EQUAL, left, right));
    if (type_kind(module, type) == KIND_ARRAY && type_scalar_count(module, type) > MOST_UNROLLED_SCALARS)
        return compare_in_loop(module, before, left, right);
    Inst *all = NULL;
    for (uint32_t i = 0; i < type_length(module, type); i++) {
        Inst *part = ir_part_of_held(module, left, i);
        Inst *equal = compare(module, before, part, ir_part_of_held(module, right, i));
        if (all && i % MOST_UNROLLED_SCALARS == 0) all = ir_pin(module, before, all, "same");
        all = all ? IR(module, OP_AND_THEN, all, equal) : equal;
    }
    return all ? all : ir_bool(module, true);
}

static Inst *lower(Walk *walk, Inst *inst) {
    if (inst->op != OP_SAME) return inst;
    InstList before = {0};
    Inst *held[MOST_HELD_OPERANDS];
    ir_hold_operands(walk->module, &before, inst, held);
    Inst *result = compare(walk->module, &before, held[0], held[1]);
    return ir_sequence(walk->module, before, result);
}

void lower_same(Module *module) { ir_rewrite_all(module, FEATURE_UNCOMMON, lower); }
