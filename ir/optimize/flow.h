// Which values flow into which, whatever the order of the statements. A node is a variable, the result of a function,
// or a region of code that runs under some condition.
#ifndef SHX_IR_OPTIMIZE_FLOW_H
#define SHX_IR_OPTIMIZE_FLOW_H

#include "ir/module.h"

// How a value's last bits matter.
enum {
    CARE_THRESHOLD = 1, // it is compared, perhaps with a number that it equals
    CARE_EXACT = 2,     // it is precise, or reaches an op that jumps, as fract() does in a hash
};

// Where the value of an expression goes.
typedef struct Use {
    uint32_t node; // 0 for nowhere
    uint8_t care;  // on the way there
} Use;

// An op that needs its neighbours to run with it.
typedef struct Derivative {
    const Inst *inst;
    uint32_t region;
} Derivative;

typedef struct FlowEdge {
    uint32_t from, to;
} FlowEdge;

typedef struct Flow {
    Module *module;
    uint32_t variable_count, node_count;
    VECTOR(FlowEdge) edges;
    uint8_t *marks; // for each node
    VECTOR(Derivative) derivatives;
} Flow;

// Marks each node with the care that it needs.
Flow *find_sensitive_values(Module *module);
// Marks each node that may differ between invocations, or with `source`, that depends on that variable.
Flow *find_varying_values(Module *module, const Variable *source);
bool flow_reaches(const Flow *flow, const Inst *value);

// `index` is the operand's place, from 0.
Use use_of_operand(const Flow *flow, const Function *function, const Inst *parent, unsigned index, Use outer);
static inline uint8_t care_of(const Flow *flow, Use use) { return use.care | flow->marks[use.node]; }

#endif
