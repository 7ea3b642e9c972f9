#include "ir/groups.h"
#include "ir/passes/lower.h"
#include "ir/usage.h"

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
    FOR_DECLARATIONS (inst, module) {
        if (inst->op == OP_COMMENT || !is_users(module, inst)) continue;
        Op op = inst->op == OP_FUNCTION ? OP_CALL : inst->op == OP_DECLARE ? OP_LOAD : OP_ZERO;
        Inst *use = NEW(module->arena, Inst);
        *use = (Inst){.op = op, .type = inst->type, .immediate = inst->immediate, .features = FEATURES_EVERYTHING};
        list_append(&uses, use);
    }
    Function everything = {.body = &(Inst){.op = OP_BLOCK, .first = uses.first}};
    EntryPoint entry_point = {.function = &everything};
    PUSH(module->arena, module->entry_points, &entry_point);
    ir_mark_used(module);
    module->entry_points.count--;
}

typedef VECTOR(const SourceFile *) Headers;

// A header's first comment may be its licence. The others that stand alone are about macros and code that are gone.
static bool is_stray_in_header(const Module *module, Headers *seen, const Inst *comment) {
    const SourceMap *sources = &module->context->sources;
    const SourceFile *file = source_file_at(sources, source_outside_macros(sources, comment->pos));
    if (!file || !file->included_at || module->context->options.keep_unused) return false;
    FOR_EACH (header, *seen)
        if (*header == file) return true;
    PUSH(module->arena, *seen, file);
    return false;
}

void remove_unused(Module *module) {
    if (module->context->options.keep_unused || !module->entry_points.count)
        mark_users_code(module);
    else
        ir_mark_used(module);
    InstList kept = {0};
    Headers seen = {0};
    uint8_t blank_line = 0;
    for (Inst *next = module->declarations.first; next;) {
        Group group = ir_group_at(module, next);
        next = group.last->next;
        blank_line |= group.first->form & FORM_BLANK_LINE;
        if (group.declaration ? !ir_declaration_is_used(module, group.declaration)
                              : is_stray_in_header(module, &seen, group.first))
            continue;
        group.first->form |= blank_line;
        blank_line = 0;
        group.last->next = NULL;
        list_append_all(&kept, (InstList){group.first, group.last});
    }
    module->declarations = kept;
}
