// Expands macros. A replacement is built on the scratch stack, then moved to `pending` to be scanned again.
#include "frontend/preprocessor/state.h"

enum { LEADING_FLAGS = TOKEN_AFTER_BLANK_LINE | TOKEN_AFTER_SPACE };

static void spend(Preprocessor *preprocessor, size_t tokens, SourcePos pos) {
    if (UNLIKELY(tokens > LIMIT_MACRO_TOKENS - preprocessor->macro_tokens))
        report_fatal(preprocessor->context, pos, "macros expand to more than the limit of %d tokens",
                     LIMIT_MACRO_TOKENS);
    preprocessor->macro_tokens += (uint32_t)tokens;
}

static void descend(Preprocessor *preprocessor, SourcePos pos) {
    if (UNLIKELY(++preprocessor->macro_depth > LIMIT_MACRO_DEPTH))
        report_fatal(preprocessor->context, pos, "macros are nested deeper than the limit of %d", LIMIT_MACRO_DEPTH);
}

static Token *extend(Preprocessor *preprocessor, Tokens *tokens, uint32_t more) {
    while (UNLIKELY(tokens->count + more >= tokens->capacity))
        tokens->items = vector_grow(preprocessor->arena, tokens->items, &tokens->capacity, sizeof(Token));
    tokens->count += more;
    return tokens->items + tokens->count - more;
}

// Makes `count` tokens, then `last`, the next to be read. `shift` is added to their positions.
static void read_next(Preprocessor *preprocessor, const Token *tokens, uint32_t count, Token last, SourcePos shift) {
    Token *to = extend(preprocessor, &preprocessor->pending, count + 1);
    *to = last;
    for (uint32_t i = count; i-- > 0;) {
        *++to = tokens[i];
        to->pos += shift;
    }
}

void end_expansion(Preprocessor *preprocessor, Token marker) {
    find_macro(preprocessor, marker.name)->expanding_at = marker.flags;
    preprocessor->macro_depth--;
}

static void rescan(Preprocessor *preprocessor, Macro *macro, Token use, const Token *tokens, uint32_t count,
                   SourcePos shift) {
    if (!count) return;
    descend(preprocessor, use.pos);
    read_next(preprocessor, tokens, count, (Token){TOKEN_MACRO_END, macro->expanding_at, use.pos, use.name}, shift);
    macro->expanding_at = preprocessor->level.depth;
    preprocessor->pending.items[preprocessor->pending.count - 1].flags |= use.flags & LEADING_FLAGS;
}

// The macro that the token starts, if any. A name met inside its own expansion is marked never to expand.
static Macro *macro_to_expand(Preprocessor *preprocessor, Token *token) {
    if (token->kind != TOKEN_WORD || token->flags & TOKEN_NEVER_EXPANDS) return NULL;
    Macro *macro = find_macro(preprocessor, token->name);
    if (!macro || macro->expanding_at != preprocessor->level.depth) return macro;
    token->flags |= TOKEN_NEVER_EXPANDS;
    return NULL;
}

static bool ends_text(Token token) {
    return token.kind == TOKEN_END || token.kind == TOKEN_LINE_END || token.kind == TOKEN_ARGUMENT_END;
}

static void put_back(Preprocessor *preprocessor, Token token) {
    if (token.kind != TOKEN_END && token.kind != TOKEN_LINE_END)
        PUSH(preprocessor->arena, preprocessor->pending, token);
}

// Reads up to the closing bracket, and pushes one Argument for each parameter.
static bool read_arguments(Preprocessor *preprocessor, const Macro *macro, Token use) {
    Tokens *scratch = &preprocessor->scratch;
    uint32_t given = 0, start = scratch->count, first = start;
    for (uint32_t depth = 0, brackets = 0;;) {
        Token token = next_unexpanded(preprocessor);
        if (ends_text(token)) {
            report_error(preprocessor->context, use.pos, "the arguments of the macro '%s' have no closing ')'",
                         use.name->text);
            put_back(preprocessor, token);
            return false;
        }
        bool closes = token.kind == TOKEN_RPAREN && !depth--;
        if (closes || (token.kind == TOKEN_COMMA && !depth && !brackets &&
                       !(macro->variadic && given + 1 == macro->parameter_count))) {
            if (given++ < macro->parameter_count)
                PUSH(preprocessor->arena, preprocessor->arguments, (Argument){.start = start, .end = scratch->count});
            start = scratch->count;
            if (closes) break;
            continue;
        }
        depth += token.kind == TOKEN_LPAREN;
        if (preprocessor->rules->brackets_hold_commas && !depth) {
            brackets += token.kind == TOKEN_LBRACE || token.kind == TOKEN_LBRACKET;
            brackets -= brackets && (token.kind == TOKEN_RBRACE || token.kind == TOKEN_RBRACKET);
        }
        macro_to_expand(preprocessor, &token);
        spend(preprocessor, 1, use.pos);
        PUSH(preprocessor->arena, *scratch, token);
    }
    if (macro->variadic && given + 1 == macro->parameter_count) {
        PUSH(preprocessor->arena, preprocessor->arguments, (Argument){.start = start, .end = start});
        return true;
    }
    if (given == macro->parameter_count || (given == 1 && start == first && !macro->parameter_count)) return true;
    unsigned needed = macro->parameter_count - macro->variadic;
    report_error(preprocessor->context, use.pos, "the macro '%s' takes %s%u argument%s, not %u", use.name->text,
                 macro->variadic ? "at least " : "", needed, needed == 1 ? "" : "s", given);
    report_note(preprocessor->context, macro->pos, "it is defined here");
    return false;
}

static bool has_macro(const Preprocessor *preprocessor, Argument argument) {
    for (const Token *token = preprocessor->scratch.items + argument.start; argument.start++ < argument.end; token++)
        if (token->kind == TOKEN_WORD && token->name->flags & NAME_HAS_MACRO) return true;
    return false;
}

static void expand_argument(Preprocessor *preprocessor, uint32_t index, SourcePos pos) {
    Argument argument = preprocessor->arguments.items[index];
    if (argument.expanded_end || argument.start == argument.end) return;
    argument.expanded_start = argument.start;
    argument.expanded_end = argument.end;
    if (has_macro(preprocessor, argument)) {
        descend(preprocessor, pos);
        read_next(preprocessor, preprocessor->scratch.items + argument.start, argument.end - argument.start,
                  (Token){.kind = TOKEN_ARGUMENT_END}, 0);
        argument.expanded_start = preprocessor->scratch.count;
        for (Token token; (token = next_expanded(preprocessor)).kind != TOKEN_ARGUMENT_END;)
            PUSH(preprocessor->arena, preprocessor->scratch, token);
        argument.expanded_end = preprocessor->scratch.count;
        preprocessor->macro_depth--;
    }
    preprocessor->arguments.items[index] = argument;
}

static void spell(Text *text, Token token) {
    if (token.kind != TOKEN_STRING) {
        text_string(text, token_spelling(token));
        return;
    }
    text_char(text, '"');
    for (const char *at = token.name->text; *at; at++) {
        if (strchr("\"\\\n", *at)) text_char(text, '\\');
        text_char(text, (char)(*at == '\n' ? 'n' : *at));
    }
    text_char(text, '"');
}

static Name *stringify(Preprocessor *preprocessor, Argument argument, SourcePos pos) {
    Text *text = &preprocessor->spelling;
    text->next = text->start;
    for (uint32_t i = argument.start; i < argument.end; i++) {
        Token token = preprocessor->scratch.items[i];
        if (i > argument.start && token.flags & TOKEN_AFTER_SPACE) text_char(text, ' ');
        spend(preprocessor, token.name ? token.name->length / sizeof token + 1 : 1, pos);
        spell(text, token);
    }
    return names_intern(&preprocessor->context->names, text->start, text_length(text));
}

// Joins `right` to the token on top of the scratch stack. What is not one token stays several, as in FXC and ReShade.
static void paste(Preprocessor *preprocessor, Token right) {
    Token left = preprocessor->scratch.items[--preprocessor->scratch.count];
    Text *text = &preprocessor->spelling;
    text->next = text->start;
    spell(text, left);
    spell(text, right);
    spend(preprocessor, text_length(text) / sizeof left, left.pos);
    text_reserve(text, SOURCE_PADDING);
    memset(text->next, 0, SOURCE_PADDING);
    Lexer lexer = lexer_new(preprocessor->context, text->start, 0);
    if (left.kind == TOKEN_SLASH && (right.kind == TOKEN_SLASH || right.kind == TOKEN_STAR))
        report_error(preprocessor->context, left.pos, "'##' cannot make the start of a comment");
    lexer.next_flags = left.flags & LEADING_FLAGS;
    for (Token token; (token = lex(&lexer)).kind != TOKEN_TEXT_END;) {
        token.pos = left.pos;
        PUSH(preprocessor->arena, preprocessor->scratch, token);
    }
}

static bool is_expanded(const Preprocessor *preprocessor, const Macro *macro, uint32_t i) {
    if (macro->body[i].kind != TOKEN_PARAMETER) return false;
    if (!macro->pastes || preprocessor->rules->expands_before_pasting) return true;
    return !(i && macro->body[i - 1].kind == TOKEN_PASTE) &&
           !(i + 1 < macro->count && macro->body[i + 1].kind == TOKEN_PASTE);
}

// Pushes scratch tokens again, with the spacing of `parameter`.
static void copy_argument(Preprocessor *preprocessor, uint32_t start, uint32_t end, Token parameter) {
    if (start == end) return;
    spend(preprocessor, end - start, parameter.pos);
    Token *to = extend(preprocessor, &preprocessor->scratch, end - start);
    memcpy(to, preprocessor->scratch.items + start, (end - start) * sizeof *to);
    to->flags = (uint16_t)((to->flags & ~LEADING_FLAGS) | (parameter.flags & TOKEN_AFTER_SPACE));
}

// Builds the replacement on top of the scratch stack, and returns where it starts.
static uint32_t substitute(Preprocessor *preprocessor, const Macro *macro, uint32_t first_argument, SourcePos shift) {
    Tokens *scratch = &preprocessor->scratch;
    for (uint32_t i = 0; i < macro->count; i++)
        if (is_expanded(preprocessor, macro, i))
            expand_argument(preprocessor, first_argument + (macro->body[i].flags >> PARAMETER_SHIFT),
                            macro->body[i].pos + shift);

    uint32_t start = scratch->count, left = start; // where the operand before a `##` starts
    for (uint32_t i = 0; i < macro->count; i++) {
        Token token = macro->body[i];
        if (token.kind == TOKEN_PASTE) continue;
        token.pos += shift;
        if (!i || macro->body[i - 1].kind != TOKEN_PASTE) left = scratch->count;
        bool joins = left < scratch->count;
        uint32_t number = token.flags >> PARAMETER_SHIFT;
        if (token.kind == TOKEN_PARAMETER) {
            Argument argument = preprocessor->arguments.items[first_argument + number];
            if (is_expanded(preprocessor, macro, i))
                argument.start = argument.expanded_start, argument.end = argument.expanded_end;
            bool empty = argument.start == argument.end;
            if (joins && macro->variadic && number + 1 == macro->parameter_count &&
                macro->body[i - 2].kind == TOKEN_COMMA)
                scratch->count -= empty; // `, ## __VA_ARGS__`
            else if (joins && !empty)
                paste(preprocessor, scratch->items[argument.start++]);
            copy_argument(preprocessor, argument.start, argument.end, token);
            continue;
        }
        if (token.kind == TOKEN_STRINGIFIED_PARAMETER)
            token = (Token){TOKEN_STRING, token.flags & LEADING_FLAGS, token.pos,
                            stringify(preprocessor, preprocessor->arguments.items[first_argument + number], token.pos)};
        if (joins)
            paste(preprocessor, token);
        else
            PUSH(preprocessor->arena, *scratch, token);
    }
    if (macro->pastes) // a constant may have lost its last token
        for (uint32_t i = start; i < scratch->count; i++) scratch->items[i].flags &= (uint16_t)~TOKEN_STARTS_CONSTANT;
    return start;
}

static void replace(Preprocessor *preprocessor, Macro *macro, Token use, uint32_t first_argument) {
    if (!macro->count) return;
    spend(preprocessor, macro->count + 1, use.pos);
    SourcePos body = macro->body->pos;
    SourcePos shift =
        source_add_expansion(&preprocessor->context->sources, use.name, body, macro->body_length, use.pos) - body;
    if (!macro->parameter_count && !macro->pastes) {
        rescan(preprocessor, macro, use, macro->body, macro->count, shift);
        return;
    }
    uint32_t start = substitute(preprocessor, macro, first_argument, shift);
    if (preprocessor->scratch.count > start)
        rescan(preprocessor, macro, use, preprocessor->scratch.items + start, preprocessor->scratch.count - start, 0);
}

// The low half of 64-bit FNV-1a, which is what std::hash gives ReShade on Windows.
static uint32_t reshade_hash(const char *text) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *text; text++) hash = (hash ^ (unsigned char)*text) * 0x100000001B3U;
    return (uint32_t)hash;
}

static Token compute(Preprocessor *preprocessor, Computed what, Token token) {
    Context *context = preprocessor->context;
    const char *path = preprocessor->input.file->path;
    if (what == COMPUTED_FILE_NAME || what == COMPUTED_FILE_NAME_HASH) path = path_name(path);
    if (what == COMPUTED_FILE_STEM || what == COMPUTED_FILE_STEM_HASH) path = path_stem(&context->arena, path);
    int64_t value;
    switch (what) {
    case COMPUTED_LINE:
        value = source_line(&context->sources, source_outside_macros(&context->sources, token.pos)) +
                preprocessor->input.line_shift;
        break;
    case COMPUTED_COUNTER: value = preprocessor->counter++; break;
    case COMPUTED_FILE_NUMBER: value = preprocessor->input.file_number; break;
    case COMPUTED_FILE_NAME_HASH:
    case COMPUTED_FILE_STEM_HASH: value = reshade_hash(path); break;
    default: return (Token){TOKEN_STRING, token.flags, token.pos, intern(context, path)};
    }
    Text *text = &preprocessor->spelling;
    text->next = text->start;
    text_integer(text, value);
    return (Token){TOKEN_NUMBER, token.flags, token.pos, intern(context, text_finish(text))};
}

Token expand_from(Preprocessor *preprocessor, Token token) {
    for (Macro *macro; (macro = macro_to_expand(preprocessor, &token)); token = next_unexpanded(preprocessor)) {
        if (macro->computed) return compute(preprocessor, macro->computed, token);
        if (macro->takes_arguments) {
            Token after = next_unexpanded(preprocessor);
            if (after.kind != TOKEN_LPAREN) {
                put_back(preprocessor, after);
                return token;
            }
        }
        uint32_t scratch_mark = preprocessor->scratch.count, first_argument = preprocessor->arguments.count;
        bool called = !macro->takes_arguments || read_arguments(preprocessor, macro, token);
        // A directive among the arguments may have changed the macro, or the text may have ended.
        if (called && find_macro(preprocessor, token.name) != macro)
            report_error(preprocessor->context, token.pos, "the macro '%s' changes inside its own arguments",
                         token.name->text);
        else if (called)
            replace(preprocessor, macro, token, first_argument);
        preprocessor->scratch.count = scratch_mark;
        preprocessor->arguments.count = first_argument;
    }
    return token;
}
