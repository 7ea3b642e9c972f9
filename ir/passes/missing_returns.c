#include "ir/passes/lower.h"

// Compilers differ in what they can tell of loops and switches, so only branches count. naga reads only the last
// statement, even if nothing reaches it.
static bool plainly_returns(const Inst *statement) {
    if (!(statement->features & FEATURE_RETURN)) return false;
    if (statement->op == OP_IF) {
        const Inst *then = statement->first->next;
        return then->next && plainly_returns(then) && plainly_returns(then->next);
    }
    if (statement->op != OP_BLOCK) return statement->op == OP_RETURN;
    const Inst *last = NULL;
    FOR_OPERANDS (inner, statement)
        if (inner->op != OP_COMMENT) last = inner;
    return last && plainly_returns(last);
}

void add_missing_returns(Module *module) {
    FOR_DECLARATIONS (inst, module) {
        const Function *function = inst->op == OP_FUNCTION ? ir_function(module, inst) : NULL;
        if (!function || function->result == TYPE_VOID || plainly_returns(function->body)) continue;
        module->pos = function->pos;
        InstList statements = list_of_operands(function->body);
        list_append(&statements, ir_return(module, ir_zero(module, function->result)));
        function->body->first = statements.first;
        ir_refresh(module, function->body);
    }
}
