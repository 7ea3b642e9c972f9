#include "ir/passes/edit.h"
#include "ir/passes/resources.h"

enum { STEPS_FOR_A_VARIABLE = 8 };

typedef struct Replacer {
    Walk walk;
    const Variable *builtin;
    const Inst *value;
    EntryPoint *entry_point;
} Replacer;

static bool remove_variable(VariableList *variables, const Variable *variable) {
    uint32_t kept = 0, count = variables->count;
    FOR_EACH (other, *variables)
        if (*other != variable) variables->items[kept++] = *other;
    variables->count = kept;
    return kept != count;
}

static bool add_inputs(void *state, Inst *inst) {
    const Replacer *replacer = state;
    Variable *input = inst->op == OP_LOAD ? ir_variable(replacer->walk.module, inst) : NULL;
    if (!input) return true;
    remove_variable(&replacer->entry_point->inputs, input);
    PUSH(replacer->walk.module->arena, replacer->entry_point->inputs, input);
    return true;
}

static Inst *substitute(Walk *walk, Inst *inst) {
    const Replacer *replacer = (Replacer *)walk;
    if (inst->op != OP_LOAD || inst->immediate != replacer->builtin->id) return inst;
    return replacer->value ? ir_clone(walk->module, replacer->value) : ir_load(walk->module, replacer->builtin);
}

void replace_builtin(Module *module, EntryPoint *entry_point, Variable *builtin, Inst *value) {
    Replacer replacer = {{.module = module, .features = FEATURE_STAGE, .leave = substitute}, builtin, value, NULL};
    spend_steps(module->context, builtin->pos, STEPS_FOR_A_VARIABLE * module->variables.count,
                "too many entry points need a built-in that the target lacks");
    FOR_EACH (other, module->entry_points) {
        remove_variable(&(*other)->outputs, builtin);
        replacer.entry_point = *other;
        if (remove_variable(&(*other)->inputs, builtin) && *other != entry_point)
            ir_visit(value, FEATURE_STAGE, add_inputs, &replacer);
    }
    builtin->storage = STORAGE_PRIVATE;
    builtin->constant = NULL;
    ir_rewrite_module(&replacer.walk);
    if (!value) return;
    drop_declaration(builtin->declaration);
    sweep_declarations(module);
}
