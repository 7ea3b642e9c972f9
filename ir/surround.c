#include "ir/surround.h"

#include "ir/groups.h"
#include "ir/walk.h"

void ir_declare_first(Module *module, InstList declarations) {
    if (!declarations.first) return;
    Inst *first = module->declarations.first;
    Group heading = first && first->op == OP_COMMENT ? ir_group_at(module, first) : (Group){0};
    if (!heading.last || heading.declaration) {
        list_prepend_all(&module->declarations, declarations);
        return;
    }
    declarations.first->form |= FORM_BLANK_LINE;
    declarations.last->next = heading.last->next;
    heading.last->next = declarations.first;
    if (module->declarations.last == heading.last) module->declarations.last = declarations.last;
}

static InstList copy_of(Module *module, InstList statements) {
    return list_of_operands(ir_clone(module, ir_block(module, statements.first)));
}

static void set_body(Module *module, Function *function, InstList first, InstList second) {
    list_append_all(&first, second);
    function->body->first = first.first;
    ir_refresh(module, function->body);
}

void ir_run_at_start(Module *module, Function *function, InstList statements) {
    if (statements.first) set_body(module, function, copy_of(module, statements), list_of_operands(function->body));
}

typedef struct ExitWalk {
    Walk walk;
    InstList statements;
} ExitWalk;

static Inst *precede_return(Walk *walk, Inst *inst) {
    if (inst->op != OP_RETURN) return inst;
    return ir_sequence(walk->module, copy_of(walk->module, ((ExitWalk *)walk)->statements), inst);
}

void ir_run_at_exits(Module *module, Function *function, InstList statements) {
    if (!statements.first) return;
    ExitWalk exits = {{module, FEATURE_RETURN, .leave = precede_return}, statements};
    ir_rewrite_function(&exits.walk, function);
    if (ir_falls_through(module, function->body))
        set_body(module, function, list_of_operands(function->body), copy_of(module, statements));
}

Inst *ir_host_member(Module *module, const Variable *buffer, Name *name, TypeId type, const char *source) {
    Struct *record = type_struct(module, buffer->type);
    uint32_t index = 0;
    while (index < record->members.count && !data_is(record->members.items[index].data, "source", source)) index++;
    if (index == record->members.count) {
        Member *member = ir_add_member(module, record, name, type);
        member->data = data_object(module->arena);
        data_set(member->data, "source", data_string(module->arena, source));
    }
    return ir_member(module, ir_load(module, buffer), index);
}

Variable *ir_host_value(Module *module, const char *type_name, const char *name, TypeId type, const char *source) {
    InstList declarations = {0};
    Variable *buffer =
        ir_new_uniform_buffer(module, &declarations, type_name, arena_format(module->arena, "%s_block", name));
    buffer->resource->anonymous = buffer->resource->loose = true;
    ir_host_member(module, buffer, intern(module->context, name), type, source);
    ir_declare_first(module, declarations);
    return buffer;
}
