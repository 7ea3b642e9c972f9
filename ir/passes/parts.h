// Rewrites that several passes share.
#ifndef SHX_IR_PASSES_PARTS_H
#define SHX_IR_PASSES_PARTS_H

#include "ir/walk.h"

enum { MOST_HELD_OPERANDS = 4 };

// Evaluates an instruction's operands, in order, at the end of `before`, and gives values that may be cloned.
unsigned ir_hold_operands(Module *module, InstList *before, Inst *inst, Inst *held[MOST_HELD_OPERANDS]);
// A part of a copy of a held value. A scalar is its own part.
Inst *ir_part_of_held(Module *module, const Inst *held, uint32_t index);
// An OP_CONSTRUCT, or the one component of a scalar.
Inst *ir_vector_of(Module *module, TypeId type, InstList components);
// The transpose of a held matrix, element by element.
Inst *ir_transposed(Module *module, const Inst *held);
// The op on each component of a vector or each column of a matrix.
Inst *ir_by_part(Module *module, Inst *inst);
// The value of a constant expression, or NULL.
Inst *ir_fold(Module *module, const Inst *inst);
// The first value of a local that is never written, or NULL.
const Inst *value_named_by(const Module *module, const Inst *load);
// An OP_INDEX that is known to be `index`, with the nearest one in range: compilers refuse others even in dead code.
Inst *ir_keep_in_range(Module *module, Inst *inst, double index);
// A name for a copy of a swizzle: `p_xz`.
const char *ir_swizzle_name(Module *module, const Inst *swizzle);
// Whether a held index has this value.
static inline Inst *ir_index_is(Module *module, const Inst *index, uint32_t number) {
    return IR(module, OP_EQUAL, ir_clone(module, index), ir_number(module, index->type, number));
}
// A comparison that has an opposite is changed into it, in place.
Inst *ir_not(Module *module, Inst *condition);

// `for (int i = 0; i < count; i++) body`, where `counter` is from ir_new_counter.
Variable *ir_new_counter(Module *module);
Inst *ir_count_up(Module *module, const Variable *counter, uint32_t count, InstList body);
// Runs `before`, the call or store, and `after`, which copies its out arguments back. Gives its value, if that is
// wanted.
Inst *ir_with_copies_back(Module *module, InstList before, Inst *call, InstList after, bool value_is_wanted);

// The op of `a + b`, and of `a += b` too.
static inline Op ir_operator(const Inst *inst) { return inst->op == OP_UPDATE ? inst->immediate : inst->op; }
// An OP_UPDATE as an OP_STORE. `walk` then rewrites the new operator.
Inst *ir_expand_update(Walk *walk, Inst *update);
// Whether the walk's instruction is a statement, whose value nothing takes.
static inline bool walk_drops_value(const Walk *walk) { return walk->parent && walk->parent->op == OP_BLOCK; }
// The same, or an operand of a sequence other than its last.
static inline bool walk_drops_operand(const Walk *walk, const Inst *inst) {
    return walk_drops_value(walk) || (walk->parent && walk->parent->op == OP_SEQUENCE && inst->next);
}

// A hook for the walk after vectors have been given more components: their loads still have the old types.
Inst *ir_narrow_load(Walk *walk, Inst *inst);

// Changes each numeric type, in variables, members, results and instructions with one of `features`. A conversion that
// no longer changes the type is dropped.
typedef TypeId TypeMap(Module *module, TypeId type, const void *state);
void ir_map_types(Module *module, Features features, TypeMap *map, const void *state);
// Rewrites the defaults of uniforms, which ir_rewrite_module leaves out.
void ir_rewrite_defaults(Walk *walk);

#endif
