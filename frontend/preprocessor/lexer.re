#include "frontend/preprocessor/lexer.h"

#include "base/blocks.h"

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = at;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;
    re2c:yych:conversion = 1;

    splice = "\\" [ \t]* "\n";
    // Pasted from a web page: no-break, fixed-width and zero-width spaces, and a stray byte-order mark.
    wide_space = "\xC2\xA0" | "\xE2\x80" [\x80-\x8B\xAF] | "\xE3\x80\x80" | "\xEF\xBB\xBF";
    space = [ \t];
    letter = [a-zA-Z_];
    alphanumeric = [a-zA-Z_0-9];
    digits = [0-9]+;
    exponent = [eE] [+-]? digits;
    // An x or r straight after the point starts a swizzle, as in `1.xxx`.
    point = digits "." ((digits exponent? | exponent | [a-zA-Z_] \ [xr]) alphanumeric*)? | "." digits exponent? alphanumeric*;
    number = digits exponent? alphanumeric* | point | digits ".#INF" [fF]?;
    string_body = ([^"\\\n\x00] | "\\" [^\x00])*;
*/

static bool is_space(char character) { return character == ' ' || character == '\t'; }

static inline const char *after_spaces(const char *at) {
    for (;; at += sizeof(ByteBlock)) {
        ByteBlock block = block_at(at);
        unsigned count = first_match(~((block == ' ') | (block == '\t')));
        if (count < sizeof block) return at + count;
    }
}

static const char *before_spaces(const Lexer *lexer, const char *at) {
    while (at > lexer->start && is_space(at[-1])) at--;
    return at;
}

// `at` follows the `//`.
static const char *line_comment_end(const Lexer *lexer, const char *at) {
    while (*(at = find_byte_or_end(at, '\n')) && at[-1] == '\\' && lexer->continues_comments) at++;
    return at;
}

static const char *before_splices(const char *at) {
    while (at[-1] == '\n' && at[-2] == '\\') at -= 2;
    return at;
}

const char *block_comment_end(const char *at, bool joins_tokens) {
    for (const char *start = at; *at && *(at = find_byte_or_end(at + 1, '/'));) {
        const char *after_star = joins_tokens ? before_splices(at) : at;
        if (after_star > start && after_star[-1] == '*') return at + 1;
    }
    return NULL;
}

static void keep_comment(Lexer *lexer, const char *start, const char *end, unsigned flags) {
    const char *before = before_spaces(lexer, start), *text = start;
    size_t length = (size_t)(end - start);
    if (UNLIKELY(start[1] == '*' && end[-2] != '*')) { // its end is split over lines
        length = (size_t)(before_splices(end - 1) - start) + 1;
        text = arena_format(&lexer->context->arena, "%.*s/%*s", (int)length - 1, start, (int)sizeof(ByteBlock), "");
    }
    PUSH(&lexer->context->arena, lexer->stream->notes,
         (Note){.kind = NOTE_COMMENT,
                .trailing = before > lexer->start && before[-1] != '\n',
                .after_blank_line = flags & TOKEN_AFTER_BLANK_LINE,
                .pos = lexer_pos(lexer, start),
                .text = text,
                .length = (uint32_t)length});
}

// `at` follows the backslash. Returns what follows the escape.
static const char *add_escape(Text *text, const char *at) {
    static const char letters[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
    bool hexadecimal = *at == 'x' && digit_value(at[1]) < 16;
    if (!hexadecimal && digit_value(*at) >= 8) {
        const char *letter = strchr(letters, *at);
        if (*at != '\n') text_add(text, letter ? &meanings[letter - letters] : at, 1);
        return at + 1;
    }
    unsigned base = hexadecimal ? 16 : 8, value = 0;
    const char *end = at + 3;
    for (at += hexadecimal; at < end && digit_value(*at) < base; at++) value = value * base + digit_value(*at);
    // Names hold valid UTF-8 and no zeros: a high byte is read as Latin-1, and a zero, which ends each of ReShade's
    // ui_items, becomes a line end.
    if (!(value & 0xFF)) value = '\n';
    if (value & 0x80) text_char(text, (char)(0xC0 | (value >> 6 & 3)));
    text_char(text, (char)(value & 0x80 ? value & 0xBF : value));
    return at;
}

// The text with its escapes resolved and its continued lines joined.
static Name *intern_escaped(Context *context, const char *at, const char *end) {
    if (!memchr(at, '\\', (size_t)(end - at))) return names_intern(&context->names, at, (size_t)(end - at));
    Text text = text_new(context);
    text_reserve(&text, (size_t)(end - at));
    for (const char *escape; (escape = memchr(at, '\\', (size_t)(end - at))); at = add_escape(&text, escape + 1))
        text_add(&text, at, (size_t)(escape - at));
    text_add(&text, at, (size_t)(end - at));
    return names_intern(&context->names, text.start, text_length(&text));
}

#define GIVE(kind, name)                                                                                               \
    do {                                                                                                               \
        lexer->cursor = at;                                                                                            \
        return (Token){kind, (uint16_t)flags, lexer_pos(lexer, start), name};                                          \
    } while (0)
#define PUNCTUATION(kind) GIVE(TOKEN_##kind, NULL)
// lexer_scan calls nothing but in its last step, so it need not save registers.
#define NAMED(name_it, kind, from, to)                                                                                 \
    do {                                                                                                               \
        lexer->cursor = at;                                                                                            \
        return name_it(lexer, (Token){kind, (uint16_t)flags, lexer_pos(lexer, start), NULL}, from, to);                \
    } while (0)
#define SPELLED(kind)                                                                                                  \
    do {                                                                                                               \
        Name *name = names_find_short(&lexer->context->names, start, (size_t)(at - start));                            \
        if (name) GIVE(kind, name);                                                                                    \
        NAMED(as_spelled, kind, start, at);                                                                            \
    } while (0)

static __attribute__((noinline)) Token as_spelled(Lexer *lexer, Token token, const char *start, const char *end) {
    token.name = names_intern_padded(&lexer->context->names, start, (size_t)(end - start));
    return token;
}

static __attribute__((noinline)) Token unescaped(Lexer *lexer, Token token, const char *start, const char *end) {
    token.name = intern_escaped(lexer->context, start, end);
    return token;
}

static __attribute__((noinline)) Token as_character_code(Lexer *lexer, Token token, const char *start, const char *end) {
    bool zero = start[0] == '\\' && start[1] == '0';
    unsigned char character = zero ? 0 : (unsigned char)*intern_escaped(lexer->context, start, end)->text;
    token.name = intern(lexer->context, arena_format(&lexer->context->arena, "%d", character));
    return token;
}

// A word that is known up to `at`, and may go on past a block or on the next line.
static __attribute__((noinline)) Token as_long_word(Lexer *lexer, Token token, const char *start, const char *at) {
    const char *end = at;
    bool spliced = false;
    for (;;) {
        while (at[0] == '\\' && at[1] == '\n') at += 2;
        unsigned length = word_length_in(block_at(at));
        if (!length) break;
        spliced |= at != end;
        end = at += length;
    }
    lexer->cursor = end;
    return (spliced ? unescaped : as_spelled)(lexer, token, start, end);
}

Token lexer_scan(Lexer *lexer) {
    const char *at = lexer->cursor, *start, *marker;
    unsigned flags = lexer->next_flags;
    lexer->next_flags = 0;
    // Branching on the one space between tokens would be mispredicted half the time.
    flags |= *at == ' ' ? TOKEN_AFTER_SPACE : 0;
    at += *at == ' ';
again:
    start = at;
    /*!re2c
    space+ | splice | wide_space | [\f\v] { flags |= TOKEN_AFTER_SPACE; goto again; }
    "\\" space* "\x00" { at--; goto again; }
    "\n" {
        if (UNLIKELY(lexer->in_directive)) { at = start; PUNCTUATION(LINE_END); }
        at = after_spaces(at);
        flags |= *at == '\n' ? TOKEN_AFTER_SPACE | TOKEN_AFTER_BLANK_LINE : TOKEN_AFTER_SPACE;
        goto again;
    }
    "\x00" { at = start; GIVE(lexer->in_directive ? TOKEN_LINE_END : TOKEN_TEXT_END, NULL); }
    "//" | "/*" { PUNCTUATION(COMMENT); }

    letter {
        at = start + word_length_in(block_at(start));
        if (UNLIKELY(at == start + sizeof(ByteBlock) || *at == '\\')) NAMED(as_long_word, TOKEN_WORD, start, at);
        SPELLED(TOKEN_WORD);
    }
    number { SPELLED(TOKEN_NUMBER); }
    digits "." [xr] { at -= 2; SPELLED(TOKEN_NUMBER); }
    number (("\\\n")+ [a-zA-Z_0-9.]+)+ { NAMED(unescaped, TOKEN_NUMBER, start, at); }
    ["] string_body ["] { NAMED(unescaped, TOKEN_STRING, start + 1, at - 1); }
    ["] string_body { NAMED(as_spelled, TOKEN_INVALID, start, start + 1); }
    "'" ([ -~] \ ['\\] | "\\" [ -~]) "'" { NAMED(as_character_code, TOKEN_NUMBER, start + 1, at - 1); }

    "(" { PUNCTUATION(LPAREN); }        ")" { PUNCTUATION(RPAREN); }
    "[" { PUNCTUATION(LBRACKET); }      "]" { PUNCTUATION(RBRACKET); }
    "{" { PUNCTUATION(LBRACE); }        "}" { PUNCTUATION(RBRACE); }
    "." { PUNCTUATION(DOT); }           "," { PUNCTUATION(COMMA); }
    ":" { PUNCTUATION(COLON); }         "::" { PUNCTUATION(SCOPE); }
    ";" { PUNCTUATION(SEMICOLON); }     "?" { PUNCTUATION(QUESTION); }
    "+" { PUNCTUATION(PLUS); }          "+=" { PUNCTUATION(PLUS_ASSIGN); }
    "-" { PUNCTUATION(MINUS); }         "-=" { PUNCTUATION(MINUS_ASSIGN); }
    "*" { PUNCTUATION(STAR); }          "*=" { PUNCTUATION(STAR_ASSIGN); }
    "/" { PUNCTUATION(SLASH); }         "/=" { PUNCTUATION(SLASH_ASSIGN); }
    "%" { PUNCTUATION(PERCENT); }       "%=" { PUNCTUATION(PERCENT_ASSIGN); }
    "<<" { PUNCTUATION(SHIFT_LEFT); }   "<<=" { PUNCTUATION(SHIFT_LEFT_ASSIGN); }
    ">>" { PUNCTUATION(SHIFT_RIGHT); }  ">>=" { PUNCTUATION(SHIFT_RIGHT_ASSIGN); }
    "&" { PUNCTUATION(AMPERSAND); }     "&=" { PUNCTUATION(AMPERSAND_ASSIGN); }
    "|" { PUNCTUATION(BAR); }           "|=" { PUNCTUATION(BAR_ASSIGN); }
    "^" { PUNCTUATION(CARET); }         "^=" { PUNCTUATION(CARET_ASSIGN); }
    "<" { PUNCTUATION(LESS); }          "<=" { PUNCTUATION(LESS_EQUAL); }
    ">" { PUNCTUATION(GREATER); }       ">=" { PUNCTUATION(GREATER_EQUAL); }
    "=" { PUNCTUATION(ASSIGN); }        "==" { PUNCTUATION(EQUAL); }
    "!" { PUNCTUATION(BANG); }          "!=" { PUNCTUATION(NOT_EQUAL); }
    "&&" { PUNCTUATION(AND); }          "||" { PUNCTUATION(OR); }
    "^^" { PUNCTUATION(XOR); }          "~" { PUNCTUATION(TILDE); }
    "++" { PUNCTUATION(INCREMENT); }    "--" { PUNCTUATION(DECREMENT); }
    // Any other operator that is split so is a syntax error.
    "+" ("\\\n")+ "+" { if (lexer->joins_tokens) PUNCTUATION(INCREMENT); at = start + 1; PUNCTUATION(PLUS); }
    "-" ("\\\n")+ "-" { if (lexer->joins_tokens) PUNCTUATION(DECREMENT); at = start + 1; PUNCTUATION(MINUS); }
    "#" { PUNCTUATION(HASH); }          "##" { PUNCTUATION(PASTE); }
    "..." { PUNCTUATION(ELLIPSIS); }

    [\xC0-\xFF] [\x80-\xBF]+ | [^] { NAMED(as_spelled, TOKEN_INVALID, start, at); }
    */
}

Token lexer_past_comments(Lexer *lexer, Token token) {
    for (; token.kind == TOKEN_COMMENT; token = lexer_scan(lexer)) {
        const char *start = lexer->cursor - 2;
        const char *end = start[1] == '/' ? line_comment_end(lexer, lexer->cursor)
                                          : block_comment_end(lexer->cursor, lexer->joins_tokens);
        lexer->cursor = end ? end : start + strlen(start);
        if (!end) return (Token){TOKEN_INVALID, token.flags, token.pos, intern(lexer->context, "/*")};
        if (lexer->stream) keep_comment(lexer, start, end, token.flags);
        lexer->next_flags = TOKEN_AFTER_SPACE;
    }
    return token;
}

bool lexer_at_line_start(const Lexer *lexer) {
    const char *at = lexer->cursor - 1;
    for (;;) {
        at = before_spaces(lexer, at);
        // A wide space, or the end of a comment: no valid code has either before a `#` that starts no directive.
        if (at == lexer->start || at[-1] == '\n' || at[-1] & 0x80) return true;
        if (at[-1] != '\f' && at[-1] != '\v') return at - lexer->start >= 2 && at[-1] == '/' && at[-2] == '*';
        at--;
    }
}

bool lexer_find_directive(Lexer *lexer) {
    const char *at = lexer->cursor, *marker;
    for (;;) {
        ByteBlock block = block_at(at);
        unsigned dull = first_match((block == '#') | (block == '/') | (block == '"') | (block == '\\') | (block == 0));
        at += dull;
        if (dull == sizeof block) continue;
        /*!re2c
        "\x00" { lexer->cursor = at - 1; return false; }
        "#" {
            lexer->cursor = at;
            if (lexer_at_line_start(lexer)) return true;
            continue;
        }
        "//" { at = line_comment_end(lexer, at); continue; }
        "/*" {
            const char *end = block_comment_end(at, lexer->joins_tokens);
            at = end ? end : at + strlen(at);
            continue;
        }
        ["] string_body ["]? | splice space* "#" | [^] { continue; }
        */
    }
}

void lexer_finish_line(Lexer *lexer) {
    while (*lexer->cursor != '\n' && lex(lexer).kind != TOKEN_LINE_END) continue;
    lexer->in_directive = false;
}

const char *token_spelling(Token token) {
    static const char spellings[][sizeof "the end of the file"] = {
        "the end of the file",
#define X(name, spelling) spelling,
        PARSER_TOKENS(X)
#undef X
        [TOKEN_HASH] = "#",
        [TOKEN_PASTE] = "##",
        [TOKEN_ELLIPSIS] = "...",
        [TOKEN_LINE_END] = "the end of the line",
        [TOKEN_ARGUMENT_END] = "",
    };
    return token.name ? token.name->text : spellings[token.kind];
}
