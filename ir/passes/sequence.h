// What the two halves of sequence_effects share: sequence.c lowers statements, and sequence_values.c expressions.
#ifndef SHX_IR_PASSES_SEQUENCE_H
#define SHX_IR_PASSES_SEQUENCE_H

#include "ir/passes/lower.h"

// An expression with none of these is left as it is.
enum { FEATURES_TO_SEQUENCE = FEATURES_EFFECT | FEATURE_SEQUENCE | FEATURE_CONDITIONAL };

typedef struct Sequencer {
    Module *module;
    SequenceSupport support;
    // Effects are numbered as they are met, to tell whether one came after a value was read.
    uint32_t now, global_written_at;
    uint32_t *written_at; // for each variable that there was before the pass
    uint32_t variable_count;
} Sequencer;

// Both append to `out` the statements that must come first.
void sequence_statement(Sequencer *sequencer, InstList *out, Inst *statement);
Inst *sequence_value(Sequencer *sequencer, InstList *out, Inst *value);

// Lowers the operands of an instruction that itself stays, and notes what it writes.
void sequence_operands(Sequencer *sequencer, InstList *out, Inst *inst);
// Whether an OP_CHOOSE must become an OP_IF.
bool choice_needs_branches(const Sequencer *sequencer, const Inst *choice);

#endif
