#include "ir/walk.h"

typedef struct Search {
    const Module *module;
    InstTest *test;
    bool found;
} Search;

static bool look_at(void *state, Inst *inst) {
    Search *search = state;
    search->found |= search->test(search->module, inst);
    return !search->found;
}

bool ir_any_instruction(const Module *module, Features features, InstTest *test) {
    Search search = {module, test, false};
    for (const Inst *inst = module->declarations.first; inst && module->features & features; inst = inst->next)
        if (inst->op == OP_FUNCTION) ir_visit(ir_function(module, inst)->body, features, look_at, &search);
    return search.found;
}
