// Values that nothing takes. Few targets can name a resource and then not use it, so only the effects of that are kept.
#include "frontend/c_family/actions.h"
#include "ir/passes/edit.h"

bool is_block_type(const Module *module, TypeId type) {
    const Struct *record = type_struct(module, type_innermost(module, type));
    return record && record->block;
}

bool only_names_resource(const Module *module, const Inst *value) {
    TypeId type = value->type;
    return type >= TYPE_FIRST_COMPOUND && value->op != OP_CALL && value->op != OP_STORE && value->op != OP_CHOOSE &&
           (type_holds_handle(module, type) || type_holds_buffer(module, type) || is_block_type(module, type));
}

InstList effects_of(Module *module, Inst *value) {
    InstList effects = {0};
    if (!ir_has_effect(value)) return effects;
    if (!only_names_resource(module, value)) return list_of(value);
    Inst *rest = value->first;
    while (value->op == OP_SEQUENCE && rest->next) list_append(&effects, take_operand(&rest));
    while (rest) list_append_all(&effects, effects_of(module, take_operand(&rest)));
    return effects;
}
