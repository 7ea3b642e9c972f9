// The checker's life, and its messages.
#include "frontend/c_family/actions.h"

#include "ir/walk.h"

static void forget_symbols(const NameTable *names) {
    for (uint32_t i = 0; i < names->capacity; i++) {
        Name *name = names->slots[i];
        if (!name) continue;
        name->symbol = NULL;
        name->mark = name->token = 0;
    }
}

void checker_init(Checker *checker, Module *module, const Dialect *dialect, Preprocessor *preprocessor) {
    if (module->context->names.has_symbols) forget_symbols(&module->context->names);
    module->context->names.has_symbols = true;
    *checker = (Checker){.module = module,
                         .context = module->context,
                         .dialect = dialect,
                         .rules = dialect->rules,
                         .preprocessor = preprocessor,
                         .earlier_variables = module->variables.count,
                         .internals = NEW(module->arena, Internals)};
    checker->string_type = type_intern(module, (Type){.kind = KIND_STRING});
    checker->internals->stream = preprocessor_stream(preprocessor);
    open_scope(checker, SCOPE_FILE, 0);
}

void checker_end_reading(Checker *checker) {
    finish_notes(checker);
    order_structs(checker);
    if (checker->internals->needs_refresh && !checker->context->error_count) ir_refresh_module(checker->module);
}

void checker_finish(Checker *checker) {
    checker_end_reading(checker);
    fill_empty_structs(checker);
}

Inst *check_error(Checker *checker, const char *format, ...) {
    Text message = text_new(checker->context);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&message, format, arguments);
    va_end(arguments);
    report_error(checker->context, checker->module->pos, "%s", text_finish(&message));
    return error_value(checker);
}

const char *check_type_name(Checker *checker, TypeId type) {
    Module *module = checker->module;
    const char *name = checker->dialect->describe_type ? checker->dialect->describe_type(checker, type) : NULL;
    if (name) return name;
    const Type *info = type_info(module, type);
    if (info->kind == KIND_ARRAY)
        return arena_format(module->arena, info->count ? "%s[%u]" : "%s[]", check_type_name(checker, info->element),
                            info->count);
    return type_describe(module, type);
}

Inst *check_no_overload(Checker *checker, const char *name, Arguments arguments) {
    Text types = text_new(checker->context);
    for (const Inst *argument = arguments.first; argument; argument = argument->next) {
        if (is_error(argument)) return error_value(checker);
        text_string(&types, check_type_name(checker, argument->type));
        if (argument->next) text_string(&types, ", ");
    }
    return check_error(checker, "no '%s' takes (%s)", name, text_finish(&types));
}

Arguments arguments_of(Inst *first) {
    Arguments arguments = {first, 0};
    for (; first; first = first->next) arguments.count++;
    return arguments;
}
