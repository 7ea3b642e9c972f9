// Declares and defines functions and methods.
#include "frontend/c_family/actions.h"
#include "frontend/c_family/parser.h"

#include "ir/walk.h"

Overload *new_signature(Checker *checker, Specifier specifier, Name *name, Declaration *parameters) {
    Overload *signature = NEW(checker->module->arena, Overload);
    bool none = parameters && !parameters->next && !parameters->name && parameters->specifier.type == TYPE_VOID;
    signature->parameters = none ? NULL : reverse_declarations(parameters);
    signature->declaration = settle_declaration(checker, specifier, new_declaration(checker, name));
    signature->space = checker->at.space;
    return signature;
}

static unsigned direction_of(const Declaration *parameter) {
    uint32_t qualifiers = parameter->specifier.qualifiers;
    if (!(qualifiers & QUALIFIER_OUT)) return VARIABLE_IN;
    return qualifiers & QUALIFIER_IN ? VARIABLE_IN | VARIABLE_OUT : VARIABLE_OUT;
}

// `operator+` is no name in any target.
static Name *code_name(Checker *checker, Name *name) {
    bool is_operator =
        !strncmp(name->text, "operator", 8) && name->length > 8 && strchr("+-*/%<>=!&|^~[(", name->text[8]);
    return is_operator ? intern(checker->context, "operate") : name;
}

static void check_parameter(Checker *checker, Declaration *parameter) {
    Module *module = checker->module;
    const Type *type = type_info(module, parameter->specifier.type);
    module->pos = parameter->pos;
    if (parameter->specifier.type == TYPE_VOID) check_error(checker, "a parameter cannot be void");
    if (type_without_arrays(module, parameter->specifier.type)->kind == KIND_STRING)
        check_error(checker, "a parameter cannot be a string");
    if (has_open_size(module, parameter->specifier.type)) check_error(checker, "an array parameter needs a size");
    // Code says `inout` of a handle to mean a reference, so it is copied back only if the body assigns to it.
    if (type->kind >= KIND_TEXTURE && parameter->specifier.qualifiers & QUALIFIER_OUT)
        parameter->handle_direction = (uint8_t)direction_of(parameter);
    if (type->kind >= KIND_TEXTURE || type->buffer) parameter->specifier.qualifiers &= ~QUALIFIER_OUT;
}

static void make_function(Checker *checker, Overload *overload) {
    Module *module = checker->module;
    const Declaration *declaration = overload->declaration;
    const Scope *scope = checker->at.scope;
    Function *function = overload->function =
        ir_new_function(module, code_name(checker, declaration->name), declaration->specifier.type);
    function->stand_in = checker->at.in_stand_in;
    function->one_component = declaration->specifier.qualifiers & QUALIFIER_ONE_COMPONENT;
    if (type_without_arrays(module, function->result)->kind == KIND_STRING)
        check_error(checker, "a function cannot return a string");
    if (has_open_size(module, function->result)) check_error(checker, "an array result needs a size");
    if (type_is_handle(module, function->result) && checker->dialect->language != LANGUAGE_HLSL)
        check_error(checker, "a function cannot return a texture or a sampler");
    if (scope->kind == SCOPE_STRUCT && !(declaration->specifier.qualifiers & QUALIFIER_STATIC)) {
        overload->owner = scope->record->type;
        ir_add_parameter(module, function, intern(checker->context, "self"), overload->owner,
                         VARIABLE_IN | VARIABLE_OUT | VARIABLE_GENERATED);
    }
    for (Declaration *parameter = overload->parameters; parameter; parameter = parameter->next) {
        check_parameter(checker, parameter);
        ir_add_parameter(module, function, parameter->name ? parameter->name : intern(checker->context, "unnamed"),
                         parameter->specifier.type, direction_of(parameter) | declared_flags(checker, parameter));
    }
    PUSH(module->arena, checker->overloads, overload);
}

// The earlier declaration takes the later one's names and semantics, and keeps its own default arguments.
static void redeclare(Checker *checker, Overload *old, const Overload *signature) {
    const Name *name = old->declaration->name;
    if (old->function->result != signature->declaration->specifier.type)
        check_error(checker, "'%s' was declared with another result type", name->text);
    if (old->function->body) return;
    Variable **variable = old->function->parameters.items;
    if (old->owner != TYPE_VOID) variable++;
    const Declaration *earlier = old->parameters;
    for (Declaration *parameter = signature->parameters; parameter; parameter = parameter->next, variable++) {
        check_parameter(checker, parameter);
        if (direction_of(parameter) != direction_of(earlier))
            check_error(checker, "'%s' was declared with other in and out parameters", name->text);
        if (!parameter->initial) parameter->initial = earlier->initial;
        if (parameter->name) (*variable)->name = parameter->name;
        (*variable)->flags = direction_of(earlier) | declared_flags(checker, parameter);
        (*variable)->pos = parameter->pos;
        earlier = earlier->next;
    }
    signature->declaration->name = old->declaration->name;
    old->parameters = signature->parameters;
    old->declaration = signature->declaration;
    old->function->pos = signature->declaration->pos;
}

// The function that the signature declares, old or new.
static Overload *declare_function(Checker *checker, Overload *signature) {
    Name *name = signature->declaration->name;
    checker->module->pos = signature->declaration->pos;
    bool qualified = name->symbol && name->symbol->kind == SYMBOL_ALIAS;
    Symbol *symbol = qualified ? lookup_scoped(checker, name, KIND_BIT(SYMBOL_FUNCTION))
                               : lookup_member(checker, checker->at.space, name, KIND_BIT(SYMBOL_FUNCTION));
    // The user's functions hide a stand-in's, and a derived struct's hide its base's.
    if (symbol && !qualified && (symbol->space != checker->at.space || symbol->built_in != checker->at.in_stand_in))
        symbol = NULL;
    Overload *old = symbol ? find_redeclared(checker, symbol, signature) : NULL;
    if (old) {
        redeclare(checker, old, signature);
        return old;
    }
    if (qualified) check_error(checker, "'%s' was not declared with these parameters", name->text);
    make_function(checker, signature);
    if (!symbol) {
        // A prototype inside a function declares a global one.
        Scope *scope = checker->at.scope, outside = {.kind = SCOPE_FILE};
        checker->at.scope = &outside;
        symbol = check_bind(checker, name, SYMBOL_FUNCTION, signature->declaration->pos);
        checker->at.scope = scope;
    }
    add_overload(checker, symbol, signature);
    return signature;
}

void declare_prototype(Checker *checker, Overload *signature) {
    declare_function(checker, signature);
    end_statement(checker);
}

static void bind_fields(Checker *checker, Variable *self) {
    const Struct *record = type_struct(checker->module, self->type);
    spend_steps(checker->context, record->pos, 4 * record->members.count, "a struct has too many members and methods");
    for (uint32_t i = 0; i <= record->members.count; i++) {
        bool field = i < record->members.count;
        Name *name = field ? record->members.items[i].name : intern(checker->context, "this");
        if (!(name->token & WORD_MET)) meet_word(checker, name);
        Symbol *symbol = check_bind(checker, name, field ? SYMBOL_MEMBER : SYMBOL_VARIABLE, record->pos);
        symbol->variable = self;
        symbol->index = i;
        symbol->built_in = true;
    }
}

static Scope *open_body(Checker *checker, Overload *overload) {
    Function *function = overload->function;
    if (function->body) check_error(checker, "'%s' is already defined", function->name->text);
    InstList comments = take_comments(checker);
    Scope *scope = open_scope(checker, SCOPE_FUNCTION, checker->at.brace_depth + 1);
    scope->comments = comments;
    scope->form = blank_line_form(checker);
    scope->pos = function->pos;
    checker->at.function = overload;
    if (overload->space != checker->at.space) enter_namespace(checker, overload->space);
    Variable **variable = function->parameters.items;
    if (overload->owner) bind_fields(checker, *variable++);
    checker->at.binding_parameters = true;
    for (const Declaration *parameter = overload->parameters; parameter; parameter = parameter->next, variable++)
        if (parameter->name)
            check_bind(checker, parameter->name, SYMBOL_VARIABLE, parameter->pos)->variable = *variable;
    checker->at.binding_parameters = false;
    if (!checker->at.nested) {
        checker->internals->commented_record = NULL;
        checker->internals->after_declaration = false;
    }
    end_statement(checker);
    return scope;
}

Scope *open_function(Checker *checker, Overload *signature) {
    return open_body(checker, declare_function(checker, signature));
}

void close_function(Checker *checker, Scope *scope) {
    Module *module = checker->module;
    Overload *overload = checker->at.function;
    if (!overload) return;
    Function *function = overload->function;
    flush_notes(checker, &checker->at.statements);
    module->pos = scope->pos;
    function->body = take_block(checker);
    Variable *self = overload->owner ? *function->parameters.items : NULL;
    if (self && !(self->flags & VARIABLE_WRITTEN)) {
        self->flags &= ~VARIABLE_OUT;
        checker->internals->needs_refresh = true;
    }
    Variable **variable = self ? function->parameters.items + 1 : function->parameters.items;
    for (const Declaration *parameter = overload->parameters; parameter; parameter = parameter->next, variable++) {
        if (!parameter->handle_direction || !((*variable)->flags & VARIABLE_WRITTEN)) continue;
        (*variable)->flags = (uint16_t)(((*variable)->flags & ~VARIABLE_IN) | parameter->handle_direction);
        checker->internals->needs_refresh = true;
    }
    list_append_all(&module->declarations, scope->comments);
    list_append(&module->declarations, ir_declare_function(module, function));
    module->declarations.last->form = scope->form;
    close_scope(checker, scope);
    if (!checker->at.nested) checker->internals->after_declaration = true;
    end_statement(checker);
    if (checker->dialect->on_function) checker->dialect->on_function(checker, overload);
}

// A body is read once the struct is complete, as it may name members and methods that come after it.
void declare_method(Checker *checker, Overload *signature, Tokens body) {
    Scope *scope = checker->at.scope;
    if (scope->kind != SCOPE_STRUCT || checker->dialect->language != LANGUAGE_HLSL) {
        checker->module->pos = signature->declaration->pos;
        check_error(checker, "a function cannot be defined here");
        return;
    }
    Method *method = NEW(checker->module->arena, Method);
    *method = (Method){declare_function(checker, signature), body, scope->methods};
    scope->methods = method;
    end_statement(checker);
}

void define_method(Checker *checker, const Method *method) {
    Position outer = interrupt_position(checker, method->overload->space);
    Scope *scope = open_body(checker, method->overload);
    replay_body(checker, method->body);
    close_function(checker, scope);
    resume_position(checker, &outer);
}
