// Makes instructions. An operand becomes part of the result and must not be used again: see ir_hold and ir_clone.
#ifndef SHX_IR_BUILD_H
#define SHX_IR_BUILD_H

#include "ir/module.h"

static inline void list_append(InstList *list, Inst *inst) {
    inst->next = NULL;
    if (list->last)
        list->last->next = inst;
    else
        list->first = inst;
    list->last = inst;
}

static inline void list_prepend(InstList *list, Inst *inst) {
    inst->next = list->first;
    list->first = inst;
    if (!list->last) list->last = inst;
}

static inline bool list_declares(InstList list) {
    for (const Inst *inst = list.first; inst; inst = inst->next)
        if (inst->op == OP_DECLARE) return true;
    return false;
}

// Moves all of `more` to the end, or to the start, of `list`.
void list_append_all(InstList *list, InstList more);
void list_prepend_all(InstList *list, InstList more);
InstList list_of_operands(const Inst *inst);

// Links instructions into a chain of operands, passing over NULLs. C leaves the order of the arguments open.
Inst *ir_chain(Inst *const *operands, size_t count);
#define OPERANDS(...) ir_chain((Inst *const[]){__VA_ARGS__}, sizeof((Inst *const[]){__VA_ARGS__}) / sizeof(Inst *))

// Any instruction, from a chain of operands.
Inst *ir_make(Module *module, Op op, TypeId type, uint32_t immediate, Inst *operands);
// An op whose type follows from its operands: those with a signature, and the matrix, texture and conditional ops.
Inst *ir_apply(Module *module, Op op, Inst *operands);
#define IR(module, op, ...) ir_apply(module, op, OPERANDS(__VA_ARGS__))
// An operator from OP_ADD to OP_OR_ELSE.
Inst *ir_binary(Module *module, Op op, TypeId type, Inst *left, Inst *right);
// Works out features and depth again, after the op, the type, the immediate or the operands were changed in place.
void ir_refresh(Module *module, Inst *inst);

// A literal, or a vector or matrix filled with it.
Inst *ir_number(Module *module, TypeId type, double value);
static inline Inst *ir_float(Module *module, double value) { return ir_number(module, TYPE_FLOAT, value); }
static inline Inst *ir_int(Module *module, int32_t value) { return ir_number(module, TYPE_INT, value); }
static inline Inst *ir_uint(Module *module, uint32_t value) { return ir_number(module, TYPE_UINT, value); }
static inline Inst *ir_bool(Module *module, bool value) { return ir_number(module, TYPE_BOOL, value); }
static inline Inst *ir_zero(Module *module, TypeId type) { return ir_make(module, OP_ZERO, type, 0, NULL); }
uint32_t ir_add_literal(Module *module, double value, Name *spelling);
Inst *ir_literal_at(Module *module, TypeId type, uint32_t index);

Inst *ir_load(Module *module, const Variable *variable);
Inst *ir_member(Module *module, Inst *record, uint32_t index);
Inst *ir_index(Module *module, Inst *whole, Inst *index);
// Joins a swizzle of a swizzle, and splats a scalar.
Inst *ir_swizzle(Module *module, Inst *vector, uint32_t swizzle, unsigned count);
// `count` components from `first` on; the vector itself if that is all of it.
Inst *ir_components(Module *module, Inst *vector, unsigned first, unsigned count);
// A member, an element, a column or a component.
Inst *ir_part(Module *module, Inst *whole, uint32_t index);

static inline Inst *ir_construct(Module *module, TypeId type, Inst *operands) {
    return ir_make(module, OP_CONSTRUCT, type, 0, operands);
}
// These three give the value itself if it has that type already. A converted literal stays a literal.
Inst *ir_convert(Module *module, Inst *value, Scalar scalar);
Inst *ir_bitcast(Module *module, Inst *value, Scalar scalar);
Inst *ir_splat(Module *module, Inst *value, TypeId type);

Inst *ir_call(Module *module, const Function *function, Inst *arguments);
Inst *ir_store(Module *module, Inst *place, Inst *value);
Inst *ir_update(Module *module, Op op, Inst *place, Inst *value);
Inst *ir_declare(Module *module, Variable *variable, Inst *initial); // `initial` may be NULL
Inst *ir_block(Module *module, Inst *statements);
// A branch that is no OP_BLOCK is put in one; `otherwise` may be NULL.
Inst *ir_if(Module *module, Inst *condition, Inst *then, Inst *otherwise);
// Every part may be NULL, or one statement, or an OP_BLOCK.
Inst *ir_loop(Module *module, unsigned form, Inst *initialiser, Inst *condition, Inst *step, Inst *body);
static inline Inst *ir_jump(Module *module, Op op) { return ir_make(module, op, TYPE_VOID, 0, NULL); }
Inst *ir_return(Module *module, Inst *value); // `value` may be NULL
Inst *ir_comment(Module *module, const char *text, uint32_t length);
Inst *ir_declare_function(Module *module, const Function *function);
Inst *ir_declare_struct(Module *module, TypeId type);

// To use a value more than once, or out of order:
//     InstList before = {0};
//     x = ir_hold(module, &before, x, "x");
//     return ir_sequence(module, before, IR(module, OP_MULTIPLY, ir_clone(module, x), x));

// A new local with a generated name, declared at the end of `before`. `initial` may be NULL.
Variable *ir_temporary(Module *module, InstList *before, const char *name, TypeId type, Inst *initial);
// Evaluates the value at the end of `before`, whatever it is, and gives a load of the result.
Inst *ir_pin(Module *module, InstList *before, Inst *value, const char *name);
// Likewise, but a constant, a handle or a plain part of a variable is left as it is, to be read again at each use.
Inst *ir_hold(Module *module, InstList *before, Inst *value, const char *name);
// Pins the indices of a place that are not plain, and a call that it starts from, so that the place can be cloned.
Inst *ir_hold_place(Module *module, InstList *before, Inst *place);
// The same two, but with `effects_follow` they pin all that an effect could change before it is used.
Inst *ir_hold_over(Module *module, InstList *before, Inst *value, const char *name, bool effects_follow);
Inst *ir_hold_place_over(Module *module, InstList *before, Inst *place, bool effects_follow);
// Holds the place of an assignment, whose value is evaluated afterwards and may change an index.
Inst *ir_hold_assigned(Module *module, InstList *before, Inst *place, const Inst *value);
// `value` itself if `before` is empty.
Inst *ir_sequence(Module *module, InstList before, Inst *value);
// Statements that stand in the place of one, with no scope of their own.
static inline Inst *ir_statements(Module *module, InstList list) {
    return ir_make(module, OP_SEQUENCE, TYPE_VOID, 0, list.first);
}
// A copy of a tree. Variables that the tree declares are copied too.
Inst *ir_clone(Module *module, const Inst *inst);
// A copy with parameters and locals of its own, not yet declared.
Function *ir_clone_function(Module *module, const Function *function);

// What a chain of parts starts from, and the variable if that is an OP_LOAD (else NULL).
Inst *ir_root(const Inst *place);
Variable *ir_root_variable(const Module *module, const Inst *place);
// The kind of the buffer object that a place lies in, if there is one.
BufferKind ir_buffer_around(const Module *module, const Inst *place);

#endif
