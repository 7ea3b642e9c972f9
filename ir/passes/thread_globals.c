#include "ir/passes/edit.h"
#include "ir/passes/resources.h"

#include <stdlib.h>

// A function's scratch is the list of the globals that it is passed. While it is rewritten, the scratch of each of
// those is what stands for it there.
static bool is_threaded(const Variable *variable) {
    if (variable->storage == STORAGE_PRIVATE) return variable->flags & VARIABLE_WRITTEN;
    return variable->storage > STORAGE_OVERRIDE;
}

static Inst *load_passed(Walk *walk, Variable *global) {
    Module *module = walk->module;
    if (!global->scratch) {
        Variable *passed = global->scratch = ir_new_variable(module, global->name, global->type, STORAGE_PARAMETER);
        *passed = (Variable){global->name,
                             global->declaration,
                             .resource = global->resource,
                             .id = passed->id,
                             .pos = global->pos,
                             .type = global->type,
                             .flags = VARIABLE_IN | (global->flags & VARIABLE_WRITTEN),
                             .storage = global->storage};
        PUSH(module->arena, *(VariableList *)walk->function->scratch, global);
    }
    return ir_load(module, global->scratch);
}

static Inst *pass_down(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op == OP_LOAD)
        return is_threaded(ir_variable(module, inst)) ? load_passed(walk, ir_variable(module, inst)) : inst;
    const VariableList *needed = inst->op == OP_CALL ? ir_function(module, inst)->scratch : NULL;
    if (!needed || !needed->count) return inst;
    InstList arguments = list_of_operands(inst);
    FOR_EACH (global, *needed) list_append(&arguments, load_passed(walk, *global));
    return replace_operands(module, inst, arguments);
}

static int compare_ids(const void *left, const void *right) {
    uint32_t a = (*(Variable *const *)left)->id, b = (*(Variable *const *)right)->id;
    return (a > b) - (a < b);
}

static bool is_owned_by_entry_point(const Variable *variable) {
    return variable->storage == STORAGE_PRIVATE || variable->storage == STORAGE_WORKGROUP;
}

static Inst *declare_local(Module *module, Variable *local) {
    const Inst *initial = local->declaration->first;
    if (local->storage == STORAGE_WORKGROUP) return ir_declare(module, local, NULL);
    local->storage = STORAGE_LOCAL;
    return ir_declare(module, local, initial ? ir_clone(module, initial) : ir_zero(module, local->type));
}

static void thread_function(Module *module, Function *function) {
    VariableList *globals = function->scratch = NEW(module->arena, VariableList);
    ir_rewrite_function(&(Walk){.module = module, .features = FEATURE_GLOBAL | FEATURE_CALL, .leave = pass_down},
                        function);
    if (globals->count) qsort(globals->items, globals->count, sizeof(Variable *), compare_ids);
    InstList body = {0};
    FOR_EACH (global, *globals) {
        Variable *passed = (*global)->scratch;
        (*global)->scratch = NULL;
        if (function->entry_point && is_owned_by_entry_point(passed))
            list_append(&body, declare_local(module, passed));
        else
            PUSH(module->arena, function->parameters, passed);
    }
    if (!body.first) return;
    list_append_all(&body, list_of_operands(function->body));
    replace_operands(module, function->body, body);
}

void thread_globals(Module *module) {
    FOR_DECLARATIONS (declaration, module)
        if (declaration->op == OP_FUNCTION) thread_function(module, ir_function(module, declaration));
    FOR_DECLARATIONS (declaration, module) {
        if (declaration->op == OP_FUNCTION) ir_function(module, declaration)->scratch = NULL;
        const Variable *variable = declaration->op == OP_DECLARE ? ir_variable(module, declaration) : NULL;
        if (variable && is_threaded(variable) && is_owned_by_entry_point(variable)) drop_declaration(declaration);
    }
    sweep_declarations(module);
}
