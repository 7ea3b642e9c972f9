// Evaluates the expression of an #if.
#include "frontend/preprocessor/state.h"

typedef struct Value {
    uint64_t bits;
    bool is_unsigned;
} Value;

typedef struct Evaluation {
    Preprocessor *preprocessor;
    Token token;
    uint32_t depth;
    bool failed;
} Evaluation;

static const uint8_t precedences[TOKEN_ARGUMENT_END] = {
    [TOKEN_QUESTION] = 1,   [TOKEN_OR] = 2,          [TOKEN_AND] = 3,        [TOKEN_BAR] = 4,
    [TOKEN_CARET] = 5,      [TOKEN_AMPERSAND] = 6,   [TOKEN_EQUAL] = 7,      [TOKEN_NOT_EQUAL] = 7,
    [TOKEN_LESS] = 8,       [TOKEN_GREATER] = 8,     [TOKEN_LESS_EQUAL] = 8, [TOKEN_GREATER_EQUAL] = 8,
    [TOKEN_SHIFT_LEFT] = 9, [TOKEN_SHIFT_RIGHT] = 9, [TOKEN_PLUS] = 10,      [TOKEN_MINUS] = 10,
    [TOKEN_STAR] = 11,      [TOKEN_SLASH] = 11,      [TOKEN_PERCENT] = 11,
};
enum { ANY_OPERATOR = 1, NO_OPERATOR = 12 };

bool integer_of(Token token, uint64_t *value, bool *is_unsigned) {
    if (token.kind != TOKEN_NUMBER) return false;
    const char *at = token.name->text;
    unsigned base = *at != '0' ? 10 : (at[1] | 0x20) == 'x' ? 16 : 8;
    if (base == 16) at += 2;
    for (*value = 0; digit_value(*at) < base; at++) *value = *value * base + digit_value(*at);
    for (*is_unsigned = false; *at && strchr("uUlL", *at); at++) *is_unsigned |= (*at | 0x20) == 'u';
    return !*at;
}

static Value fit(const Evaluation *evaluation, Value value) {
    if (evaluation->preprocessor->rules->integers == INTEGERS_64) return value;
    return (Value){value.is_unsigned ? (uint32_t)value.bits : (uint64_t)(int32_t)value.bits, value.is_unsigned};
}

static void advance(Evaluation *evaluation) { evaluation->token = next_expanded(evaluation->preprocessor); }

static Value fail(Evaluation *evaluation, const char *expected) {
    if (!evaluation->failed) report_expected(evaluation->preprocessor, expected, evaluation->token);
    evaluation->failed = true;
    return (Value){0};
}

static void expect(Evaluation *evaluation, TokenKind kind, const char *spelling) {
    if (evaluation->token.kind != kind) fail(evaluation, spelling);
    advance(evaluation);
}

// The operand of `defined` or of the file test, with or without brackets.
static Value read_test(Evaluation *evaluation, bool of_file) {
    Preprocessor *preprocessor = evaluation->preprocessor;
    evaluation->token = next_unexpanded(preprocessor);
    bool bracketed = evaluation->token.kind == TOKEN_LPAREN, result;
    if (of_file) {
        if (!bracketed) PUSH(preprocessor->arena, preprocessor->pending, evaluation->token);
        const char *name = read_include_name(preprocessor, &(SourcePos){0});
        evaluation->failed |= !name;
        result = name && include_exists(preprocessor, name);
    } else {
        if (bracketed) evaluation->token = next_unexpanded(preprocessor);
        if (evaluation->token.kind != TOKEN_WORD) return fail(evaluation, "the name of a macro");
        result = find_macro(preprocessor, evaluation->token.name);
    }
    advance(evaluation);
    if (bracketed) expect(evaluation, TOKEN_RPAREN, "')'");
    return (Value){.bits = result};
}

static Value read_expression(Evaluation *evaluation, unsigned lowest, bool live);

static Value read_word(Evaluation *evaluation) {
    const DialectRules *rules = evaluation->preprocessor->rules;
    Token word = evaluation->token;
    if (word_is(word, "defined")) return read_test(evaluation, false);
    if (word_is(word, rules->file_test)) return read_test(evaluation, true);
    advance(evaluation);
    if (evaluation->token.kind == TOKEN_LPAREN && !evaluation->failed) {
        report_error(evaluation->preprocessor->context, word.pos, "there is no macro '%s' that takes arguments",
                     word.name->text);
        evaluation->failed = true;
    }
    return (Value){.bits = rules->true_is_one && word_is(word, "true")};
}

static Value read_operand(Evaluation *evaluation, bool live) {
    Token token = evaluation->token;
    Value value;
    switch (token.kind) {
    case TOKEN_WORD: return read_word(evaluation);
    case TOKEN_LPAREN:
        advance(evaluation);
        value = read_expression(evaluation, ANY_OPERATOR, live);
        expect(evaluation, TOKEN_RPAREN, "')'");
        return value;
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_TILDE:
    case TOKEN_BANG:
        advance(evaluation);
        value = read_expression(evaluation, NO_OPERATOR, live);
        if (token.kind == TOKEN_BANG) return (Value){.bits = !value.bits};
        if (token.kind != TOKEN_PLUS) value.bits = ~value.bits + (token.kind == TOKEN_MINUS);
        return value;
    default:
        if (!integer_of(token, &value.bits, &value.is_unsigned)) return fail(evaluation, "an integer");
        Integers integers = evaluation->preprocessor->rules->integers;
        value.is_unsigned |= value.bits > (integers == INTEGERS_64 ? INT64_MAX : INT32_MAX);
        value.is_unsigned &= integers != INTEGERS_SIGNED_32;
        advance(evaluation);
        return value;
    }
}

static Value apply(TokenKind symbol, Value left, Value right) {
    bool is_unsigned = left.is_unsigned;
    uint64_t a = left.bits, b = right.bits;
    bool less = is_unsigned ? a < b : (int64_t)a < (int64_t)b;
    uint64_t quotient = !b ? 0 : is_unsigned ? a / b : b == UINT64_MAX ? 0 - a : (uint64_t)((int64_t)a / (int64_t)b);
    switch (symbol) {
    case TOKEN_OR: return (Value){.bits = a || b};
    case TOKEN_AND: return (Value){.bits = a && b};
    case TOKEN_EQUAL: return (Value){.bits = a == b};
    case TOKEN_NOT_EQUAL: return (Value){.bits = a != b};
    case TOKEN_LESS: return (Value){.bits = less};
    case TOKEN_GREATER: return (Value){.bits = !less && a != b};
    case TOKEN_LESS_EQUAL: return (Value){.bits = less || a == b};
    case TOKEN_GREATER_EQUAL: return (Value){.bits = !less};
    case TOKEN_SHIFT_LEFT: return (Value){a << b % 64, is_unsigned};
    case TOKEN_SHIFT_RIGHT: return (Value){is_unsigned ? a >> b % 64 : (uint64_t)((int64_t)a >> b % 64), is_unsigned};
    case TOKEN_BAR: return (Value){a | b, is_unsigned};
    case TOKEN_CARET: return (Value){a ^ b, is_unsigned};
    case TOKEN_AMPERSAND: return (Value){a & b, is_unsigned};
    case TOKEN_PLUS: return (Value){a + b, is_unsigned};
    case TOKEN_MINUS: return (Value){a - b, is_unsigned};
    case TOKEN_STAR: return (Value){a * b, is_unsigned};
    case TOKEN_SLASH: return (Value){quotient, is_unsigned};
    default: return (Value){a - quotient * b, is_unsigned};
    }
}

// A file may also be meant for a compiler that keeps the sign, so a difference is pointed out.
static Value apply_unsigned(Evaluation *evaluation, Token symbol, Value left, Value right, bool live) {
    Value with_sign = fit(evaluation, apply(symbol.kind, left, right));
    left.is_unsigned = right.is_unsigned = true;
    Value without = fit(evaluation, apply(symbol.kind, fit(evaluation, left), fit(evaluation, right)));
    if ((uint32_t)without.bits == (uint32_t)with_sign.bits) return with_sign;
    if (live)
        report_warning(evaluation->preprocessor->context, symbol.pos,
                       "FXC takes a negative number in #if for a large one; --hlsl-version 2021 keeps its sign");
    return without;
}

// Reads operators that bind at least as tightly as `lowest`. What is not `live` cannot divide by zero.
static Value read_expression(Evaluation *evaluation, unsigned lowest, bool live) {
    Context *context = evaluation->preprocessor->context;
    if (++evaluation->depth > LIMIT_NESTING)
        report_fatal(context, evaluation->token.pos, "the condition is nested deeper than the limit of %d",
                     LIMIT_NESTING);
    Value left = fit(evaluation, read_operand(evaluation, live));
    for (Token symbol; !evaluation->failed && precedences[(symbol = evaluation->token).kind] >= lowest;) {
        advance(evaluation);
        if (symbol.kind == TOKEN_QUESTION) {
            Value chosen = read_expression(evaluation, ANY_OPERATOR, live && left.bits);
            expect(evaluation, TOKEN_COLON, "':'");
            Value other = read_expression(evaluation, ANY_OPERATOR, live && !left.bits);
            left = (Value){left.bits ? chosen.bits : other.bits, chosen.is_unsigned || other.is_unsigned};
            continue;
        }
        bool decided = symbol.kind == (left.bits ? TOKEN_OR : TOKEN_AND);
        Value right = read_expression(evaluation, precedences[symbol.kind] + 1U, live && !decided);
        if ((symbol.kind == TOKEN_SLASH || symbol.kind == TOKEN_PERCENT) && !right.bits && live && !evaluation->failed)
            report_error(context, symbol.pos, "the condition divides by zero");
        if (symbol.kind != TOKEN_SHIFT_LEFT && symbol.kind != TOKEN_SHIFT_RIGHT)
            left.is_unsigned = right.is_unsigned |= left.is_unsigned;
        left = fit(evaluation, left);
        right = fit(evaluation, right);
        // FXC has no `%` and no shifts, so a file with them is for another compiler.
        bool drops_sign = evaluation->preprocessor->rules->compares_unsigned &&
                          (symbol.kind == TOKEN_SLASH || precedences[symbol.kind] == precedences[TOKEN_LESS]);
        left = drops_sign ? apply_unsigned(evaluation, symbol, left, right, live)
                          : fit(evaluation, apply(symbol.kind, left, right));
    }
    evaluation->depth--;
    return left;
}

bool evaluate_condition(Preprocessor *preprocessor) {
    Evaluation evaluation = {.preprocessor = preprocessor};
    advance(&evaluation);
    Value value = read_expression(&evaluation, ANY_OPERATOR, true);
    if (evaluation.token.kind != TOKEN_LINE_END) fail(&evaluation, "an operator or the end of the line");
    return value.bits && !evaluation.failed;
}
