// The stores that reach each load of a function's locals and parameters. A vector's components are followed apart; any
// other variable is one piece, number 0.
#ifndef SHX_IR_REACHING_H
#define SHX_IR_REACHING_H

#include "ir/walk.h"

typedef enum DefinitionKind {
    DEFINITION_ARGUMENT, // what an in or inout parameter starts with
    DEFINITION_UNSET,    // a declaration with no value, or an out parameter
    DEFINITION_STORE,
    DEFINITION_MERGE, // either input: where paths meet, or where a store changed only a part of the piece
} DefinitionKind;

// One value of one piece.
typedef struct Definition {
    struct Definition *inputs[2]; // of a merge; both are set
    struct Reference *reference;  // that made it; NULL for a merge
    uint32_t id;                  // its place in Reaching.definitions
    uint8_t kind;                 // DefinitionKind
    bool live;                    // something reads it, maybe through merges
    bool maybe_unset;             // DEFINITION_UNSET is among the values that it stands for
} Definition;

// A place where code names a variable.
typedef struct Reference {
    Variable *variable;
    Inst *name;   // an OP_LOAD or OP_DECLARE; NULL where a parameter is passed in, or out at a return
    Inst *writer; // the OP_DECLARE, OP_STORE, OP_UPDATE or OP_CALL, if it writes
    Definition *reads[4], *writes[4]; // by piece of the variable; NULL for those that it leaves alone
} Reference;

typedef struct Reaching {
    VECTOR(Reference *) references; // in the order of evaluation
    VECTOR(Definition *) definitions;
    Reference **slots;
    uint32_t mask;
} Reaching;

// Takes time in step with the function's size times its nesting. It borrows the `scratch` of the function's variables.
Reaching *ir_find_reaching_stores(Module *module, const Function *function);
// The record of an OP_LOAD or OP_DECLARE; NULL if its variable is a global.
Reference *reaching_reference(const Reaching *reaching, const Inst *name);

#endif
