// Numbers and strings, and constants as other parts want them.
#include "frontend/c_family/actions.h"

#include "ir/constant.h"
#include "ir/walk.h"

#include <math.h>

// A number's Name.token holds its type, and its form from this bit; Name.mark is one more than the index of its
// Literal.
enum { NUMBER_FORM_SHIFT = 8 };

// Beyond it a number is a program's exact print of a float, and reads better in its shortest form.
enum { LONGEST_KEPT_SPELLING = 22 };

typedef struct Number {
    double value;
    uint32_t low_bits; // of an integer
    Scalar scalar;
    const char *suffix;
} Number;

static Number read_digits(const char *text) {
    bool hexadecimal = text[0] == '0' && (text[1] | ' ') == 'x' && digit_value(text[2]) < 16;
    const char *end = text;
    while (is_digit(*end)) end++;
    char after = (char)(*end | ' ');
    if (!hexadecimal && (*end == '.' || after == 'e' || after == 'f' || after == 'h')) {
        Number number = {.scalar = SCALAR_FLOAT};
        number.value = parse_decimal(text, &number.suffix);
        return number;
    }
    unsigned base = hexadecimal ? 16 : text[0] == '0' ? 8 : 10;
    Number number = {.scalar = SCALAR_INT, .suffix = text + (hexadecimal ? 2 : 0)};
    for (; digit_value(*number.suffix) < base; number.suffix++) {
        number.value = number.value * base + digit_value(*number.suffix);
        number.low_bits = number.low_bits * base + digit_value(*number.suffix);
    }
    return number;
}

// SCALAR_NONE if the number cannot have the suffix.
static Scalar suffix_scalar(const Checker *checker, Number number) {
    const char *suffix = number.suffix;
    bool glsl = checker->dialect->language == LANGUAGE_GLSL;
    if (number.scalar == SCALAR_INT) {
        if (equal_ignoring_case(suffix, "u")) return SCALAR_UINT;
        if (glsl) return SCALAR_NONE;
        if (equal_ignoring_case(suffix, "ul") || equal_ignoring_case(suffix, "lu")) return SCALAR_UINT;
        return equal_ignoring_case(suffix, "l") ? SCALAR_INT : SCALAR_NONE;
    }
    if (equal_ignoring_case(suffix, "f")) return SCALAR_FLOAT;
    if (equal_ignoring_case(suffix, "lf") || (!glsl && equal_ignoring_case(suffix, "l")))
        return checker->dialect->language == LANGUAGE_RESHADE ? SCALAR_FLOAT : SCALAR_DOUBLE;
    if (!equal_ignoring_case(suffix, glsl ? "hf" : "h")) return SCALAR_NONE;
    return checker->rules.half_suffix_scalar ? (Scalar)checker->rules.half_suffix_scalar : SCALAR_FLOAT;
}

// Keeps the number in its name and gives NULL; or gives one that cannot be kept, or an error.
static __attribute__((noinline)) Inst *learn_number(Checker *checker, Name *name) {
    Module *module = checker->module;
    Number number = read_digits(name->text);
    if (*number.suffix == '#') return ir_float(module, INFINITY);
    if (*number.suffix) number.scalar = suffix_scalar(checker, number);
    if (number.scalar == SCALAR_NONE)
        return check_error(checker, "'%s' is no number that shxlate can read", name->text);
    unsigned form = *number.suffix ? FORM_SUFFIX : 0;
    if (number.scalar <= SCALAR_UINT) {
        bool is_decimal = name->text[0] != '0' || (!number.value && (name->text[1] | ' ') != 'x');
        // ReShade keeps the low bits. FXC does so for a uint, and works with others in 64 bits.
        bool wraps = checker->dialect->language == LANGUAGE_RESHADE ||
                     (checker->dialect->language == LANGUAGE_HLSL && number.scalar == SCALAR_UINT);
        if (number.value > UINT32_MAX)
            return wraps ? ir_number(module, type_vector(number.scalar, 1), number.low_bits)
                         : check_error(checker, "%s does not fit in 32 bits", name->text);
        if (!form && !is_decimal && checker->rules.unsigned_hexadecimals) number.scalar = SCALAR_UINT;
        if (number.value > INT32_MAX && checker->dialect->language == LANGUAGE_HLSL) {
            if (!form && is_decimal) form = FORM_EITHER_SIGN;
            number.scalar = SCALAR_UINT;
        }
        if (number.value > INT32_MAX && number.scalar == SCALAR_INT) return ir_number(module, TYPE_INT, number.value);
    } else {
        number.value = convert_scalar(number.value, SCALAR_DOUBLE, number.scalar);
        if (!isfinite(number.value)) return ir_number(module, type_vector(number.scalar, 1), number.value);
    }
    name->mark = ir_add_literal(module, number.value, name->length <= LONGEST_KEPT_SPELLING ? name : NULL) + 1;
    name->token = type_vector(number.scalar, 1) | form << NUMBER_FORM_SHIFT;
    return NULL;
}

Inst *check_number(Checker *checker, Token token) {
    Name *name = token.name;
    checker->module->pos = token.pos;
    Inst *number = UNLIKELY(!name->mark) ? learn_number(checker, name) : NULL;
    if (!number) {
        number = ir_literal_at(checker->module, (uint8_t)name->token, name->mark - 1);
        number->form = (uint8_t)(name->token >> NUMBER_FORM_SHIFT);
    }
    return UNLIKELY(token.flags & TOKEN_STARTS_CONSTANT) ? name_macro_constant(checker, token.pos, number) : number;
}

Inst *check_string_literal(Checker *checker, Inst *before, Name *text) {
    Module *module = checker->module;
    if (checker->dialect->language == LANGUAGE_GLSL)
        return before ? before
                      : check_error(checker,
                                    "strings, and the extensions that take them (debugPrintfEXT), are not supported");
    // The parts are joined when the text is asked for, since there may be thousands.
    Inst *part = ir_literal_at(module, checker->string_type, ir_add_literal(module, 0, text));
    if (!before) return part;
    part->next = before->first;
    before->first = part;
    return before;
}

static Name *check_string_name(Checker *checker, const Inst *value) {
    Module *module = checker->module;
    if (value->op != OP_LITERAL || value->type != checker->string_type) return NULL;
    Name *first = ir_literal(module, value)->spelling;
    if (!value->first) return first;
    size_t length = first->length;
    FOR_OPERANDS (part, value) length += ir_literal(module, part)->spelling->length;
    char *text = arena_take(module->arena, length), *end = text + length;
    FOR_OPERANDS (part, value) {
        const Name *spelling = ir_literal(module, part)->spelling;
        memcpy(end -= spelling->length, spelling->text, spelling->length);
    }
    memcpy(text, first->text, first->length);
    return names_intern(&checker->context->names, text, length);
}

const char *check_string(Checker *checker, const Inst *value) {
    const Name *name = check_string_name(checker, value);
    return name ? name->text : NULL;
}

static bool freeze_load(void *state, Inst *inst);

static bool freeze_variable(Checker *checker, Variable *variable) {
    Inst *declaration = variable->declaration;
    bool fixed = variable->storage == STORAGE_OVERRIDE || variable->flags & VARIABLE_READ_ONLY;
    if (variable->flags & VARIABLE_CONSTANT || !fixed || !declaration || !declaration->first) return false;
    ir_visit(declaration->first, FEATURE_RUNTIME, freeze_load, checker);
    ir_refresh_tree(checker->module, declaration->first);
    if (!ir_is_constant(declaration->first)) return false;
    if (variable->storage == STORAGE_OVERRIDE) {
        report_warning(checker->context, checker->module->pos,
                       "'%s' must be known here, so it keeps its default and is no specialisation constant",
                       variable->name->text);
        variable->storage = STORAGE_PRIVATE;
        variable->constant = NULL;
    }
    ir_declare_constant(checker->module, variable, declaration->first);
    variable->declaration = declaration;
    return checker->internals->needs_refresh = true;
}

// No target but Vulkan's lets a specialisation constant size an array, so one that does becomes a plain constant.
static bool freeze_load(void *state, Inst *inst) {
    Checker *checker = state;
    if (inst->op == OP_LOAD && checker->internals->replay_depth < LIMIT_NESTING / 8) {
        checker->internals->replay_depth++;
        freeze_variable(checker, ir_variable(checker->module, inst));
        checker->internals->replay_depth--;
    }
    return true;
}

bool check_constant_integer(Checker *checker, const Inst *value, const char *what, int64_t *result) {
    if (is_error(value)) return false;
    if (!ir_is_constant(value) && checker->dialect->language == LANGUAGE_GLSL) {
        Inst *copy = ir_clone(checker->module, value);
        ir_visit(copy, FEATURE_RUNTIME, freeze_load, checker);
        ir_refresh_tree(checker->module, copy);
        value = copy;
    }
    double number = 0;
    bool integral = type_is_integer(value->type) || checker->rules.converts_freely;
    if (!integral || !ir_evaluate_scalar(checker->module, value, &number) || !(fabs(number) <= UINT32_MAX)) {
        check_error(checker, "%s must be a constant integer", what);
        return false;
    }
    *result = (int64_t)number;
    return true;
}

Data *check_constant_data(Checker *checker, const Inst *value) {
    Arena *arena = checker->module->arena;
    const Name *string = check_string_name(checker, value);
    if (string) return data_string(arena, string->text);
    Data *list = data_list(arena);
    if (is_list(value)) {
        FOR_OPERANDS (item, value) {
            Data *data = check_constant_data(checker, item);
            if (!data) return NULL;
            data_append(list, data);
        }
        return list;
    }
    if (!ir_is_constant(value) || !ir_evaluate_into(checker->module, value, list) || !list->first) {
        if (!is_error(value)) check_error(checker, "this must be a constant");
        return NULL;
    }
    if (value->type == TYPE_BOOL) list->first->kind = DATA_BOOL;
    return type_is_scalar(value->type) ? list->first : list;
}
