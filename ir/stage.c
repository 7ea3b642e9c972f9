#include "ir/stage.h"

#include "ir/walk.h"

typedef struct Exits {
    Walk walk;
    const Inst *block;
} Exits;

static InstList copy_statements(const Exits *exits) {
    return list_of_operands(ir_clone(exits->walk.module, exits->block));
}

static Inst *add_before_return(Walk *walk, Inst *inst) {
    return inst->op == OP_RETURN ? ir_sequence(walk->module, copy_statements((Exits *)walk), inst) : inst;
}

void ir_append_to_exits(Module *module, Function *function, InstList statements) {
    if (!statements.first) return;
    Exits exits = {{.module = module, .features = FEATURE_RETURN, .leave = add_before_return},
                   ir_block(module, statements.first)};
    ir_rewrite_function(&exits.walk, function);
    if (!ir_falls_through(module, function->body)) return;
    InstList body = list_of_operands(function->body);
    list_append_all(&body, statements);
    function->body->first = body.first;
    ir_refresh(module, function->body);
}

Variable *ir_host_value(Module *module, const char *type_name, const char *name, TypeId type, const char *source) {
    InstList declarations = {0};
    Variable *buffer =
        ir_new_uniform_buffer(module, &declarations, type_name, arena_format(module->arena, "%s_block", name));
    buffer->resource->anonymous = buffer->resource->loose = true;
    Member *member = ir_add_member(module, type_struct(module, buffer->type), intern(module->context, name), type);
    member->data = data_object(module->arena);
    data_set(member->data, "source", data_string(module->arena, source));
    list_prepend_all(&module->declarations, declarations);
    return buffer;
}
