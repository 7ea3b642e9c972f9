// Tells shader text from other text: its brackets balance, it defines an entry point, and it has words that only a
// shading language has.
#include "frontend/scan/parts.h"

#include "base/characters.h"

enum { VERTEX = 1, FRAGMENT = 2, COMPUTE = 4, STAGES = 7 };
// What has been seen, beside the stages.
enum {
    GLSL_WORD = 8,
    GLSL_MAIN = 16,
    HLSL_TYPE = 32,
    HLSL_SEMANTIC = 64,
    WGSL_ENTRY = 128,
    MSL_ENTRY = 256,
    MSL_ATTRIBUTE = 512,
    FUNCTION = 1024,
    POSITION = 2048
};

typedef struct Word {
    const char *text;
    size_t length;
} Word;

typedef struct Source {
    Arena *arena;
    Find *find;
    const char *at, *end;
    unsigned seen, item; // so far; in the declaration that is being read
    Word previous, before, function;
    int braces, brackets;
    unsigned conditions, other_branch; // open #ifs; which of them is past its first branch, whose brackets alone count
    bool in_choice;                    // after a `?`
} Source;

static bool is(Word word, const char *text) {
    return word.length == strlen(text) && !memcmp(word.text, text, word.length);
}
static bool starts(Word word, const char *text) {
    return word.length >= strlen(text) && !memcmp(word.text, text, strlen(text));
}

static bool starts_in_any_case(Word word, const char *capitals) {
    for (size_t i = 0; capitals[i]; i++)
        if (i == word.length || (word.text[i] & ~32) != (capitals[i] & ~32)) return false;
    return true;
}

static Word next_word(Source *source) {
    while (source->at < source->end && (*source->at == ' ' || *source->at == '\t')) source->at++;
    Word word = {source->at, 0};
    while (source->at < source->end && is_word_character(*source->at)) source->at++, word.length++;
    return word;
}

static void skip_line(Source *source) {
    for (bool continued = false; source->at < source->end && (*source->at != '\n' || continued); source->at++)
        if (*source->at != '\r') continued = *source->at == '\\';
}

static bool read_directive(Source *source) {
    static const char known[][10] = {"version",   "define", "undef", "if",      "ifdef",  "ifndef",
                                     "else",      "elif",   "endif", "include", "import", "pragma",
                                     "extension", "line",   "error", "warning"};
    Word name = next_word(source);
    size_t row = 0;
    while (row < COUNT_OF(known) && !is(name, known[row])) row++;
    if (is(name, "version")) {
        Word number = next_word(source);
        source->find->version = arena_format(source->arena, "%.*s%s", number.length < 4 ? (int)number.length : 3,
                                             number.text, is(next_word(source), "es") ? " es" : "");
        source->seen |= GLSL_WORD;
    }
    source->conditions += starts(name, "if");
    if (starts(name, "el") && !source->other_branch) source->other_branch = source->conditions;
    if (is(name, "endif") && source->conditions && source->conditions-- == source->other_branch)
        source->other_branch = 0;
    if (is(name, "endif"))
        next_word(source);
    else
        skip_line(source);
    return row < COUNT_OF(known);
}

static unsigned stage_of(Word word, const char *compute) {
    return is(word, "vertex") ? VERTEX : is(word, "fragment") ? FRAGMENT : is(word, compute) ? COMPUTE : 0;
}

static void note_semantic(Source *source, Word word) {
    bool position = starts_in_any_case(word, "SV_POSITION") || starts(word, "POSITION"),
         of_result = is(source->before, ")");
    if (!position && !starts_in_any_case(word, "SV_") && !starts(word, "COLOR") && !starts(word, "TEXCOORD")) return;
    source->item |= HLSL_SEMANTIC | (position ? POSITION : 0);
    if (starts_in_any_case(word, "SV_TARGET") || (of_result && starts(word, "COLOR"))) source->item |= FRAGMENT;
    if (of_result && position) source->item |= VERTEX;
}

static void note_word(Source *source, Word word) {
    bool outermost = !source->braces && !source->brackets;
    if (is(source->previous, ":") && !source->in_choice && !is(source->before, ":")) note_semantic(source, word);
    if (is(source->previous, "@") && outermost && stage_of(word, "compute"))
        source->item |= WGSL_ENTRY | stage_of(word, "compute");
    else if (outermost && !is(source->previous, "=") && !source->function.length && stage_of(word, "kernel"))
        source->item |= MSL_ENTRY | stage_of(word, "kernel");
    if (is(word, "numthreads") && !source->braces) source->item |= HLSL_SEMANTIC | HLSL_TYPE | COMPUTE;
    if (is(source->previous, "[") && is(source->before, "[")) source->item |= MSL_ATTRIBUTE;
    if (is(word, "float4") || is(word, "float3") || is(word, "half4") || is(word, "fixed4") || is(word, "uint4"))
        source->item |= HLSL_TYPE;
    if (starts(word, "gl_") ||
        (outermost && (is(word, "precision") || is(word, "layout") || is(word, "varying") || is(word, "attribute"))) ||
        ((starts(word, "vec") || starts(word, "sampler")) &&
         (is(source->previous, "out") || is(source->previous, "uniform"))))
        source->item |= GLSL_WORD;
    if (is(word, "gl_Position")) source->item |= VERTEX;
    if (starts(word, "gl_Frag") || is(word, "mainImage")) source->item |= FRAGMENT;
    if (is(word, "local_size_x")) source->item |= COMPUTE;
}

static void begin_function(Source *source) {
    source->item |= FUNCTION;
    if (source->item & (GLSL_MAIN | HLSL_SEMANTIC | WGSL_ENTRY | MSL_ENTRY) || is(source->function, "main"))
        find_add_name(source->arena, source->find, source->function.text, source->function.length);
}

// False for what no shader has.
static bool read_punctuation(Source *source, char character) {
    bool outermost = !source->braces && !source->brackets;
    if (character == '(' && outermost && source->previous.length && is_word_character(*source->previous.text) &&
        !is(source->before, "@") && !is(source->before, ":")) {
        source->function = source->previous;
        if (is(source->before, "void") && (is(source->previous, "main") || is(source->previous, "mainImage")))
            source->item |= GLSL_MAIN;
    }
    if (character == '{' && outermost && source->function.length) begin_function(source);
    if (character == '?' || character == ';') source->in_choice = character == '?';
    if (!source->other_branch) {
        source->braces += (character == '{') - (character == '}');
        source->brackets += (character == '(' || character == '[') - (character == ')' || character == ']');
    }
    return character > ' ' && character <= '~' && !strchr("`'\\", character) && source->braces >= 0 &&
           source->brackets >= 0;
}

// Passes a comment or a string. False if it does not end.
static bool skip_to(Source *source, const char *closing, bool one_line) {
    for (size_t length = strlen(closing);
         (size_t)(source->end - source->at) >= length && !(one_line && *source->at == '\n'); source->at++) {
        if (memcmp(source->at, closing, length) != 0) continue;
        source->at += length;
        return true;
    }
    return false;
}

static const char *language_of(unsigned seen) {
    if (seen & WGSL_ENTRY) return "wgsl";
    if (seen & MSL_ENTRY && seen & MSL_ATTRIBUTE) return "msl";
    if (seen & HLSL_SEMANTIC && seen & HLSL_TYPE && seen & FUNCTION) return "hlsl";
    return seen & GLSL_MAIN && seen & GLSL_WORD ? "glsl" : NULL;
}

static void end_item(Source *source) {
    source->seen |= source->item & (source->item & FUNCTION ? ~0U : ~(unsigned)(GLSL_MAIN | WGSL_ENTRY | MSL_ENTRY));
    source->item = 0;
    source->function.length = 0;
}

size_t measure_source(Arena *arena, Bytes text, Find *find) {
    const char *start = (const char *)text.data, *whole = start; // up to the end of the last complete declaration
    Source source = {.arena = arena, .find = find, .at = start, .end = start + text.size};
    bool between = true;
    while (source.at < source.end) {
        Word token = next_word(&source);
        if (source.at == source.end && !token.length) break;
        char character = token.length ? 0 : *source.at++, next = source.at < source.end ? *source.at : 0;
        if (character == '/' && next == '/') {
            skip_line(&source);
        } else if (character == '/' && next == '*') {
            if (source.at++, !skip_to(&source, "*/", false)) break;
        } else if (character == '#') {
            if (!read_directive(&source)) break;
        } else if (character != '\n' && character != '\r') {
            if (token.length)
                note_word(&source, token);
            else if (character == '"' ? !skip_to(&source, "\"", true) : !read_punctuation(&source, character))
                break;
            source.before = source.previous;
            source.previous = token.length ? token : (Word){token.text, 1};
            between = !source.braces && !source.brackets && (character == ';' || character == '}');
            if (between) end_item(&source);
        }
        if (between) whole = source.at;
    }
    find->size = (uint64_t)(source.at - start);
    find->kind = find->extension = language_of(source.seen);
    if (!find->kind) return 0;
    unsigned stages = source.seen & STAGES;
    if (!stages) stages = source.seen & POSITION ? VERTEX : *find->kind == 'g' ? FRAGMENT : 0;
    find->stage = stages == VERTEX ? "vertex" : stages == FRAGMENT ? "fragment" : stages == COMPUTE ? "compute" : "";
    if (*find->kind == 'm') find->extension = "metal";
    return (size_t)(whole - start);
}

size_t measure_assembly(Arena *arena, Bytes text, Find *find) {
    static const struct Header {
        char text[8], stage[9];
    } headers[] = {{"!!ARBvp", "vertex"}, {"!!ARBfp", "fragment"}, {"!!VP", "vertex"},     {"!!VSP", "vertex"},
                   {"!!FP", "fragment"},  {"!!NVvp", "vertex"},    {"!!NVfp", "fragment"}, {"!!NVgp", "geometry"},
                   {"!!NVcp", "compute"}, {"!!NVtcp", "hull"},     {"!!NVtep", "domain"}};
    const struct Header *header = headers;
    while (!bytes_match(text, 0, header->text))
        if (++header == headers + COUNT_OF(headers)) return 0;
    Bytes version = bytes_slice(text, strlen(header->text), 3);
    if (bytes_u8(version, 0) - '1' > 8 || bytes_u8(version, 1) != '.' || bytes_u8(version, 2) - '0' > 9) return 0;
    Source source = {.at = (const char *)version.data + version.size, .end = (const char *)text.data + text.size};
    bool between = true, has_operands = false;
    for (; source.at < source.end; find->size = (uint64_t)(source.at - (const char *)text.data)) {
        Word word = next_word(&source);
        if (between && starts(word, "END") && !starts(word, "ENDIF") && !starts(word, "ENDREP")) {
            bool is_arb = header < headers + 2;
            *find = (Find){.offset = find->offset,
                           .kind = is_arb ? "arb" : "nv",
                           .extension = !is_arb             ? "nv"
                                        : header == headers ? "vp"
                                                            : "fp",
                           .stage = header->stage,
                           .version = arena_string(arena, (const char *)version.data, version.size)};
            size_t length = (size_t)(word.text - (const char *)text.data) + strlen("END");
            return has_operands ? length + (bytes_u8(text, length) == '\n') : 0;
        }
        char character = word.length || source.at == source.end ? 0 : *source.at++;
        if (character == '#')
            skip_line(&source);
        else if (character == '"' || character == '!' || character == '%' || character == '\\' || character & 0x80)
            return 0;
        else if (character != '\n' && character != '\r')
            between = character == ';';
        has_operands |= character == ',';
    }
    return 0;
}
