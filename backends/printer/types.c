// Types and numbers.
#include "backends/printer/parts.h"

#include <math.h>
#include <stdio.h>

static void spell_numeric_type(Printer *printer, TypeId type, TypeName *name) {
    const ScalarSyntax *scalar = &printer->syntax->scalars[type_scalar(type)];
    const char *pattern = type_is_matrix(type)   ? scalar->matrix
                          : type_is_vector(type) ? scalar->vector
                                                 : scalar->scalar;
    if (*scalar->square_matrix && type_columns(type) == type_rows(type)) pattern = scalar->square_matrix;
    if (type == TYPE_VOID) pattern = "void";
    if (!*pattern) {
        const char *described = type_describe(printer->module, type);
        print_unsupported(printer, NULL, arena_format(printer->text.arena, "the type %s", described));
        pattern = "?";
    }
    for (const char *at = pattern; *at; at++) {
        unsigned size = *at == 'R' ? type_rows(type) : type_columns(type);
        name->text[name->length++] = (char)(*at == 'R' || *at == 'C' ? '0' + (int)size : *at);
    }
}

void print_type(Printer *printer, TypeId type) {
    if (type < TYPE_FIRST_COMPOUND) {
        TypeName *name = &printer->type_names[type];
        if (UNLIKELY(!name->length)) spell_numeric_type(printer, type, name);
        text_add_short(&printer->text, name->text, name->length);
        return;
    }
    if (printer->syntax->type && printer->syntax->type(printer, type)) return;
    const Type *info = type_info(printer->module, type);
    if (info->kind == KIND_STRUCT) {
        print_name(printer, info->record->name);
    } else if (info->kind == KIND_ARRAY) {
        print_type(printer, type_innermost(printer->module, type));
        print_array_sizes(printer, type);
    } else {
        print_unsupported(printer, NULL, type_describe(printer->module, type));
    }
}

void print_array_sizes(Printer *printer, TypeId type) {
    for (const Type *info; (info = type_info(printer->module, type))->kind == KIND_ARRAY; type = info->element) {
        print_char(printer, '[');
        if (info->count) print_integer(printer, info->count);
        print_char(printer, ']');
    }
}

void print_declarator(Printer *printer, TypeId type, const Name *name) {
    bool compound = type >= TYPE_FIRST_COMPOUND;
    print_type(printer, compound ? type_innermost(printer->module, type) : type);
    print_char(printer, ' ');
    print_name(printer, name);
    if (compound) print_array_sizes(printer, type);
}

static void print_suffix(Printer *printer, Scalar scalar) {
    const char *suffix = printer->syntax->scalars[scalar].suffix;
    while (*suffix) print_char(printer, *suffix++);
}

// As digits and a power of ten, so that the locale's decimal point does not matter.
static void print_double(Printer *printer, double value) {
    char spelled[32];
    (void)snprintf(spelled, sizeof spelled, "%.16e", fabs(value));
    if (signbit(value)) print_char(printer, '-');
    const char *exponent = strchr(spelled, 'e');
    print_char(printer, spelled[0]);
    print_char(printer, '.');
    print(printer, exponent - 16);
}

void print_number(Printer *printer, Scalar scalar, double value) {
    if (scalar == SCALAR_BOOL)
        print(printer, value != 0 ? "true" : "false");
    else if (scalar == SCALAR_INT && value == INT32_MIN)
        print(printer, "(-2147483647 - 1)");
    else if (scalar <= SCALAR_UINT)
        print_integer(printer, (int64_t)value);
    else if (scalar == SCALAR_DOUBLE && (double)(float)value != value)
        print_double(printer, value);
    else
        text_float(&printer->text, (float)value);
    print_suffix(printer, scalar);
}

// The source's digits, with one on each side of the point.
static bool print_spelled_float(Printer *printer, const Name *spelling) {
    const char *at = spelling->text;
    if (at[0] == '0' ? is_digit(at[1]) || (at[1] | 0x20) == 'x' : at[0] != '.' && !is_digit(at[0])) return false;
    text_reserve(&printer->text, spelling->length + 3);
    char *out = printer->text.next;
    if (*at == '.') *out++ = '0';
    while (is_digit(*at)) *out++ = *at++;
    if (*at == '.' || (*at | 0x20) != 'e') {
        *out++ = '.';
        at += *at == '.';
        if (!is_digit(*at)) *out++ = '0';
        while (is_digit(*at)) *out++ = *at++;
    }
    if ((*at | 0x20) == 'e') {
        do *out++ = *at++;
        while (is_digit(*at) || *at == '-' || *at == '+');
    }
    printer->text.next = out;
    return true;
}

static bool print_spelled_hexadecimal(Printer *printer, const Name *spelling, Scalar scalar) {
    if (spelling->text[0] != '0' || (spelling->text[1] | 0x20) != 'x') return false;
    size_t digits = 0;
    while (digit_value(spelling->text[2 + digits]) < 16) digits++;
    if (digits > 8) return false;
    bool needs_cast = scalar == SCALAR_INT && printer->syntax->unsigned_hexadecimals;
    print(printer, needs_cast ? "int(0x" : "0x");
    text_add(&printer->text, spelling->text + 2, digits);
    if (needs_cast) print_char(printer, ')');
    return true;
}

APART static void spell_literal(Printer *printer, const Inst *inst, Precedence outer) {
    const Literal *literal = ir_literal(printer->module, inst);
    Scalar scalar = type_scalar(inst->type);
    double value = literal->value;
    if (literal->spelling && !signbit(value) && scalar != SCALAR_BOOL) {
        // Near the ends of the range the value may have been clamped or flushed.
        bool ordinary = value == 0 ? literal->spelling->length < 5 : value > 1e-37 && value < 1e38;
        if (scalar >= SCALAR_HALF ? ordinary && print_spelled_float(printer, literal->spelling)
                                  : print_spelled_hexadecimal(printer, literal->spelling, scalar)) {
            print_suffix(printer, scalar);
            return;
        }
    }
    bool bracketed = outer == PRECEDENCE_POSTFIX && signbit(value);
    if (bracketed) print_char(printer, '(');
    print_number(printer, scalar, value);
    if (bracketed) print_char(printer, ')');
}

APART static void print_new_literal(Printer *printer, const Inst *inst, Precedence outer, LiteralText *known) {
    size_t start = text_length(&printer->text);
    spell_literal(printer, inst, outer);
    size_t length = text_length(&printer->text) - start;
    if (length > sizeof known->text || signbit(ir_literal(printer->module, inst)->value)) return;
    text_reserve(&printer->text, sizeof known->text);
    *known = (LiteralText){.length = (uint8_t)length, .literal = inst->immediate, .type = inst->type};
    memcpy(known->text, printer->text.start + start, sizeof known->text);
}

void print_literal(Printer *printer, const Inst *inst, Precedence outer) {
    LiteralText *known = &printer->literal_texts[inst->immediate % LITERAL_TEXTS];
    if (known->literal == inst->immediate && known->type == inst->type)
        text_add_short(&printer->text, known->text, known->length);
    else
        print_new_literal(printer, inst, outer, known);
}
