// Walks and rewrites trees, going down only where the wanted features are.
#ifndef SHX_IR_WALK_H
#define SHX_IR_WALK_H

#include "ir/build.h"

typedef struct Walk Walk;

// Gives the instruction's replacement, or the instruction itself (after ir_refresh, if it was changed in place). It may
// give an OP_SEQUENCE anywhere but in a place. For a statement it may give NULL, and an OP_SEQUENCE is spliced in.
// Building with `inst` as an operand overwrites inst->next, which is safe: the walk has saved it.
typedef Inst *Rewriter(Walk *walk, Inst *inst);

// A pass with state of its own puts this first in its struct.
struct Walk {
    Module *module;
    Features features; // an instruction is seen if it, or anything below it, has one of these
    Rewriter *leave;   // called after the operands, with module->pos set to the instruction's; may be NULL
    // Called before the operands; may be NULL. A result other than NULL replaces the instruction, and ends the walk
    // of it: `leave` is not called, and the operands are the callee's to walk with ir_rewrite.
    Rewriter *enter;
    Function *function; // set by the walk; NULL in a global's initialiser
    Inst *parent;       // likewise: whose operand the instruction is
};

Inst *ir_rewrite(Walk *walk, Inst *inst);
void ir_rewrite_function(Walk *walk, Function *function);
// Every declared function, callees first, and every global's OP_DECLARE. Declarations may be added on the way.
void ir_rewrite_module(Walk *walk);
// The whole of a simple pass.
void ir_rewrite_all(Module *module, Features features, Rewriter *leave);

// Reads without changing, parents first. The operands are seen if the visitor returns true.
typedef bool Visitor(void *state, Inst *inst);
void ir_visit(Inst *inst, Features features, Visitor *visitor, void *state);
// The same for the body of every declared function.
void ir_visit_functions(const Module *module, Features features, Visitor *visitor, void *state);
// Whether the test holds for an instruction, with one of `features`, in some declared function.
typedef bool InstTest(const Module *module, const Inst *inst);
bool ir_any_instruction(const Module *module, Features features, InstTest *test);

// Works out the features of a tree, or of every tree, again: after a variable's storage or type, or what a callee
// does, has changed. Loads take their variable's type.
void ir_refresh_tree(Module *module, Inst *inst);
void ir_refresh_module(Module *module);

// Whether `operand` of `parent` is a place that is written: by a store, an atomic, or as an out argument.
bool ir_writes_operand(const Module *module, const Inst *parent, const Inst *operand);
// Whether a statement holds a `jump` (OP_BREAK or OP_CONTINUE) that leaves it.
bool ir_escapes(const Inst *statement, Op jump);
// Whether control can reach the end of a statement.
bool ir_falls_through(const Module *module, const Inst *statement);

#endif
