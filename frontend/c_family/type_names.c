// Types as the source writes them: by name, with angle brackets, and with dimensions.
#include "frontend/c_family/actions.h"

Specifier named_type(Checker *checker, Name *name) {
    const Symbol *symbol = lookup(checker, name);
    if (symbol && symbol->kind == SYMBOL_TYPE)
        return (Specifier){.type = symbol->type, .qualifiers = symbol->qualifiers};
    if (symbol && symbol->kind == SYMBOL_GENERIC_TYPE && symbol->type) return (Specifier){.type = symbol->type};
    if (symbol && symbol->terminal != TOKEN_WORD) return generic_type(checker, name, NULL);
    return (Specifier){0}; // `struct Name;` only announces a struct
}

Specifier qualified_type(Specifier qualifiers, Specifier type) {
    const uint32_t orders = QUALIFIER_ROW_MAJOR | QUALIFIER_COLUMN_MAJOR;
    qualifiers.qualifiers |= qualifiers.qualifiers & orders ? type.qualifiers & ~orders : type.qualifiers;
    bool made_unsigned = qualifiers.qualifiers & QUALIFIER_UNSIGNED && type_is_integer(type.type);
    qualifiers.type = made_unsigned ? type_with_scalar(type.type, SCALAR_UINT) : type.type;
    return qualifiers;
}

Specifier generic_type(Checker *checker, Name *name, const TemplateArgument *arguments) {
    for (const TemplateArgument *argument = arguments; argument; argument = argument->next)
        if ((argument->value ? argument->value->type : argument->specifier.type) == TYPE_ERROR)
            return (Specifier){.type = TYPE_ERROR};
    const Symbol *symbol = lookup(checker, name);
    if (symbol->kind == SYMBOL_TEMPLATE) {
        const Symbol *instance = instantiate(checker, symbol->template, arguments, (Arguments){0});
        return (Specifier){.type = instance ? instance->type : TYPE_ERROR};
    }
    if (symbol->kind == SYMBOL_GENERIC_TYPE && arguments) {
        TypeId type = checker->dialect->generic_type(checker, symbol->row, arguments);
        if (checker->dialect->language != LANGUAGE_HLSL) return (Specifier){.type = type};
        // A texture or a buffer is marked as its elements are.
        bool one_component = type_is_scalar(type) ||
                             (!type_is_numeric(type) && arguments->specifier.qualifiers & QUALIFIER_ONE_COMPONENT);
        checker->rules.has_one_component_vectors |= one_component || type_is_thin_matrix(type);
        uint32_t minimum = type_is_numeric(type) ? arguments->specifier.qualifiers & QUALIFIER_MINIMUM : 0;
        return (Specifier){.type = type, .qualifiers = (one_component ? QUALIFIER_ONE_COMPONENT : 0) | minimum};
    }
    return (Specifier){.type = check_error(checker, "'%s' needs a type in angle brackets", name->text)->type};
}

TemplateArgument *new_template_argument(Checker *checker, Specifier specifier, Inst *value) {
    TemplateArgument *argument = NEW(checker->module->arena, TemplateArgument);
    *argument = (TemplateArgument){.specifier = specifier, .value = value};
    return argument;
}

// 0 for no size. After an error it is 1, which lets the checking go on.
static uint32_t array_size(Checker *checker, const Inst *size) {
    int64_t count = 0;
    if (!size) return 0;
    if (!check_constant_integer(checker, size, "an array's size", &count)) return 1;
    if (count > 0) return (uint32_t)count;
    check_error(checker, "an array's size must be at least 1");
    return 1;
}

void add_dimension(Checker *checker, Declaration *declaration, const Inst *size) {
    if (declaration->dimension_count == LIMIT_DIMENSIONS)
        check_error(checker, "an array has at most %d dimensions", LIMIT_DIMENSIONS);
    else
        declaration->dimensions[declaration->dimension_count++] = array_size(checker, size);
}

static unsigned dimension_count(const Module *module, TypeId type) {
    unsigned count = 0;
    for (; type_kind(module, type) == KIND_ARRAY; type = type_element(module, type)) count++;
    return count;
}

TypeId checked_array(Checker *checker, TypeId element, uint32_t count) {
    Module *module = checker->module;
    if (element == TYPE_ERROR) return element;
    if (element == TYPE_VOID) return check_error(checker, "there are no arrays of void")->type;
    if (dimension_count(module, element) >= LIMIT_DIMENSIONS)
        return check_error(checker, "an array has at most %d dimensions", LIMIT_DIMENSIONS)->type;
    if (count > LIMIT_ARRAY_ELEMENTS)
        return check_error(checker, "an array of %u elements is over the limit of %d", count, LIMIT_ARRAY_ELEMENTS)
            ->type;
    if (count * type_scalar_count(module, element) * sizeof(float) > LIMIT_TYPE_BYTES)
        return check_error(checker, "this array is larger than the limit of %d bytes", LIMIT_TYPE_BYTES)->type;
    return type_array(module, element, count);
}

// The dimension written last is the innermost.
static TypeId with_inner_dimension(Checker *checker, TypeId type, uint32_t count) {
    const Type *info = type_info(checker->module, type);
    if (info->kind != KIND_ARRAY || info->buffer) return checked_array(checker, type, count);
    return checked_array(checker, with_inner_dimension(checker, info->element, count), info->count);
}

TypeId array_type(Checker *checker, TypeId type, const Inst *size) {
    return with_inner_dimension(checker, type, array_size(checker, size));
}
