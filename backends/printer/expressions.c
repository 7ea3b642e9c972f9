// Expressions. The brackets satisfy WGSL, the strictest target, which are also those that a careful C programmer
// writes.
#include "backends/printer/parts.h"
#include "base/blocks.h"

typedef struct Operator {
    char text[5];
    uint8_t precedence, left, right; // its own, and what it asks of its operands
} Operator;

#define SUM PRECEDENCE_SUM, PRECEDENCE_SUM, PRECEDENCE_PRODUCT
#define PRODUCT PRECEDENCE_PRODUCT, PRECEDENCE_PRODUCT, PRECEDENCE_UNARY
#define SHIFT PRECEDENCE_SHIFT, PRECEDENCE_UNARY, PRECEDENCE_UNARY
#define BITS PRECEDENCE_BITS, PRECEDENCE_UNARY, PRECEDENCE_UNARY
#define COMPARISON PRECEDENCE_COMPARISON, PRECEDENCE_SUM, PRECEDENCE_SUM
#define LOGIC PRECEDENCE_LOGIC, PRECEDENCE_COMPARISON, PRECEDENCE_COMPARISON

static const Operator operators[OP_COUNT] = {
    [OP_ADD] = {" + ", SUM},
    [OP_SUBTRACT] = {" - ", SUM},
    [OP_MULTIPLY] = {" * ", PRODUCT},
    [OP_MATRIX_PRODUCT] = {" * ", PRODUCT},
    [OP_DIVIDE] = {" / ", PRODUCT},
    [OP_REMAINDER] = {" % ", PRODUCT},
    [OP_SHIFT_LEFT] = {" << ", SHIFT},
    [OP_SHIFT_RIGHT] = {" >> ", SHIFT},
    [OP_BIT_AND] = {" & ", BITS},
    [OP_BIT_OR] = {" | ", BITS},
    [OP_BIT_XOR] = {" ^ ", BITS},
    [OP_LESS] = {" < ", COMPARISON},
    [OP_LESS_EQUAL] = {" <= ", COMPARISON},
    [OP_GREATER] = {" > ", COMPARISON},
    [OP_GREATER_EQUAL] = {" >= ", COMPARISON},
    [OP_EQUAL] = {" == ", COMPARISON},
    [OP_SAME] = {" == ", COMPARISON},
    [OP_NOT_EQUAL] = {" != ", COMPARISON},
    [OP_AND] = {" && ", LOGIC},
    [OP_AND_THEN] = {" && ", LOGIC},
    [OP_OR] = {" || ", LOGIC},
    [OP_OR_ELSE] = {" || ", LOGIC},
};

static void print_operator(Printer *printer, const Operator *symbol) {
    text_reserve(&printer->text, 4);
    memcpy(printer->text.next, symbol->text, 4);
    printer->text.next += symbol->text[3] ? 4 : 3;
}

static bool open_bracket(Printer *printer, bool wanted) {
    if (wanted) print_char(printer, '(');
    return wanted;
}

static void close_bracket(Printer *printer, bool opened) {
    if (opened) print_char(printer, ')');
}

static void print_binary(Printer *printer, const Inst *inst, Precedence outer) {
    const Operator *symbol = &operators[inst->op];
    const Inst *left = inst->first;
    bool opened = open_bracket(printer, outer > symbol->precedence || ((inst->form & FORM_BRACKETS) && outer));
    bool chained = left->op == inst->op && symbol->precedence <= PRECEDENCE_BITS;
    print_expression(printer, left, chained ? symbol->precedence : symbol->left);
    print_operator(printer, symbol);
    print_expression(printer, left->next, symbol->right);
    close_bracket(printer, opened);
}

static void print_unary(Printer *printer, const Inst *inst, Precedence outer) {
    bool opened = open_bracket(printer, outer > PRECEDENCE_UNARY);
    print_char(printer, inst->op == OP_NEGATE ? '-' : inst->op == OP_NOT ? '!' : '~');
    print_expression(printer, inst->first, PRECEDENCE_POSTFIX);
    close_bracket(printer, opened);
}

static void print_ternary(Printer *printer, const Inst *inst, Precedence outer) {
    bool opened = open_bracket(printer, outer > PRECEDENCE_CHOICE);
    print_expression(printer, inst->first, PRECEDENCE_LOGIC);
    print(printer, " ? ");
    print_expression(printer, inst->first->next, PRECEDENCE_LOGIC);
    print(printer, " : ");
    print_expression(printer, inst->first->next->next, PRECEDENCE_CHOICE);
    close_bracket(printer, opened);
}

// In `f(a < b, c > d)`, a language with templates would read `a<b, c>` as one.
static void print_argument(Printer *printer, const Inst *argument, bool last) {
    bool may_open_template =
        !last && (argument->op == OP_LESS || operators[argument->op].precedence == PRECEDENCE_LOGIC);
    print_expression(printer, argument, may_open_template ? PRECEDENCE_UNARY : PRECEDENCE_ANY);
}

void print_list(Printer *printer, const Inst *first) {
    for (const Inst *operand = first; operand; operand = operand->next) {
        print_argument(printer, operand, !operand->next);
        if (operand->next) print(printer, ", ");
    }
}

static void print_operands(Printer *printer, const Inst *inst) {
    print_char(printer, '(');
    print_list(printer, inst->first);
    print_char(printer, ')');
}

void print_call(Printer *printer, const char *name, const Inst *inst) {
    print(printer, name);
    print_operands(printer, inst);
}

static bool is_pointer(const Printer *printer, const Variable *variable) {
    return (variable->flags & VARIABLE_POINTER) && printer->syntax->pointers;
}

static void print_function_call(Printer *printer, const Inst *call, Precedence outer) {
    (void)outer;
    const Function *function = ir_function(printer->module, call);
    Variable *const *parameter = function->parameters.items;
    print_name(printer, function->name);
    print_char(printer, '(');
    FOR_OPERANDS (argument, call) {
        if (!is_pointer(printer, *parameter++)) {
            print_argument(printer, argument, !argument->next);
        } else if (argument->op == OP_LOAD && is_pointer(printer, ir_variable(printer->module, argument))) {
            print_name(printer, ir_variable(printer->module, argument)->name);
        } else {
            print_char(printer, '&');
            print_expression(printer, argument, PRECEDENCE_UNARY);
        }
        if (argument->next) print(printer, ", ");
    }
    print_char(printer, ')');
}

static void print_load(Printer *printer, const Inst *load, Precedence outer) {
    const Variable *variable = ir_variable(printer->module, load);
    if (!is_pointer(printer, variable)) {
        print_name(printer, variable->name);
        return;
    }
    bool opened = open_bracket(printer, outer >= PRECEDENCE_UNARY);
    print_char(printer, '*');
    print_name(printer, variable->name);
    close_bracket(printer, opened);
}

static void print_member(Printer *printer, const Inst *inst, Precedence outer) {
    (void)outer;
    const Inst *record = inst->first;
    bool bare = printer->syntax->anonymous_buffers && record->op == OP_LOAD && (record->features & FEATURE_BUFFER) &&
                ir_variable(printer->module, record)->resource->anonymous;
    if (!bare) {
        print_expression(printer, record, PRECEDENCE_POSTFIX);
        print_char(printer, '.');
    }
    print_name(printer, ir_member_of(printer->module, inst)->name);
}

static void print_swizzle(Printer *printer, const Inst *inst, Precedence outer) {
    (void)outer;
    print_expression(printer, inst->first, PRECEDENCE_POSTFIX);
    const char *letters = inst->form & FORM_COLOR ? "rgba" : "xyzw";
    text_reserve(&printer->text, 5);
    char *out = printer->text.next;
    *out++ = '.';
    for (unsigned i = 0; i < type_rows(inst->type); i++) *out++ = letters[swizzle_component(inst->immediate, i)];
    printer->text.next = out;
}

static void print_zero_of(Printer *printer, TypeId type) {
    if (type_is_scalar(type)) {
        print_number(printer, type_scalar(type), 0);
        return;
    }
    print_type(printer, type);
    print_char(printer, '(');
    uint32_t parts = type_is_numeric(type) ? 1 : type_length(printer->module, type);
    for (uint32_t i = 0; i < parts; i++) {
        if (i) print(printer, ", ");
        print_zero_of(printer, type_is_numeric(type) ? type_component(type) : type_part(printer->module, type, i));
    }
    print_char(printer, ')');
}

static void print_zero(Printer *printer, const Inst *inst, Precedence outer) {
    (void)outer;
    print_zero_of(printer, inst->type);
}

static void print_assignment(Printer *printer, const Inst *inst, Precedence outer) {
    (void)outer;
    const Inst *place = inst->first;
    bool update = inst->op == OP_UPDATE;
    if (update && (inst->form & FORM_INCREMENT) && (place->type == TYPE_INT || place->type == TYPE_UINT)) {
        print_expression(printer, place, PRECEDENCE_POSTFIX);
        print(printer, inst->immediate == OP_ADD ? "++" : "--");
        return;
    }
    print_expression(printer, place, PRECEDENCE_ANY);
    if (update) {
        print_operator(printer, &operators[inst->immediate]);
        printer->text.next--;
        print(printer, "= ");
    } else {
        print(printer, " = ");
    }
    print_expression(printer, place->next, PRECEDENCE_ANY);
}

static void print_index(Printer *printer, const Inst *inst, Precedence outer) {
    (void)outer;
    print_expression(printer, inst->first, PRECEDENCE_POSTFIX);
    print_char(printer, '[');
    print_expression(printer, inst->first->next, PRECEDENCE_ANY);
    print_char(printer, ']');
}

static void print_constructor(Printer *printer, const Inst *inst, Precedence outer) {
    (void)outer;
    print_type(printer, inst->type);
    print_operands(printer, inst);
}

static void refuse_op(Printer *printer, const Inst *inst, Precedence outer) {
    (void)outer;
    print_unsupported(printer, inst, arena_format(printer->text.arena, "'%s'", op_table[inst->op].name));
}

static ExpressionWriter *default_writer(Op op) {
    switch (op) {
    case OP_LITERAL: return print_literal;
    case OP_ZERO: return print_zero;
    case OP_LOAD: return print_load;
    case OP_MEMBER: return print_member;
    case OP_SWIZZLE: return print_swizzle;
    case OP_INDEX: return print_index;
    case OP_CONSTRUCT:
    case OP_SPLAT:
    case OP_CONVERT: return print_constructor;
    case OP_NEGATE:
    case OP_NOT:
    case OP_COMPLEMENT: return print_unary;
    case OP_SELECT:
    case OP_CHOOSE: return print_ternary;
    case OP_CALL: return print_function_call;
    case OP_STORE:
    case OP_UPDATE: return print_assignment;
    default: return operators[op].precedence ? print_binary : refuse_op;
    }
}

void print_default(Printer *printer, const Inst *inst, Precedence outer) {
    default_writer(inst->op)(printer, inst, outer);
}

static bool has_loose_operator(const char *text) {
    for (int depth = 0; *text; text++) {
        depth += (*text == '(' || *text == '[') - (*text == ')' || *text == ']');
        if (*text == ' ' && !depth) return true;
    }
    return false;
}

// Writes up to the first mark for an operand, or the end, and gives what is left.
static const char *print_fixed_part(Printer *printer, const char *at) {
    char *out = printer->text.next;
    for (const char *end = printer->text.end; *at && *at != '$' && *at != '#';) {
        if (UNLIKELY(end - out < 2)) {
            printer->text.next = out;
            text_grow(&printer->text, 1);
            out = printer->text.next;
            end = printer->text.end;
        }
        *out++ = *at++;
    }
    printer->text.next = out;
    return at;
}

void print_template(Printer *printer, const char *text, const Inst *inst, Precedence outer) {
    bool prefixed = outer == PRECEDENCE_POSTFIX && (*text == '-' || *text == '!' || *text == '~' || *text == '(');
    bool opened = open_bracket(printer, prefixed || (outer && has_loose_operator(text)));
    const char *at = print_fixed_part(printer, text);
    if (!*at && printer->text.next[-1] != ')') print_operands(printer, inst);
    for (; *at; at = print_fixed_part(printer, at + 1)) {
        bool tight = *at++ == '#';
        if (*at == 'T')
            print_type(printer, inst->type);
        else if (*at == '*')
            print_list(printer, inst->first);
        else if (tight)
            print_expression(printer, ir_operand(inst, (unsigned)(*at - '0')), PRECEDENCE_POSTFIX);
        else
            print_argument(printer, ir_operand(inst, (unsigned)(*at - '0')), at[1] != ',');
    }
    close_bracket(printer, opened);
}

static void print_row_as_call(Printer *printer, const Inst *inst, Precedence outer) {
    (void)outer;
    const char *name = spelling_of(printer->syntax, inst->op);
    text_add_short(&printer->text, name, word_length_in(block_at(name)));
    print_operands(printer, inst);
}

static void print_row_as_template(Printer *printer, const Inst *inst, Precedence outer) {
    print_template(printer, spelling_of(printer->syntax, inst->op), inst, outer);
}

static ExpressionWriter *row_writer(const Printer *printer, const Inst *inst) {
    const char *row = spelling_of(printer->syntax, inst->op);
    if (!*row) return default_writer(inst->op);
    return row[word_length_in(block_at(row))] ? print_row_as_template : print_row_as_call;
}

static void print_by_hook(Printer *printer, const Inst *inst, Precedence outer) {
    if (!printer->syntax->instruction(printer, inst, outer)) row_writer(printer, inst)(printer, inst, outer);
}

void print_first_of_its_op(Printer *printer, const Inst *inst, Precedence outer) {
    printer->writers[inst->op] =
        *printer->syntax->spellings[inst->op] == '?' ? print_by_hook : row_writer(printer, inst);
    print_expression(printer, inst, outer);
}
