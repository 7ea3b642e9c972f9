#include "ir/groups.h"
#include "ir/passes/lower.h"

static bool is_users(const Module *module, const Inst *declaration) {
    if (declaration->op == OP_DECLARE)
        return !(ir_variable(module, declaration)->flags & (VARIABLE_GENERATED | VARIABLE_STAND_IN));
    if (declaration->op == OP_FUNCTION) {
        const Function *function = ir_function(module, declaration);
        return !function->generated && !function->stand_in;
    }
    const Struct *record = type_struct(module, declaration->type);
    return !record->generated && !record->stand_in;
}

// Marks what the user wrote and all that it needs, by way of an entry point that names it all.
static void mark_users_code(Module *module) {
    InstList uses = {0};
    for (const Inst *inst = module->declarations.first; inst; inst = inst->next) {
        if (inst->op == OP_COMMENT || !is_users(module, inst)) continue;
        Op op = inst->op == OP_FUNCTION ? OP_CALL : inst->op == OP_DECLARE ? OP_LOAD : OP_ZERO;
        Inst *use = NEW(module->arena, Inst);
        *use = (Inst){.op = op, .type = inst->type, .immediate = inst->immediate, .features = FEATURES_EVERYTHING};
        list_append(&uses, use);
    }
    Function everything = {.body = &(Inst){.op = OP_BLOCK, .first = uses.first}};
    EntryPoint entry_point = {.function = &everything};
    PUSH(module->arena, module->entry_points, &entry_point);
    ir_mark_used(module, NULL);
    module->entry_points.count--;
}

void remove_unused(Module *module) {
    if (module->context->options.keep_unused || !module->entry_points.count)
        mark_users_code(module);
    else
        ir_mark_used(module, NULL);
    InstList kept = {0};
    uint8_t blank_line = 0;
    for (Inst *next = module->declarations.first; next;) {
        Group group = ir_group_at(module, next);
        next = group.last->next;
        blank_line |= group.first->form & FORM_BLANK_LINE;
        if (group.declaration && !ir_declaration_is_used(module, group.declaration)) continue;
        group.first->form |= blank_line;
        blank_line = 0;
        group.last->next = NULL;
        list_append_all(&kept, (InstList){group.first, group.last});
    }
    module->declarations = kept;
}
