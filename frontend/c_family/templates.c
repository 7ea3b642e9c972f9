// HLSL 2021's templates of functions and structs. Each instance is the template's tokens, read again.
#include "frontend/c_family/actions.h"
#include "frontend/c_family/parser.h"

#include "ir/constant.h"

enum { LIMIT_TEMPLATE_PARAMETERS = 8, LIMIT_INSTANCES = 1024, LIMIT_OPEN_HEADS = 16 };

typedef struct TemplateParameter {
    Name *name;
    Tokens type, fallback; // a type parameter has no type
} TemplateParameter;

// A type, or with `is_value` a constant of that type.
typedef struct Binding {
    TypeId type;
    bool is_value;
    double value;
} Binding;

typedef struct Instance {
    Binding bindings[LIMIT_TEMPLATE_PARAMETERS];
    Namespace space;
    struct Instance *next;
} Instance;

typedef struct Template {
    Name *name;
    Namespace *space;
    TemplateParameter parameters[LIMIT_TEMPLATE_PARAMETERS];
    uint32_t parameter_count, instance_count;
    Tokens declaration, function_parameters;
    bool is_struct, stand_in;
    Instance *instances;
} Template;

static bool is_word(const Token *token, const char *word) {
    return token->kind == TOKEN_WORD && !strcmp(token->name->text, word);
}

static Tokens take_part(Tokens *tokens, TokenKind kind) { return tokens_take_until(tokens, kind, ANGLES_ARE_BRACKETS); }

static bool read_parameters(Template *template, Tokens list) {
    while (list.count && template->parameter_count < LIMIT_TEMPLATE_PARAMETERS) {
        Tokens fallback = take_part(&list, TOKEN_COMMA), head = take_part(&fallback, TOKEN_ASSIGN);
        if (head.count < 2 || head.items[head.count - 1].kind != TOKEN_WORD) return false;
        bool is_type = is_word(head.items, "typename") || is_word(head.items, "class");
        template->parameters[template->parameter_count++] =
            (TemplateParameter){head.items[head.count - 1].name, {head.items, is_type ? 0 : head.count - 1}, fallback};
    }
    return template->parameter_count && !list.count;
}

static const Token *read_declaration(Template *template, Tokens tokens) {
    template->declaration = tokens;
    template->is_struct = tokens.count > 1 && (is_word(tokens.items, "struct") || is_word(tokens.items, "class"));
    if (template->is_struct) return tokens.items + 1;
    Tokens head = take_part(&tokens, TOKEN_LPAREN);
    template->function_parameters = take_part(&tokens, TOKEN_RPAREN);
    return head.count ? &head.items[head.count - 1] : NULL;
}

void declare_template(Checker *checker, Tokens tokens) {
    Template *template = NEW(checker->module->arena, Template);
    checker->module->pos = tokens.items->pos;
    const Token *name = NULL;
    if (!take_part(&tokens, TOKEN_LESS).count && read_parameters(template, take_part(&tokens, TOKEN_GREATER)))
        name = read_declaration(template, tokens);
    if (!name || name->kind != TOKEN_WORD || lookup_here(checker, name->name, KIND_BIT(SYMBOL_TEMPLATE))) {
        check_error(checker,
                    "only one plain template of a name is supported, with 1 to %d parameters and no specialisation",
                    LIMIT_TEMPLATE_PARAMETERS);
        return;
    }
    template->name = name->name;
    template->space = checker->at.space;
    template->stand_in = checker->at.in_stand_in;
    Symbol *plain = lookup_here(checker, name->name, KIND_BIT(SYMBOL_FUNCTION));
    bool was_built_in = plain && plain->built_in;
    if (plain) plain->built_in = true;
    Symbol *symbol = check_bind(checker, name->name, SYMBOL_TEMPLATE, name->pos);
    if (plain) plain->built_in = was_built_in;
    symbol->template = template;
    symbol->index = template->is_struct;
    end_statement(checker);
}

static void bind_if_parameter(const Template *template, Binding *bindings, Tokens word, Binding binding) {
    for (uint32_t i = 0; word.count == 1 && i < template->parameter_count; i++)
        if (template->parameters[i].name == word.items->name && !bindings[i].type) bindings[i] = binding;
}

static Binding binding_of(const Module *module, const TemplateArgument *argument) {
    Binding binding = {.type = argument->value ? argument->value->type : argument->specifier.type,
                       .is_value = argument->value};
    if (argument->value && !ir_evaluate_scalar(module, argument->value, &binding.value)) binding.type = TYPE_VOID;
    return binding;
}

// What the angle brackets of the type would hold.
static unsigned arguments_of_type(const Module *module, TypeId type, Binding *parts) {
    unsigned count = 0;
    const StructInfo *info = struct_info(module, type);
    if (info) {
        const Instance *instance = info->instance;
        for (; instance && count < LIMIT_TEMPLATE_PARAMETERS; count++) parts[count] = instance->bindings[count];
        return count;
    }
    parts[count++] = (Binding){.type = type_is_numeric(type) ? type_component(type) : type_info(module, type)->element};
    if (type_is_matrix(type)) parts[count++] = (Binding){TYPE_INT, true, type_columns(type)};
    if (type_is_numeric(type)) parts[count++] = (Binding){TYPE_INT, true, type_rows(type)};
    return count;
}

static void deduce(const Module *module, const Template *template, Binding *bindings, Tokens parameter, TypeId type) {
    Tokens size = parameter, head = take_part(&size, TOKEN_LBRACKET);
    if (size.count && type_kind(module, type) == KIND_ARRAY) {
        bind_if_parameter(template, bindings, take_part(&size, TOKEN_RBRACKET),
                          (Binding){TYPE_INT, true, type_length(module, type)});
        type = type_innermost(module, type);
    }
    Tokens words = take_part(&head, TOKEN_LESS), inside = take_part(&head, TOKEN_GREATER);
    for (uint32_t i = 0; i + 1 < words.count && !inside.count; i++)
        bind_if_parameter(template, bindings, (Tokens){words.items + i, 1}, (Binding){.type = type});
    Binding parts[LIMIT_TEMPLATE_PARAMETERS];
    for (unsigned i = 0, count = arguments_of_type(module, type, parts); i < count && inside.count; i++)
        bind_if_parameter(template, bindings, take_part(&inside, TOKEN_COMMA), parts[i]);
}

static Binding read_fallback(Checker *checker, const TemplateParameter *parameter) {
    if (!parameter->fallback.count) return (Binding){0};
    if (parameter->type.count)
        return binding_of(checker->module,
                          &(TemplateArgument){.value = check_read_value(checker, parameter->fallback, TYPE_VOID)});
    const Token *word = parameter->fallback.items;
    return (Binding){.type = parameter->fallback.count == 1 && word->kind == TOKEN_WORD
                                 ? named_type(checker, word->name).type
                                 : TYPE_VOID};
}

static bool find_bindings(Checker *checker, const Template *template, const TemplateArgument *given,
                          Arguments arguments, Binding *bindings) {
    for (uint32_t i = 0; given && i < template->parameter_count; given = given->next)
        bindings[i++] = binding_of(checker->module, given);
    Tokens parameters = template->function_parameters;
    for (const Inst *argument = arguments.first; argument && parameters.count; argument = argument->next)
        deduce(checker->module, template, bindings, take_part(&parameters, TOKEN_COMMA), argument->type);
    for (uint32_t i = 0; i < template->parameter_count; i++) {
        const TemplateParameter *parameter = &template->parameters[i];
        if (!bindings[i].type) bindings[i] = read_fallback(checker, parameter);
        if (given || !bindings[i].type || bindings[i].is_value != (parameter->type.count > 0)) {
            check_error(checker, "cannot work out '%s' of the template '%s'", parameter->name->text,
                        template->name->text);
            return false;
        }
        const Token *type = parameter->type.count ? &parameter->type.items[parameter->type.count - 1] : NULL;
        TypeId declared = type && type->kind == TOKEN_WORD ? named_type(checker, type->name).type : TYPE_VOID;
        if (type_is_scalar(declared)) bindings[i].type = declared;
    }
    return true;
}

static bool same_bindings(const Binding *a, const Binding *b, uint32_t count) {
    while (count && a->type == b->type && a->value == b->value) a++, b++, count--;
    return !count;
}

static void read_instance(Checker *checker, const Template *template, Instance *instance) {
    Module *module = checker->module;
    SourcePos used_at = module->pos;
    uint32_t errors = checker->context->error_count;
    Position outer = interrupt_position(checker, &instance->space);
    checker->at.in_stand_in = template->stand_in;
    for (uint32_t i = 0; i < template->parameter_count; i++) {
        Binding binding = instance->bindings[i];
        Name *name = template->parameters[i].name;
        Symbol *symbol = check_bind(checker, name, binding.is_value ? SYMBOL_VALUE : SYMBOL_TYPE, used_at);
        symbol->type = binding.type;
        if (binding.is_value) symbol->value = ir_number(module, binding.type, binding.value);
    }
    Tokens tokens = template->declaration;
    Token *ended = NEW_ARRAY(module->arena, Token, tokens.count + 1);
    memcpy(ended, tokens.items, tokens.count * sizeof *ended);
    ended[tokens.count] = (Token){.kind = TOKEN_SEMICOLON, .pos = used_at};
    replay_declarations(checker, (Tokens){ended, tokens.count + 1});
    resume_position(checker, &outer);
    module->pos = used_at;
    if (checker->context->error_count > errors)
        report_note(checker->context, used_at, "in the instance of '%s' that is used here", template->name->text);
}

Symbol *instantiate(Checker *checker, Template *template, const TemplateArgument *given, Arguments arguments) {
    Binding bindings[LIMIT_TEMPLATE_PARAMETERS] = {0};
    if (++checker->open_template_heads > LIMIT_OPEN_HEADS)
        report_fatal(checker->context, checker->module->pos,
                     "the parameters of '%s' need templates that nest deeper than the limit of %d",
                     template->name->text, LIMIT_OPEN_HEADS);
    bool found = find_bindings(checker, template, given, arguments, bindings);
    checker->open_template_heads--;
    if (!found) return NULL;
    Instance *instance = template->instances;
    while (instance && !same_bindings(instance->bindings, bindings, template->parameter_count))
        instance = instance->next;
    if (!instance) {
        if (++template->instance_count > LIMIT_INSTANCES)
            report_fatal(checker->context, checker->module->pos, "'%s' has more instances than the limit of %d",
                         template->name->text, LIMIT_INSTANCES);
        instance = NEW(checker->module->arena, Instance);
        memcpy(instance->bindings, bindings, sizeof bindings);
        uint32_t depth = template->space ? template->space->depth + 1 : 1;
        instance->space = (Namespace){.name = template->name, .outer = template->space, .depth = depth};
        instance->next = template->instances;
        template->instances = instance;
        read_instance(checker, template, instance);
    }
    Symbol *symbol =
        lookup_member(checker, &instance->space, template->name, KIND_BIT(SYMBOL_FUNCTION) | KIND_BIT(SYMBOL_TYPE));
    if (!symbol && !checker->context->error_count)
        check_error(checker, "the template '%s' declares no function or struct", template->name->text);
    StructInfo *info = symbol && symbol->kind == SYMBOL_TYPE ? struct_info(checker->module, symbol->type) : NULL;
    if (info) info->instance = instance;
    return symbol;
}
