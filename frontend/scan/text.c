// Finds where the shader around a word starts and ends: in a string literal, between tags, or bare among other bytes.
#include "frontend/scan/parts.h"

#include <stdlib.h>

// How far a shader may reach to each side of the word. Stray printable bytes may stand before a bare one.
enum { REACH = 2 << 20, STEP = 4 << 10, STRAY_BYTES = 256 };

// A run of text, which starts no earlier than the end of the last attempt.
typedef struct Around {
    Scanner *scanner;
    Find *find;
    Bytes text;
    uint64_t offset; // of the text
    size_t word;     // in it
    bool is_assembly;
} Around;

static bool is_text(uint8_t byte) { return byte >= ' ' ? byte != 127 : byte == '\n' || byte == '\r' || byte == '\t'; }
static bool is_space(uint32_t byte) { return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t'; }

static uint64_t extend(Scanner *scanner, uint64_t from, uint64_t limit) {
    for (bool forward = limit > from; from != limit;) {
        uint64_t size = forward ? limit - from : from - limit;
        if (size > STEP) size = STEP;
        Bytes bytes = scan_view(scanner, forward ? from : from - size, size);
        size_t count = 0;
        while (count < bytes.size && is_text(bytes.data[forward ? count : bytes.size - 1 - count])) count++;
        from = forward ? from + count : from - count;
        if (count < size) break;
    }
    return from;
}

// With `may_go_on`, the shader ends where the text stops being one.
static bool accept(Around *around, size_t start, size_t end, Bytes contents, bool may_go_on) {
    Find find = {.offset = around->offset + start, .stage = "", .version = ""};
    size_t blank = 0;
    while (around->is_assembly && is_space(bytes_u8(contents, blank))) blank++;
    size_t length = (around->is_assembly ? measure_assembly : measure_source)(&around->scanner->scratch,
                                                                              bytes_from(contents, blank), &find);
    around->scanner->effort += find.size;
    if (!length || (may_go_on && start + length <= around->word)) return false;
    find.size = may_go_on ? length : end - start;
    find.contents = may_go_on || around->is_assembly ? bytes_slice(contents, blank, length) : contents;
    *around->find = find;
    return true;
}

static bool accept_span(Around *around, size_t start, size_t end, bool may_go_on) {
    return accept(around, start, end, bytes_slice(around->text, start, end - start), may_go_on);
}

// Where the last `text` before the word ends; 0 if there is none.
static size_t after_last(const Around *around, const char *text) {
    for (size_t at = around->word; at--;)
        if (around->text.data[at] == (uint8_t)*text && bytes_match(around->text, at, text)) return at + strlen(text);
    return 0;
}

static size_t next_place(const Around *around, size_t at, const char *text) {
    size_t from = at;
    while (at < around->text.size && !(around->text.data[at] == (uint8_t)*text && bytes_match(around->text, at, text)))
        at++;
    around->scanner->effort += at - from;
    return at;
}

static bool between_delimiters(Around *around) {
    // The opening, what ends it if it has a part that varies, and the closing.
    static const char delimiters[][3][12] = {
        {"`", "", "`"},        {"<script", ">", "</script"}, {"R\"", "(", "\""},
        {"r#\"", "", "\"#"},   {"\"\"\"", "", "\"\"\""},     {"'''", "", "'''"},
        {"CDATA[", "", "]]>"}, {"CGPROGRAM", "", "ENDCG"},   {"HLSLPROGRAM", "", "ENDHLSL"},
        {"@\"", "", "\""}};
    for (size_t i = 0; i < COUNT_OF(delimiters); i++) {
        const char *closing = delimiters[i][2];
        size_t opening = after_last(around, delimiters[i][0]), start = opening;
        if (!opening) continue;
        if (*delimiters[i][1]) start = next_place(around, opening, delimiters[i][1]) + 1;
        if (start > around->word || (*delimiters[i][0] == 'R' && start - opening > 17)) continue;
        if (*delimiters[i][0] == 'R')
            closing = arena_format(&around->scanner->scratch, ")%.*s\"", (int)(start - opening - 1),
                                   around->text.data + opening);
        size_t end = next_place(around, start, closing);
        if (end > around->word && end < around->text.size && accept_span(around, start, end, false)) return true;
    }
    return false;
}

static bool is_escaped(Bytes text, size_t at) {
    size_t slashes = 0;
    while (slashes < at && text.data[at - 1 - slashes] == '\\') slashes++;
    return slashes % 2;
}

// The nearest quote on the same line, which a backslash may continue; SIZE_MAX if there is none.
static size_t next_quote(Around *around, size_t at, uint8_t quote, int direction) {
    for (Bytes text = around->text; (at += (size_t)direction) < text.size; around->scanner->effort++) {
        if (text.data[at] == quote && !is_escaped(text, at)) return at;
        if (text.data[at] == '\n' && !is_escaped(text, at - (bytes_u8(text, at - 1) == '\r'))) break;
    }
    return SIZE_MAX;
}

// The quote of a literal that is joined to the one at `at`, with nothing but a `+` or a `,` between.
static size_t joined_quote(const Around *around, size_t at, int direction) {
    uint8_t quote = around->text.data[at];
    do at += (size_t)direction;
    while (at < around->text.size && (is_space(around->text.data[at]) || strchr("+,\\", around->text.data[at])));
    return bytes_u8(around->text, at) == quote ? at : SIZE_MAX;
}

static void add_unescaped(Text *text, Bytes literal) {
    for (size_t at = 0; at < literal.size; at++) {
        char character = (char)literal.data[at];
        if (character == '\\') {
            character = (char)bytes_u8(literal, ++at);
            at += character == '\r' && bytes_u8(literal, at + 1) == '\n';
            if (character == '\n' || character == '\r' || character == '0') continue;
            if (character == 'u' && bytes_has(literal, at, 5)) {
                unsigned long code =
                    strtoul(arena_string(text->arena, (const char *)literal.data + at + 1, 4), NULL, 16);
                at += 4;
                text_char(text, code && code < 128 ? (char)code : '?');
                continue;
            }
            character = character == 'n' ? '\n' : character == 't' ? '\t' : character == 'r' ? '\r' : character;
        }
        text_char(text, character);
    }
}

// Literals with commas between them are the lines of one text.
static bool in_literals(Around *around, uint8_t quote) {
    size_t first = next_quote(around, around->word, quote, -1), end = first;
    if (first == SIZE_MAX || next_quote(around, around->word, quote, 1) == SIZE_MAX) return false;
    for (size_t earlier; (earlier = joined_quote(around, first, -1)) != SIZE_MAX &&
                         (earlier = next_quote(around, earlier, quote, -1)) != SIZE_MAX;)
        first = earlier;
    Text text = {.arena = &around->scanner->scratch};
    for (size_t open = first, close; open != SIZE_MAX && (close = next_quote(around, open, quote, 1)) != SIZE_MAX;
         open = joined_quote(around, end = close, 1)) {
        if (open != first && memchr(around->text.data + end, ',', open - end) && text.next != text.start &&
            text.next[-1] != '\n')
            text_char(&text, '\n');
        add_unescaped(&text, bytes_slice(around->text, open + 1, close - open - 1));
    }
    return end > around->word &&
           accept(around, first + 1, end, (Bytes){(const uint8_t *)text.start, text_length(&text)}, false);
}

// One literal, for shaders that stand side by side in a list or among arguments.
static bool in_one_literal(Around *around, uint8_t quote) {
    size_t open = next_quote(around, around->word, quote, -1), close = next_quote(around, around->word, quote, 1);
    if (open == SIZE_MAX || close == SIZE_MAX) return false;
    size_t before = joined_quote(around, open, -1), after = joined_quote(around, close, 1);
    if ((before != SIZE_MAX && !memchr(around->text.data + before, ',', open - before)) ||
        (after != SIZE_MAX && !memchr(around->text.data + close, ',', after - close)))
        return false;
    Text text = {.arena = &around->scanner->scratch};
    add_unescaped(&text, bytes_slice(around->text, open + 1, close - open - 1));
    // In a list of lines, each literal has a line to itself and no line end within it.
    bool is_line = (before != SIZE_MAX || after != SIZE_MAX) && is_space(bytes_u8(around->text, open - 1)) &&
                   (text_length(&text) < 2 || !memchr(text.start, '\n', text_length(&text) - 1));
    return !is_line && accept(around, open + 1, close, (Bytes){(const uint8_t *)text.start, text_length(&text)}, false);
}

static bool starts_declaration(Bytes text, size_t at) {
    static const char words[][12] = {
        "#version", "#define ",   "#include",  "#if",      "#pragma ", "#extension", "// ",        "/* ",
        "/**",      "precision ", "uniform ",  "struct ",  "cbuffer ", "float",      "half",       "void ",
        "layout",   "attribute ", "varying ",  "in vec",   "out vec",  "const ",     "static ",    "Texture",
        "Sampler",  "sampler",    "texture ",  "RWStr",    "RWTex",    "RWB",        "Structured", "[numthreads",
        "@group",   "@vertex",    "@fragment", "@compute", "var<",     "using ",     "enable "};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (bytes_match(text, at, words[i])) return true;
    return false;
}

static bool bare(Around *around) {
    Bytes text = around->text;
    if (around->is_assembly) return accept_span(around, around->word, text.size, true);
    size_t first = bytes_match(text, 0, "\xef\xbb\xbf") ? 3 : 0, start = first;
    while (start <= around->word && start < STRAY_BYTES && !starts_declaration(text, start)) start++;
    bool has_start = starts_declaration(text, start),
         is_clean = !around->offset || !has_start || is_space(bytes_u8(text, start - 1));
    if ((is_clean && accept_span(around, first, text.size, true)) ||
        (has_start && accept_span(around, start, text.size, true)))
        return true;
    // Among other text, only a first line that names the language shows where a shader starts.
    for (const char *const *opening = (const char *const[]){"#version", "#include <metal", NULL}; *opening; opening++)
        if ((start = after_last(around, *opening)) && accept_span(around, start - strlen(*opening), text.size, true))
            return true;
    return false;
}

// The word is part of an entry point's header, and not just spelled alike.
static bool is_promising(Bytes near, size_t word) {
    size_t before = word;
    while (before && is_space(near.data[before - 1])) before--;
    switch (near.data[word]) {
    case '!':
        return bytes_match(near, word + 2, "ARB") || bytes_match(near, word + 2, "NV") ||
               bytes_u8(near, word + 3) == 'P' || bytes_u8(near, word + 4) == 'P';
    case 'm': return bytes_match(near, before - 4, "void");
    case 'n': return bytes_u8(near, before - 1) == '[';
    case '[':
        for (word += 2; bytes_u8(near, word) == ' ';) word++;
        return bytes_match(near, word, "stage_in") || bytes_match(near, word, "buffer") ||
               bytes_match(near, word, "position") || bytes_match(near, word, "vertex_id") ||
               bytes_match(near, word, "thread") || bytes_match(near, word, "texture") ||
               bytes_match(near, word, "color");
    case '@': return true;
    default: return bytes_u8(near, before - 1) == ':' && bytes_u8(near, before - 2) != ':';
    }
}

bool find_text(Scanner *scanner, uint64_t offset, Find *find) {
    size_t behind = offset < 16 ? (size_t)offset : 16;
    Bytes near = scan_view(scanner, offset - behind, 40);
    if (near.size <= behind || !is_promising(near, behind)) return false;
    bool is_assembly = near.data[behind] == '!';
    uint64_t earliest = offset - scanner->done > REACH ? offset - REACH : scanner->done;
    // A long run is measured, and read, a stretch at a time.
    if (offset >= scanner->text.end || (scanner->text.end - offset < REACH && scanner->text_goes_on)) {
        uint64_t limit = scanner->host->size - offset > 2ULL * REACH ? offset + 2ULL * REACH : scanner->host->size;
        scanner->text = (Span){extend(scanner, offset, earliest), extend(scanner, offset, limit)};
        scanner->text_goes_on = scanner->text.end == offset + 2ULL * REACH;
    }
    uint64_t start = earliest > scanner->text.start ? earliest : scanner->text.start;
    Bytes run = scan_view(scanner, scanner->text.start, scanner->text.end - scanner->text.start);
    Around around = {scanner,    find, bytes_from(run, start - scanner->text.start), start, (size_t)(offset - start),
                     is_assembly};
    if (around.text.size <= around.word) return false;
    if (in_one_literal(&around, '"') || in_one_literal(&around, '\'') || in_literals(&around, '"') ||
        in_literals(&around, '\'') || between_delimiters(&around) || bare(&around))
        return true;
    scanner->done = offset;
    return false;
}
