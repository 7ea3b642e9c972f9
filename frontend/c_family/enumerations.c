// HLSL's enums. The type is its integer type, and each enumerator a named constant.
#include "frontend/c_family/actions.h"

Enumeration *open_enumeration(Checker *checker, Name *name, TypeId type, bool scoped) {
    if (type != TYPE_INT && type != TYPE_UINT) check_error(checker, "an enum must be of int or uint");
    Enumeration *enumeration = NEW(checker->module->arena, Enumeration);
    enumeration->type = type == TYPE_UINT ? TYPE_UINT : TYPE_INT;
    enumeration->scoped = scoped;
    if (name) {
        check_bind(checker, name, SYMBOL_TYPE, checker->module->pos)->type = enumeration->type;
        enumeration->members = check_bind(checker, name, SYMBOL_NAMESPACE, checker->module->pos)->members;
    }
    return enumeration;
}

void add_enumerator(Checker *checker, Enumeration *enumeration, Declaration *enumerator) {
    checker->module->pos = enumerator->pos;
    if (enumerator->initial)
        check_constant_integer(checker, enumerator->initial, "an enumerator", &enumeration->next_value);
    enumerator->specifier = (Specifier){.qualifiers = QUALIFIER_CONST, .type = enumeration->type};
    enumerator->initial = ir_number(checker->module, enumeration->type, (double)enumeration->next_value++);
    Namespace *outer = checker->at.space;
    Scope *scope = checker->at.scope, outside = {.kind = SCOPE_FILE};
    Variable *constant = NULL;
    if (!enumeration->scoped) constant = check_declare_variable(checker, enumerator, STORAGE_PRIVATE);
    if (!enumeration->members) return;
    checker->at.scope = &outside;
    checker->at.space = enumeration->members;
    if (constant)
        check_bind(checker, enumerator->name, SYMBOL_VARIABLE, enumerator->pos)->variable = constant;
    else
        check_declare_variable(checker, enumerator, STORAGE_PRIVATE);
    checker->at.scope = scope;
    checker->at.space = outer;
}
