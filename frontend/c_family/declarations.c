// Variables and typedefs.
#include "frontend/c_family/actions.h"

#include "ir/constant.h"

#include <stddef.h>

Declaration *new_declaration(Checker *checker, Name *name) {
    Declaration *declaration = checker->internals->spare_declaration;
    checker->internals->spare_declaration = NULL;
    if (!declaration) declaration = arena_take(checker->module->arena, sizeof *declaration);
    memset(declaration, 0, offsetof(Declaration, dimensions));
    declaration->name = name;
    declaration->pos = checker->module->pos;
    return declaration;
}

Declaration *reverse_declarations(Declaration *last) {
    Declaration *first = NULL;
    for (Declaration *next; last; first = last, last = next) {
        next = last->next;
        last->next = first;
    }
    return first;
}

Attribute *new_attribute(Checker *checker, Token name, Inst *arguments) {
    Attribute *attribute = NEW(checker->module->arena, Attribute);
    *attribute = (Attribute){.name = name.name, .arguments = arguments, .pos = name.pos};
    return attribute;
}

const Attribute *find_attribute(const Attribute *attributes, const char *name) {
    while (attributes && !equal_ignoring_case(attributes->name->text, name)) attributes = attributes->next;
    return attributes;
}

void add_placement(Checker *checker, Declaration *declaration, Token name, Tokens arguments) {
    Placement *placement = NEW(checker->module->arena, Placement);
    *placement = (Placement){name.name, arguments, name.pos, declaration->placements};
    declaration->placements = placement;
}

Specifier join_qualifiers(Specifier first, Specifier second) {
    Attribute **end = &second.attributes;
    while (*end) end = &(*end)->next;
    *end = first.attributes;
    second.qualifiers |= first.qualifiers;
    return second;
}

Declaration *settle_declaration(Checker *checker, Specifier specifier, Declaration *declaration) {
    checker->module->pos = declaration->pos;
    for (uint32_t i = declaration->dimension_count; i--;)
        specifier.type = checked_array(checker, specifier.type, declaration->dimensions[i]);
    declaration->specifier = specifier;
    if (checker->dialect->language == LANGUAGE_GLSL &&
        (declaration->semantic || declaration->placements || declaration->annotations || declaration->block.count))
        check_error(checker, "GLSL has no semantics, registers, annotations or state blocks");
    if (checker->dialect->on_declarator) checker->dialect->on_declarator(checker, declaration);
    if (declaration->initial)
        declaration->initial = check_initialiser(checker, &declaration->specifier.type, declaration->initial);
    return declaration;
}

uint16_t declared_flags(const Checker *checker, const Declaration *declaration) {
    uint32_t qualifiers = declaration->specifier.qualifiers;
    return (qualifiers & QUALIFIER_CONST ? VARIABLE_READ_ONLY : 0) |
           (qualifiers & QUALIFIER_PRECISE ? VARIABLE_PRECISE : 0) |
           (qualifiers & QUALIFIER_LOW_PRECISION ? VARIABLE_LOW_PRECISION : 0) |
           (qualifiers & QUALIFIER_ONE_COMPONENT ? VARIABLE_ONE_COMPONENT : 0) |
           (checker->at.in_stand_in ? VARIABLE_STAND_IN : 0);
}

bool has_open_size(const Module *module, TypeId type) {
    while (type_kind(module, type) == KIND_ARRAY && type_length(module, type)) type = type_element(module, type);
    return type_kind(module, type) == KIND_ARRAY && !type_info(module, type)->buffer;
}

static void check_value_type(Checker *checker, const Declaration *declaration, Storage storage) {
    TypeId type = declaration->specifier.type;
    if (type_is_numeric(type) || type == TYPE_ERROR) return;
    if (type == TYPE_VOID || type_without_arrays(checker->module, type)->kind == KIND_STRING)
        check_error(checker, "'%s' cannot have the type %s", declaration->name->text, check_type_name(checker, type));
    else if (storage <= STORAGE_WORKGROUP && has_open_size(checker->module, type) && !checker->context->error_count)
        check_error(checker, "the array '%s' needs a size", declaration->name->text);
}

static Inst *declare_with_value(Module *module, Variable *variable, Inst *initial) {
    bool constant = initial && variable->flags & VARIABLE_READ_ONLY && ir_is_constant(initial) && !is_error(initial) &&
                    (variable->storage == STORAGE_LOCAL || variable->storage == STORAGE_PRIVATE);
    return constant ? ir_declare_constant(module, variable, initial) : ir_declare(module, variable, initial);
}

static Variable *bind_variable(Checker *checker, const Declaration *declaration, Storage storage) {
    checker->module->pos = declaration->pos;
    check_value_type(checker, declaration, storage);
    Variable *variable = ir_new_variable(checker->module, declaration->name, declaration->specifier.type, storage);
    variable->flags = declared_flags(checker, declaration);
    check_bind(checker, declaration->name, SYMBOL_VARIABLE, declaration->pos)->variable = variable;
    return variable;
}

Variable *check_declare_variable(Checker *checker, const Declaration *declaration, Storage storage) {
    TypeId type = declaration->specifier.type;
    if (storage == STORAGE_WORKGROUP &&
        (type_holds_handle(checker->module, type) || type_holds_buffer(checker->module, type)))
        check_error(checker, "'%s' cannot be shared, as it holds a texture, a sampler or a buffer",
                    declaration->name->text);
    Variable *variable = bind_variable(checker, declaration, storage);
    Inst *inst = declare_with_value(checker->module, variable, declaration->initial);
    if (storage == STORAGE_LOCAL)
        emit(checker, inst);
    else
        check_emit_global(checker, inst);
    return variable;
}

Variable *check_declare_override(Checker *checker, const Declaration *declaration, int32_t id) {
    TypeId type = declaration->specifier.type;
    if (!type_is_scalar(type) || !declaration->initial || !ir_is_constant(declaration->initial))
        check_error(checker, "a specialisation constant must be a scalar with a constant value");
    spend_steps(checker->context, declaration->pos, 2 * checker->module->variables.count,
                "there are too many constants");
    FOR_EACH (each, checker->module->variables) {
        Variable *other = *each;
        if (other->storage != STORAGE_OVERRIDE || other->resource->binding != id) continue;
        if (other->id >= checker->earlier_variables || other->type != type)
            check_error(checker, "'%s' already has the constant_id %d", other->name->text, id);
        check_bind(checker, declaration->name, SYMBOL_VARIABLE, declaration->pos)->variable = other;
        return NULL;
    }
    Variable *variable = check_declare_variable(checker, declaration, STORAGE_OVERRIDE);
    variable->resource->binding = id;
    return variable;
}

// A run-time first value is stored when the declaration is first reached.
static void declare_static_local(Checker *checker, Declaration *declaration) {
    Module *module = checker->module;
    Inst *initial = declaration->initial;
    if (!initial || ir_is_constant(initial)) {
        check_declare_variable(checker, declaration, STORAGE_PRIVATE);
        return;
    }
    declaration->initial = NULL;
    Variable *variable = check_declare_variable(checker, declaration, STORAGE_PRIVATE);
    variable->flags &= ~VARIABLE_READ_ONLY;
    Name *name = intern(checker->context, arena_format(module->arena, "%s_is_set", variable->name->text));
    Variable *is_set = ir_new_variable(module, name, TYPE_BOOL, STORAGE_PRIVATE);
    is_set->flags = VARIABLE_GENERATED;
    check_emit_global(checker, ir_declare(module, is_set, NULL));
    Inst *first_time = OPERANDS(ir_store(module, ir_load(module, variable), initial),
                                ir_store(module, ir_load(module, is_set), ir_bool(module, true)));
    emit(checker, ir_if(module, IR(module, OP_NOT, ir_load(module, is_set)), ir_block(module, first_time), NULL));
}

// No target stores a handle, so the name stands for what it was given.
static void declare_alias(Checker *checker, const Declaration *declaration) {
    Inst *value = declaration->initial;
    if (!value) value = check_error(checker, "a local texture, sampler or buffer needs a value where it is declared");
    InstList before = {0};
    for (Inst *part = value; ir_is_part(part); part = part->first) {
        if (part->op != OP_INDEX || ir_is_constant(part->first->next)) continue;
        part->first->next = ir_pin(checker->module, &before, part->first->next, "index");
        checker->internals->needs_refresh = true;
    }
    if (before.first) emit_expression(checker, ir_statements(checker->module, before));
    check_bind(checker, declaration->name, SYMBOL_VALUE, declaration->pos)->value = value;
}

// A resource or an element of an array of them, or a parameter that is a buffer. Anything else may be assigned.
static bool always_names_the_same(const Module *module, const Inst *value) {
    while (value && value->op == OP_INDEX) value = value->first;
    if (!value || value->op != OP_LOAD) return false;
    const Variable *variable = ir_variable(module, value);
    if (variable->storage == STORAGE_PARAMETER) return type_without_arrays(module, variable->type)->buffer;
    return variable->storage != STORAGE_LOCAL && variable->storage != STORAGE_PRIVATE;
}

static void declare_local(Checker *checker, Declaration *declaration) {
    const uint32_t of_globals = QUALIFIER_ATTRIBUTE | QUALIFIER_VARYING | QUALIFIER_BUFFER | QUALIFIER_WORKGROUP;
    uint32_t qualifiers = declaration->specifier.qualifiers;
    const Type *type = type_info(checker->module, declaration->specifier.type);
    if (qualifiers & of_globals || (qualifiers & QUALIFIER_UNIFORM && !checker->rules.converts_freely))
        check_error(checker, "'%s' has a qualifier that only a global can have", declaration->name->text);
    // What a sampler is depends on how it is used, and a buffer has a counter, so these stay their value if they can.
    bool assignable =
        checker->dialect->language == LANGUAGE_HLSL && (type->kind == KIND_TEXTURE || type->kind == KIND_IMAGE ||
                                                        !always_names_the_same(checker->module, declaration->initial));
    if ((type->kind >= KIND_TEXTURE || type->buffer) && !assignable)
        declare_alias(checker, declaration);
    else if (qualifiers & QUALIFIER_STATIC && checker->rules.static_locals &&
             !(qualifiers & QUALIFIER_CONST && declaration->initial && ir_is_constant(declaration->initial)))
        declare_static_local(checker, declaration);
    else
        check_declare_variable(checker, declaration, STORAGE_LOCAL);
    checker->internals->spare_declaration = declaration;
}

static void declare_typedef(Checker *checker, const Declaration *declaration) {
    TypeId type = declaration->specifier.type;
    Struct *record = type_struct(checker->module, type);
    if (record && record->generated) {
        record->name = declaration->name;
        record->generated = false;
    }
    const Symbol *old = lookup_here(checker, declaration->name, KIND_BIT(SYMBOL_TYPE));
    if (old && old->type == type) return;
    Symbol *symbol = check_bind(checker, declaration->name, SYMBOL_TYPE, declaration->pos);
    symbol->type = type;
    symbol->qualifiers = declaration->specifier.qualifiers & ~QUALIFIER_TYPEDEF;
    if (record) declaration->name->token |= WORD_QUALIFIES;
}

// `static const int S::count = 3;` gives a value to a member that the struct announced.
static void declare_outside_namespace(Checker *checker, Declaration *declaration, const Symbol *announced) {
    Namespace *outer = checker->at.space;
    enter_namespace(checker, announced->space);
    declaration->name = announced->name;
    declaration->specifier.qualifiers |= QUALIFIER_STATIC;
    lookup_member(checker, announced->space, announced->name, KINDS_VALUE)->built_in = true;
    checker->dialect->declare_global(checker, declaration);
    enter_namespace(checker, outer);
}

void declare(Checker *checker, Specifier specifier, Declaration *declaration) {
    settle_declaration(checker, specifier, declaration);
    ScopeKind kind = checker->at.scope->kind;
    const Symbol *symbol = declaration->name->symbol;
    if (specifier.qualifiers & QUALIFIER_TYPEDEF)
        declare_typedef(checker, declaration);
    else if (kind >= SCOPE_FUNCTION)
        declare_local(checker, declaration);
    else if (declaration->specifier.type == TYPE_ERROR || (declaration->initial && is_error(declaration->initial)))
        check_bind(checker, declaration->name, SYMBOL_VALUE, declaration->pos)->value = error_value(checker);
    else if (kind == SCOPE_STRUCT || kind == SCOPE_BLOCK)
        declare_member(checker, declaration);
    else if (symbol && symbol->kind == SYMBOL_ALIAS && symbol->target && symbol->target->kind == SYMBOL_VARIABLE)
        declare_outside_namespace(checker, declaration, symbol->target);
    else
        checker->dialect->declare_global(checker, declaration);
}

void declare_type_alias(Checker *checker, Name *name, Specifier specifier) {
    declare_typedef(checker, settle_declaration(checker, specifier, new_declaration(checker, name)));
}

void qualify_name(Checker *checker, Specifier specifier, Name *name) {
    if (checker->dialect->qualify)
        checker->dialect->qualify(checker, specifier, name);
    else
        check_error(checker, "this declaration lacks a type");
    end_statement(checker);
}

void declare_nothing(Checker *checker, Specifier specifier) {
    if (specifier.qualifiers & (QUALIFIER_PRECISION | QUALIFIER_UNIFORM) && checker->dialect->qualify)
        qualify_name(checker, specifier, NULL);
    end_statement(checker);
}

// Comments that an empty line parts from the first uniform are about the file, and stay outside the buffer.
static InstList leave_file_comments(Checker *checker, InstList comments, bool blank_line) {
    Inst *start = blank_line ? NULL : comments.first;
    for (Inst *comment = start; comment; comment = comment->next)
        if (comment->form & FORM_BLANK_LINE) start = comment;
    for (Inst *comment = comments.first, *next; comment != start; comment = next) {
        next = comment->next;
        list_append(&checker->module->declarations, comment);
    }
    return start ? (InstList){start, comments.last} : (InstList){0};
}

Variable *check_loose_buffer(Checker *checker, LayoutRules rules) {
    if (checker->loose_uniforms) return checker->loose_uniforms;
    Variable *buffer = ir_new_uniform_buffer(checker->module, &checker->module->declarations, "Uniforms", "uniforms");
    buffer->resource->rules = rules;
    buffer->resource->loose = buffer->resource->anonymous = true;
    return checker->loose_uniforms = buffer;
}

Member *check_declare_loose_uniform(Checker *checker, const Declaration *declaration, LayoutRules rules) {
    Module *module = checker->module;
    module->pos = declaration->pos;
    check_value_type(checker, declaration, STORAGE_PRIVATE);
    bool in_code = checker->at.function, blank_line = !in_code && blank_line_form(checker);
    InstList comments = in_code ? (InstList){0} : take_comments(checker);
    if (!checker->loose_uniforms) comments = leave_file_comments(checker, comments, blank_line);
    Struct *record = type_struct(module, check_loose_buffer(checker, rules)->type);
    TypeId type = declaration->specifier.type;
    checker->internals->loose_uniforms_hold_structs |= type_struct(module, type_innermost(module, type)) != NULL;
    Member *member = ir_add_member(module, record, declaration->name, type);
    member->declared = declaration;
    member->initial = declaration->initial;
    if (member->initial && !ir_is_constant(member->initial))
        check_error(checker, "the default of the uniform '%s' must be a constant", declaration->name->text);
    if (!in_code) give_comments_to_member(checker, record, comments, blank_line && record->members.count > 1);
    Symbol *symbol = check_bind(checker, declaration->name, SYMBOL_MEMBER, declaration->pos);
    symbol->variable = checker->loose_uniforms;
    symbol->index = record->members.count - 1;
    return member;
}

void check_bind_members(Checker *checker, Variable *block) {
    const Struct *record = type_struct(checker->module, block->type);
    for (uint32_t i = 0; i < record->members.count; i++) {
        Symbol *symbol =
            check_bind(checker, record->members.items[i].name, SYMBOL_MEMBER, record->members.items[i].pos);
        symbol->variable = block;
        symbol->index = i;
    }
}
