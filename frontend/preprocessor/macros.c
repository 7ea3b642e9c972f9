// Reads and keeps macro definitions.
#include "frontend/preprocessor/state.h"

static bool add_parameter(Preprocessor *preprocessor, Macro *macro, Token parameter, uint32_t first) {
    for (uint32_t i = first; i < preprocessor->scratch.count; i++) {
        if (preprocessor->scratch.items[i].name != parameter.name) continue;
        report_error(preprocessor->context, parameter.pos, "the macro has two parameters named '%s'",
                     parameter.name->text);
        return false;
    }
    if (macro->parameter_count++ == MOST_PARAMETERS)
        report_fatal(preprocessor->context, parameter.pos, "a macro may have at most %d parameters", MOST_PARAMETERS);
    PUSH(preprocessor->arena, preprocessor->scratch, parameter);
    return true;
}

// Pushes the parameters that follow the `(` to the scratch stack.
static bool read_parameters(Preprocessor *preprocessor, Lexer *lexer, Macro *macro) {
    uint32_t first = preprocessor->scratch.count;
    macro->takes_arguments = true;
    Token token = lex(lexer);
    if (token.kind == TOKEN_RPAREN) return true;
    for (;; token = lex(lexer)) {
        macro->variadic = token.kind == TOKEN_ELLIPSIS;
        if (macro->variadic) {
            token.name = intern(preprocessor->context, "__VA_ARGS__");
        } else if (token.kind != TOKEN_WORD) {
            report_expected(preprocessor, "the name of a parameter", token);
            return false;
        }
        if (!add_parameter(preprocessor, macro, token, first)) return false;
        token = lex(lexer);
        if (token.kind == TOKEN_RPAREN) return true;
        if (token.kind != TOKEN_COMMA || macro->variadic) {
            report_expected(preprocessor, macro->variadic ? "')'" : "',' or ')'", token);
            return false;
        }
    }
}

static void read_body(Preprocessor *preprocessor, Lexer *lexer, Macro *macro, Token token) {
    Tokens *scratch = &preprocessor->scratch;
    uint32_t first = scratch->count, parameters = first - macro->parameter_count;
    for (token.flags = 0; token.kind != TOKEN_LINE_END; token = lex(lexer)) {
        for (uint32_t i = 0; i < macro->parameter_count && token.kind == TOKEN_WORD; i++) {
            if (scratch->items[parameters + i].name != token.name) continue;
            token.kind = TOKEN_PARAMETER;
            if (scratch->count > first && scratch->items[scratch->count - 1].kind == TOKEN_HASH) {
                token.kind = TOKEN_STRINGIFIED_PARAMETER;
                token.flags = scratch->items[--scratch->count].flags;
            }
            token.flags |= (uint16_t)(i << PARAMETER_SHIFT);
        }
        macro->pastes |= token.kind == TOKEN_PASTE;
        PUSH(preprocessor->arena, *scratch, token);
    }
    macro->count = scratch->count - first;
    if (!macro->count) return;
    size_t size = macro->count * sizeof token;
    macro->body = memcpy(arena_take(preprocessor->arena, size), scratch->items + first, size);
    macro->body_length = macro->body[macro->count - 1].pos - macro->body->pos + 1;
}

Name *read_definition(Preprocessor *preprocessor, Lexer *lexer, Macro *macro) {
    Token name = lex(lexer);
    if (name.kind != TOKEN_WORD) {
        report_expected(preprocessor, "the name of a macro", name);
        return NULL;
    }
    macro->pos = name.pos;
    uint32_t mark = preprocessor->scratch.count;
    Token token = lex(lexer);
    bool valid = true;
    if (token.kind == TOKEN_LPAREN && !(token.flags & TOKEN_AFTER_SPACE)) {
        valid = read_parameters(preprocessor, lexer, macro);
        token = lex(lexer);
    }
    if (valid) read_body(preprocessor, lexer, macro, token);
    preprocessor->scratch.count = mark;
    return valid ? name.name : NULL;
}

void set_macro(Preprocessor *preprocessor, Name *name, const Macro *macro) {
    Macro *previous = name->macro;
    if (previous && previous->since == macro->since) previous = previous->previous;
    name->macro = arena_take(preprocessor->arena, sizeof *macro);
    *name->macro = *macro;
    name->macro->previous = previous;
    name->flags |= NAME_HAS_MACRO;
}

// Segments have the even moments, so this falls between the last one passed and the next.
static uint32_t now(const Preprocessor *preprocessor) { return 2U * preprocessor->epoch + 1; }

void undefine(Preprocessor *preprocessor, Name *name) {
    if (find_macro(preprocessor, name))
        set_macro(preprocessor, name, &(Macro){.since = now(preprocessor), .undefined = true});
}

static bool same_definition(const Macro *a, const Macro *b) {
    if (a->count != b->count || a->takes_arguments != b->takes_arguments || a->parameter_count != b->parameter_count)
        return false;
    for (uint32_t i = 0; i < a->count; i++)
        if (a->body[i].kind != b->body[i].kind || a->body[i].name != b->body[i].name ||
            a->body[i].flags >> PARAMETER_SHIFT != b->body[i].flags >> PARAMETER_SHIFT)
            return false;
    return true;
}

static bool may_be_constant(const Macro *macro) {
    const Token *body = macro->body;
    if (macro->takes_arguments || macro->pastes || !macro->count) return false;
    bool has_sign = body->kind == TOKEN_MINUS || body->kind == TOKEN_PLUS;
    if (body->kind != TOKEN_LPAREN) return macro->count == 1U + has_sign && body[has_sign].kind == TOKEN_NUMBER;
    for (uint32_t i = 0, depth = 0; i < macro->count; i++) {
        depth += body[i].kind == TOKEN_LPAREN;
        if (body[i].kind == TOKEN_RPAREN && !--depth) return i + 1 == macro->count;
    }
    return false;
}

// The constant's note goes before the comments on its line, which start at `first`.
static void note_constant(Preprocessor *preprocessor, Name *name, Macro *macro, Token hash, uint32_t first) {
    ((Token *)macro->body)->flags |= TOKEN_STARTS_CONSTANT;
    Note note = {.kind = NOTE_CONSTANT,
                 .after_blank_line = hash.flags & TOKEN_AFTER_BLANK_LINE,
                 .pos = macro->body->pos,
                 .text = name->text,
                 .length = name->length};
    TokenStream *stream = &preprocessor->stream;
    PUSH(preprocessor->arena, stream->notes, note);
    memmove(stream->notes.items + first + 1, stream->notes.items + first,
            (stream->notes.count - 1 - first) * sizeof note);
    stream->notes.items[first] = note;
}

void run_define(Preprocessor *preprocessor, Token hash) {
    Macro macro = {.since = now(preprocessor)};
    uint32_t first_note = preprocessor->stream.notes.count;
    Name *name = read_definition(preprocessor, &preprocessor->input.lexer, &macro);
    if (!name) return;
    const Macro *earlier = find_macro(preprocessor, name);
    if (earlier && !earlier->gives_way) {
        if (same_definition(earlier, &macro)) return;
        (preprocessor->rules->refuses_redefinition ? report_error : report_warning)(
            preprocessor->context, macro.pos, "the macro '%s' is defined again, differently", name->text);
        report_note(preprocessor->context, earlier->pos, "the earlier definition is here");
    }
    if (macro.takes_arguments)
        preprocessor->stream.notes.count = first_note; // they describe code that has no one place in the output
    else if (preprocessor->input.makes_notes && may_be_constant(&macro))
        note_constant(preprocessor, name, &macro, hash, first_note);
    set_macro(preprocessor, name, &macro);
}

void define_computed_macros(Preprocessor *preprocessor) {
    static const char names[][sizeof "__FILE_NAME_HASH__"] = {
        [COMPUTED_LINE] = "__LINE__",
        [COMPUTED_COUNTER] = "__COUNTER__",
        [COMPUTED_FILE_NUMBER] = "__FILE__",
        [COMPUTED_FILE] = "__FILE__",
        [COMPUTED_FILE_NAME] = "__FILE_NAME__",
        [COMPUTED_FILE_STEM] = "__FILE_STEM__",
        [COMPUTED_FILE_NAME_HASH] = "__FILE_NAME_HASH__",
        [COMPUTED_FILE_STEM_HASH] = "__FILE_STEM_HASH__",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (preprocessor->rules->computed >> i & 1)
            set_macro(preprocessor, intern(preprocessor->context, names[i]),
                      &(Macro){.computed = (uint8_t)i, .gives_way = true});
}

void preprocessor_define(Preprocessor *preprocessor, const char *name, const char *body) {
    Context *context = preprocessor->context;
    if (!body) {
        undefine(preprocessor, intern(context, name));
        return;
    }
    Text *line = &preprocessor->spelling;
    line->next = line->start;
    text_string(line, name);
    text_char(line, ' ');
    text_string(line, body);
    const SourceFile *file =
        source_add_file(&context->sources, "<definition>", line->start, (uint32_t)text_length(line), 0);
    Lexer lexer = lexer_new(context, file->text, file->start);
    lexer.in_directive = true;
    Macro macro = {.since = now(preprocessor), .gives_way = true};
    Name *defined = read_definition(preprocessor, &lexer, &macro);
    if (!defined) return;
    catch_up(preprocessor, defined);
    set_macro(preprocessor, defined, &macro);
}

void preprocessor_define_integer(Preprocessor *preprocessor, const char *name, int64_t value) {
    char digits[sizeof "-9223372036854775808" + 1];
    Text text = {.start = digits, .next = digits, .end = digits + sizeof digits, .arena = preprocessor->arena};
    text_integer(&text, value);
    preprocessor_define(preprocessor, name, text_finish(&text));
}

bool preprocessor_is_defined(Preprocessor *preprocessor, Name *name) { return find_macro(preprocessor, name); }

void preprocessor_define_constant(Preprocessor *preprocessor, const char *name, const char *body) {
    preprocessor_define(preprocessor, name, body);
    PUSH(preprocessor->arena, preprocessor->predefined_constants, intern(preprocessor->context, name));
}

void define_users_macros(Preprocessor *preprocessor) {
    FOR_EACH (macro, preprocessor->context->sources.host->macros)
        preprocessor_define(preprocessor, macro->name, macro->body);
    FOR_EACH (name, preprocessor->predefined_constants) {
        Macro *macro = find_macro(preprocessor, *name);
        if (macro && may_be_constant(macro))
            note_constant(preprocessor, *name, macro, (Token){0}, preprocessor->stream.notes.count);
    }
}
