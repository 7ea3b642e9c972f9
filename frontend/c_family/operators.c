// Unary, binary and conditional operators.
#include "frontend/c_family/actions.h"

#include "ir/constant.h"

static const uint8_t operator_ops[TOKEN_PARSER_COUNT] = {
    [TOKEN_PLUS] = OP_ADD,
    [TOKEN_MINUS] = OP_SUBTRACT,
    [TOKEN_STAR] = OP_MULTIPLY,
    [TOKEN_SLASH] = OP_DIVIDE,
    [TOKEN_PERCENT] = OP_REMAINDER,
    [TOKEN_SHIFT_LEFT] = OP_SHIFT_LEFT,
    [TOKEN_SHIFT_RIGHT] = OP_SHIFT_RIGHT,
    [TOKEN_AMPERSAND] = OP_BIT_AND,
    [TOKEN_BAR] = OP_BIT_OR,
    [TOKEN_CARET] = OP_BIT_XOR,
    [TOKEN_LESS] = OP_LESS,
    [TOKEN_GREATER] = OP_GREATER,
    [TOKEN_LESS_EQUAL] = OP_LESS_EQUAL,
    [TOKEN_GREATER_EQUAL] = OP_GREATER_EQUAL,
    [TOKEN_EQUAL] = OP_EQUAL,
    [TOKEN_NOT_EQUAL] = OP_NOT_EQUAL,
    [TOKEN_AND] = OP_AND,
    [TOKEN_OR] = OP_OR,
    [TOKEN_XOR] = OP_NOT_EQUAL,
    [TOKEN_INCREMENT] = OP_ADD,
    [TOKEN_DECREMENT] = OP_SUBTRACT,
    [TOKEN_PLUS_ASSIGN] = OP_ADD,
    [TOKEN_MINUS_ASSIGN] = OP_SUBTRACT,
    [TOKEN_STAR_ASSIGN] = OP_MULTIPLY,
    [TOKEN_SLASH_ASSIGN] = OP_DIVIDE,
    [TOKEN_PERCENT_ASSIGN] = OP_REMAINDER,
    [TOKEN_SHIFT_LEFT_ASSIGN] = OP_SHIFT_LEFT,
    [TOKEN_SHIFT_RIGHT_ASSIGN] = OP_SHIFT_RIGHT,
    [TOKEN_AMPERSAND_ASSIGN] = OP_BIT_AND,
    [TOKEN_BAR_ASSIGN] = OP_BIT_OR,
    [TOKEN_CARET_ASSIGN] = OP_BIT_XOR,
};

Op operator_op(unsigned token_kind) { return (Op)operator_ops[token_kind]; }

static const char *op_spelling(Op op) {
    uint16_t kind = TOKEN_PLUS;
    while (operator_ops[kind] != op) kind++;
    return token_spelling((Token){.kind = kind});
}

// A float literal with no suffix takes the precision of what it meets.
static bool is_untyped_float(const Inst *value) {
    if (value->op == OP_NEGATE) value = value->first;
    return value->op == OP_LITERAL && value->type == TYPE_FLOAT && !(value->form & FORM_SUFFIX);
}

Scalar common_scalar(const Inst *left, const Inst *right) {
    Scalar a = type_scalar(left->type), b = type_scalar(right->type);
    if (UNLIKELY((a == SCALAR_HALF && is_untyped_float(right)) || (b == SCALAR_HALF && is_untyped_float(left))))
        return SCALAR_HALF;
    if (UNLIKELY((a == SCALAR_INT && has_either_sign(right)) || (b == SCALAR_INT && has_either_sign(left))))
        return SCALAR_INT;
    return a > b ? a : b;
}

static unsigned smaller(unsigned a, unsigned b) { return a < b ? a : b; }

TypeId common_shape(const Checker *checker, TypeId left, TypeId right) {
    if (type_same_shape(left, right) || type_is_scalar(right)) return left;
    if (type_is_scalar(left)) return right;
    if (!checker->rules.converts_freely) return TYPE_VOID;
    if (type_components(right) == 1) return left;
    if (type_components(left) == 1) return right;
    unsigned rows = smaller(type_rows(left), type_rows(right));
    if (type_is_matrix(left) == type_is_matrix(right))
        return type_matrix(type_scalar(left), smaller(type_columns(left), type_columns(right)), rows);
    TypeId matrix = type_is_matrix(left) ? left : right;
    if (type_components(left) == type_components(right)) return left;
    if (type_columns(matrix) > 1 && type_rows(matrix) > 1) return TYPE_VOID;
    return type_vector(type_scalar(left), smaller(type_components(left), type_components(right)));
}

TypeId check_common_type(Checker *checker, const Inst *left, const Inst *right) {
    if (!type_is_numeric(left->type) || !type_is_numeric(right->type)) return TYPE_VOID;
    TypeId shape = common_shape(checker, left->type, right->type);
    Scalar scalar = common_scalar(left, right);
    bool mixes_bool = (type_scalar(left->type) == SCALAR_BOOL) != (type_scalar(right->type) == SCALAR_BOOL);
    if (shape == TYPE_VOID || (mixes_bool && !checker->rules.converts_freely)) return TYPE_VOID;
    return type_with_scalar(shape, scalar);
}

static Inst *refuse_operands(Checker *checker, Op op, const Inst *left, const Inst *right) {
    if (is_error(left) || is_error(right)) return error_value(checker);
    return check_error(checker, "'%s' cannot take %s and %s", op_spelling(op), check_type_name(checker, left->type),
                       check_type_name(checker, right->type));
}

static Inst *matrix_product(Checker *checker, Inst *left, Inst *right) {
    Module *module = checker->module;
    unsigned inner = type_is_matrix(left->type) ? type_columns(left->type) : type_rows(left->type);
    if (inner != type_rows(right->type) || type_scalar(left->type) == SCALAR_BOOL ||
        type_scalar(right->type) == SCALAR_BOOL)
        return refuse_operands(checker, OP_MULTIPLY, left, right);
    Scalar scalar = common_scalar(left, right);
    return IR(module, OP_MATRIX_PRODUCT, ir_convert(module, left, scalar), ir_convert(module, right, scalar));
}

static Inst *compare_wholes(Checker *checker, Op op, Inst *left, Inst *right) {
    Module *module = checker->module;
    if (left->type != right->type || !type_scalar_count(module, left->type) || type_holds_handle(module, left->type))
        return refuse_operands(checker, op, left, right);
    if (type_is_vector(left->type)) return IR(module, op == OP_EQUAL ? OP_ALL : OP_ANY, IR(module, op, left, right));
    Inst *same = IR(module, OP_SAME, left, right);
    return op == OP_EQUAL ? same : IR(module, OP_NOT, same);
}

static Inst *compound_binary(Checker *checker, Op op, Inst *left, Inst *right) {
    Inst *call = is_error(right) ? NULL : call_operator(checker, op_spelling(op), left, OPERANDS(right));
    if (call) return call;
    if ((op == OP_EQUAL || op == OP_NOT_EQUAL) && !checker->rules.converts_freely)
        return compare_wholes(checker, op, left, right);
    return refuse_operands(checker, op, left, right);
}

static Inst *logical(Checker *checker, Op op, Inst *left, Inst *right, TypeId common) {
    if (!checker->rules.converts_freely && common != TYPE_BOOL) return refuse_operands(checker, op, left, right);
    TypeId type = type_with_scalar(common, SCALAR_BOOL);
    if (checker->rules.short_circuits && type == TYPE_BOOL) op = op == OP_AND ? OP_AND_THEN : OP_OR_ELSE;
    return ir_binary(checker->module, op, type, reshape(checker, left, type), reshape(checker, right, type));
}

static bool takes(const Checker *checker, Op op, TypeId type) {
    if (!(op_table[op].scalars >> type_scalar(type) & 1)) return false;
    if (checker->rules.converts_freely) return true;
    if (op == OP_REMAINDER) return type_is_integer(type);
    return op < OP_LESS || op > OP_GREATER_EQUAL || type_is_scalar(type);
}

// Scalars stay scalars in + - * /, where every target takes them beside a vector.
static Inst *operand(Checker *checker, Op op, Inst *value, TypeId type) {
    return reshape(checker, value, op <= OP_DIVIDE && type_is_scalar(value->type) ? type_component(type) : type);
}

static Inst *mixed_binary(Checker *checker, Op op, Inst *left, Inst *right) {
    bool freely = checker->rules.converts_freely;
    if (!type_is_numeric(left->type) || !type_is_numeric(right->type)) return compound_binary(checker, op, left, right);
    if (op == OP_MULTIPLY && !freely && (type_is_matrix(left->type) || type_is_matrix(right->type)) &&
        !type_is_scalar(left->type) && !type_is_scalar(right->type))
        return matrix_product(checker, left, right);
    TypeId type = check_common_type(checker, left, right);
    if (type == TYPE_VOID) return refuse_operands(checker, op, left, right);
    if (op == OP_AND || op == OP_OR) return logical(checker, op, left, right, type);
    bool equality = op == OP_EQUAL || op == OP_NOT_EQUAL;
    if (freely && !equality && type_scalar(type) == SCALAR_BOOL) type = type_with_scalar(type, SCALAR_INT);
    if (!takes(checker, op, type)) return refuse_operands(checker, op, left, right);
    if (equality && !freely && !type_is_scalar(type)) {
        if (!type_same_shape(left->type, right->type)) return refuse_operands(checker, op, left, right);
        return compare_wholes(checker, op, reshape(checker, left, type), reshape(checker, right, type));
    }
    TypeId right_type = type;
    if (op == OP_SHIFT_LEFT || op == OP_SHIFT_RIGHT) {
        type = type_with_scalar(type, type_scalar(left->type) == SCALAR_UINT ? SCALAR_UINT : SCALAR_INT);
        right_type = type_with_scalar(type, type_scalar(right->type) == SCALAR_UINT ? SCALAR_UINT : SCALAR_INT);
    }
    return ir_binary(checker->module, op, op >= OP_LESS ? type_with_scalar(type, SCALAR_BOOL) : type,
                     operand(checker, op, left, type), operand(checker, op, right, right_type));
}

static bool is_float_vector_or_scalar(TypeId type) { return type >= TYPE_FLOAT && type <= TYPE_FLOAT4; }

Inst *check_binary(Checker *checker, Op op, Inst *left, Inst *right) {
    TypeId a = left->type, b = right->type;
    bool plain = op <= OP_DIVIDE && is_float_vector_or_scalar(a) && is_float_vector_or_scalar(b) &&
                 (a == b || a == TYPE_FLOAT || b == TYPE_FLOAT);
    return plain ? ir_binary(checker->module, op, a > b ? a : b, left, right) : mixed_binary(checker, op, left, right);
}

Inst *check_operator(Checker *checker, unsigned token_kind, Inst *left, Inst *right) {
    if (UNLIKELY(token_kind == TOKEN_XOR)) {
        left = check_condition(checker, left);
        right = check_condition(checker, right);
    }
    return check_binary(checker, operator_op(token_kind), left, right);
}

Inst *check_brackets(Checker *checker, Token bracket, Inst *value) {
    value->form |= FORM_BRACKETS;
    return UNLIKELY(bracket.flags & TOKEN_STARTS_CONSTANT) ? name_macro_constant(checker, bracket.pos, value) : value;
}

Inst *check_unary(Checker *checker, Token sign, Inst *value) {
    Op op = sign.kind == TOKEN_BANG ? OP_NOT : sign.kind == TOKEN_TILDE ? OP_COMPLEMENT : OP_NEGATE;
    bool literal = value->op == OP_LITERAL;
    if (sign.kind == TOKEN_MINUS && has_either_sign(value) && ir_is_number(checker->module, value, -(double)INT32_MIN))
        return ir_int(checker->module, INT32_MIN);
    if (checker->rules.converts_freely && type_is_numeric(value->type) &&
        (op == OP_NOT || type_scalar(value->type) == SCALAR_BOOL))
        value = reshape(checker, value, type_with_scalar(value->type, op == OP_NOT ? SCALAR_BOOL : SCALAR_INT));
    if (!(op_table[op].scalars >> type_scalar(value->type) & 1)) {
        if (is_error(value)) return value;
        Inst *call = call_operator(checker, token_spelling(sign), value, NULL);
        return call ? call
                    : check_error(checker, "'%s' cannot take %s", token_spelling(sign),
                                  check_type_name(checker, value->type));
    }
    value->next = NULL;
    if (sign.kind != TOKEN_PLUS) value = ir_make(checker->module, op, value->type, 0, value);
    return sign.flags & TOKEN_STARTS_CONSTANT && literal ? name_macro_constant(checker, sign.pos, value) : value;
}

static Inst *refuse_arms(Checker *checker, const Inst *if_true, const Inst *if_false) {
    return check_error(checker, "'?:' cannot choose between %s and %s", check_type_name(checker, if_true->type),
                       check_type_name(checker, if_false->type));
}

static Inst *choose(Checker *checker, Op op, Inst *condition, Inst *if_true, Inst *if_false) {
    Module *module = checker->module;
    if (is_error(condition) || is_error(if_true) || is_error(if_false)) return error_value(checker);
    TypeId type = if_true->type == if_false->type ? if_true->type : check_common_type(checker, if_true, if_false);
    if (type == TYPE_VOID && if_true->type != if_false->type) return refuse_arms(checker, if_true, if_false);
    if (type_is_numeric(condition->type) && type_components(condition->type) > 1 && type_is_numeric(type) &&
        checker->rules.converts_freely) {
        TypeId shape = common_shape(checker, type, condition->type);
        if (shape == TYPE_VOID || !check_converts(checker, if_true, shape))
            return refuse_arms(checker, if_true, condition);
        if (!check_converts(checker, if_false, shape)) return refuse_arms(checker, if_false, condition);
        type = type_with_scalar(shape, type_scalar(type));
        condition = reshape(checker, condition, type_with_scalar(shape, SCALAR_BOOL));
        op = OP_SELECT;
    } else if (is_error(condition = check_condition(checker, condition))) {
        return condition;
    }
    if (type_is_numeric(type))
        return IR(module, op, condition, reshape(checker, if_true, type), reshape(checker, if_false, type));
    if (type == TYPE_VOID) return ir_if(module, condition, if_true, if_false);
    if (!type_holds_handle(module, type) && !type_info(module, type)->buffer && !is_block_type(module, type) &&
        type != checker->string_type)
        return IR(module, op, condition, if_true, if_false);
    double known = 0;
    if (ir_evaluate_scalar(module, condition, &known)) return known ? if_true : if_false;
    return check_error(checker,
                       "a texture, sampler or buffer cannot be chosen at run time; choose between its results");
}

Inst *check_select(Checker *checker, Inst *condition, Inst *if_true, Inst *if_false) {
    return choose(checker, OP_SELECT, condition, if_true, if_false);
}

Inst *check_conditional(Checker *checker, Inst *condition, Inst *if_true, Inst *if_false) {
    if (checker->rules.arms_decide_shape && type_is_vector(condition->type) && type_is_scalar(if_true->type) &&
        type_is_scalar(if_false->type))
        condition = reshape(checker, condition, TYPE_BOOL);
    return choose(checker, checker->rules.short_circuits ? OP_CHOOSE : OP_SELECT, condition, if_true, if_false);
}

Inst *check_comma(Checker *checker, Inst *left, Inst *right) {
    if (is_error(left) || is_error(right)) return error_value(checker);
    if (!ir_has_effect(left)) return right;
    enum { LONGEST_EXTENDED = 64 }; // extending a sequence reads all of it
    if (left->op != OP_SEQUENCE || ir_operand(left, LONGEST_EXTENDED) || only_names_resource(checker->module, left))
        return ir_sequence(checker->module, effects_of(checker->module, left), right);
    return ir_sequence(checker->module, list_of_operands(left), right);
}
