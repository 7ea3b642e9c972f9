// Works out a text's language from its content, reading no further than it must.
#include "base/blocks.h"
#include "base/files.h"
#include "frontend/frontend.h"
#include "frontend/preprocessor/lexer.h"

typedef enum Clue {
    CLUE_END,
    CLUE_GLSL_WORD, // these two count towards a lead
    CLUE_HLSL_WORD,
    CLUE_NOT_GLSL,
    CLUE_TECHNIQUE,
    CLUE_INCLUDE,
    CLUE_GLSL, // from here on, one is enough
    CLUE_DIRECT3D,
    CLUE_RESHADE,
    CLUE_UNITY_COMPUTE,
    CLUE_MSL,
    CLUE_WGSL,
} Clue;

enum { CLEAR_LEAD = 4, DEEPEST_INCLUDE = 2, MOST_INCLUDES = 64 };

typedef struct Evidence {
    Context *context;
    Clue verdict;
    int glsl_lead;
    bool has_technique;
    bool named_as_hlsl; // then GLSL may be one branch of a portable header, and all the text is weighed
    uint32_t includes;
} Evidence;

/*!re2c
    re2c:define:YYCTYPE = "unsigned char";
    re2c:define:YYCURSOR = at;
    re2c:define:YYMARKER = marker;
    re2c:yyfill:enable = 0;
    re2c:yych:conversion = 1;

    space = [ \t];
    gap = [ \t\n];
    word = [a-zA-Z_] [a-zA-Z_0-9]*;
    hash = "#" space*;
    glsl_type = [iub]? "vec" [2-4] | "mat" [2-4];
    hlsl_type = ("float" | "half" | "int" | "uint" | "bool") ([2-4] | [1-4] "x" [1-4]);
    filler = gap | "\xC2\xA0" | "//" [^\n\x00]* "\n" | "/*" ([^*\x00] | "*"+ [^*/\x00])* "*"+ "/";
*/

static const char *past_comment(const char *at) {
    if (at[1] == '/') return find_byte_or_end(at, '\n');
    const char *end = at[1] == '*' ? block_comment_end(at + 2, false) : at + 1;
    return end ? end : at + strlen(at);
}

static Clue next_clue(const char **cursor) {
    const char *at = *cursor, *marker;
#define FOUND(clue) return *cursor = at, clue
    for (;;) {
        /*!re2c
        "\x00" { return CLUE_END; }
        "/" { at = past_comment(at - 1); continue; }

        hash ("version" space+ [0-9] | "extension" space+ "GL_") | "precision" space+ ("high" | "medium" | "low") "p" { FOUND(CLUE_GLSL); }
        glsl_type | "gl_" word | "mainImage" | "varying" | "attribute" | "layout" space* "(" { FOUND(CLUE_GLSL_WORD); }
        hlsl_type | 'SV_' word | "cbuffer" | "numthreads" | "register" space* "(" | "typedef" | "RW" word { FOUND(CLUE_HLSL_WORD); }
        glsl_type space* [=;,.)*+-] { continue; } // a variable's name
        // Only the other language needs a macro of that name.
        hash "define" space+ hlsl_type space+ glsl_type { FOUND(CLUE_GLSL); }
        ":" space* 'SV_' | hash "define" space+ glsl_type [^a-zA-Z_0-9\x00] | "typedef" space+ word space+ glsl_type ";" { FOUND(CLUE_NOT_GLSL); }

        "technique" { FOUND(CLUE_TECHNIQUE); }
        'technique1' [01] | 'compile' gap+ [pvPV] [sS] | "CompileShader" | 'sampler_state' { FOUND(CLUE_DIRECT3D); }
        hash "include" space* ["] ([^"\n\x00]* [/\\])? 'ReShade' 'UI'? '.fxh' | "ReShade::" | "ui_type" | "ui_label" | "PostProcessVS" { FOUND(CLUE_RESHADE); }
        hash "include" space* ["] { FOUND(CLUE_INCLUDE); }
        hash "pragma" space+ "kernel" space { FOUND(CLUE_UNITY_COMPUTE); }
        hash "include" space* "<metal_" | "using" space+ "namespace" space+ "metal" { FOUND(CLUE_MSL); }
        "@" ("vertex" | "fragment" | "compute" | "group" | "binding" | "location" | "builtin") | "fn" space+ word "(" word ":" | "vec" [2-4] "<" [fiu] "32>" { FOUND(CLUE_WGSL); }

        word | [0-9] [a-zA-Z_0-9]* | ["] [^"\n\x00]* ["]? | [^a-zA-Z_0-9"#/@:\x00]+ | [^] { continue; }
        */
    }
}

static bool is_named_as_effect(const SourceFile *file) { return equal_ignoring_case(path_extension(file->path), ".fx"); }

static void weigh(Evidence *evidence, const SourceFile *file, int depth);

// `at` follows the opening quote.
static void weigh_include(Evidence *evidence, const SourceFile *from, const char *at, int depth) {
    Context *context = evidence->context;
    if (evidence->includes++ >= MOST_INCLUDES) return;
    HostFile *file = files_open(context, path_folder(&context->arena, from->path), arena_string(&context->arena, at, strcspn(at, "\"\n")));
    if (!file || file->refusal) return;
    if (!file->source) file->source = source_add_file(&context->sources, file->path, file->bytes, (uint32_t)file->size, 0);
    weigh(evidence, file->source, depth + 1);
}

static void weigh(Evidence *evidence, const SourceFile *file, int depth) {
    VECTOR(const char *) includes = {0};
    const char *at = file->text;
    for (Clue clue; !evidence->verdict && (clue = next_clue(&at));) {
        if (clue == CLUE_GLSL && evidence->named_as_hlsl) clue = CLUE_GLSL_WORD;
        if (clue >= CLUE_GLSL && (clue != CLUE_GLSL || evidence->glsl_lead > -CLEAR_LEAD)) evidence->verdict = clue;
        if (clue == CLUE_INCLUDE) PUSH(&evidence->context->arena, includes, at);
        evidence->has_technique |= clue == CLUE_TECHNIQUE;
        evidence->glsl_lead += (clue == CLUE_GLSL_WORD) - (clue == CLUE_HLSL_WORD);
        if (clue == CLUE_NOT_GLSL) evidence->glsl_lead = -LIMIT_FILE_BYTES;
        if (evidence->glsl_lead == CLEAR_LEAD && !evidence->named_as_hlsl) evidence->verdict = CLUE_GLSL;
    }
    bool may_be_effect = is_named_as_effect(file) || depth;
    FOR_EACH (include, includes)
        if (!evidence->verdict && depth < DEEPEST_INCLUDE && (may_be_effect || !evidence->glsl_lead))
            weigh_include(evidence, file, *include, depth);
}

// The next "m..n", or `end`.
static const char *next_like_main(const char *at, const char *end) {
    for (; end - at > 3; at += sizeof(ByteBlock)) {
        unsigned offset = first_match((block_at(at) == 'm') & (block_at(at + 3) == 'n'));
        if (offset < sizeof(ByteBlock)) return at + offset;
    }
    return end;
}

typedef enum Main { MAIN_NONE, MAIN_OWN, MAIN_OF_SHADERTOY } Main;

static Main main_at(const char *at) {
    const char *marker;
    /*!re2c
    "main" gap* "(" { return MAIN_OWN; }
    "main" ("Image" | "Sound" | "Cubemap") { return MAIN_OF_SHADERTOY; }
    * { return MAIN_NONE; }
    */
}

// Whether the code names a Shadertoy entry point, and has no `main` of its own.
static bool is_shadertoy(const SourceFile *file) {
    bool has_image = false;
    const char *end = file->text + file->length, *code = file->text; // the comments before `code` have been passed
    const char *slash = find_byte_or_end(code, '/');
    for (const char *at = file->text; (at = next_like_main(at, end)) < end; at++) {
        Main found = main_at(at);
        if (!found || (at > file->text && word_length_in(block_at(at - 1)))) continue;
        while (slash < at) slash = find_byte_or_end(code = past_comment(slash), '/');
        if (code > at) continue;
        if (found == MAIN_OWN) return false;
        has_image = true;
    }
    return has_image;
}

// The languages that their first token gives away.
static const char *by_opening(Context *context, const SourceFile *file) {
    const char *at = file->text, *marker;
    for (;;) {
        /*!re2c
        gap+ | "\xC2\xA0" | "\xEF\xBB\xBF" { continue; }
        "/" [/*] { at = past_comment(at - 2); continue; }
        "\x00" { report_fatal(context, file->start, at - 1 == file->text ? "the file is empty" : "the file has no code"); }
        ("[" gap*)? "{" { return "shadertoy-json"; }
        'Shader' filler* ["] { return "shaderlab"; }
        "!!" { return "arb"; }
        * { return NULL; }
        */
    }
}

const char *detect_language(Context *context, const SourceFile *file) {
    const char *language = by_opening(context, file);
    if (language) return language;
    Evidence evidence = {.context = context, .named_as_hlsl = strstr(path_name(file->path), "hlsl") || is_named_as_effect(file)};
    weigh(&evidence, file, 0);
    switch (evidence.verdict) {
    case CLUE_MSL:
    case CLUE_WGSL:
        report_fatal(context, file->start, "this is %s, which shxlate writes but does not read", evidence.verdict == CLUE_MSL ? "MSL" : "WGSL");
    case CLUE_RESHADE: return "reshade";
    case CLUE_UNITY_COMPUTE: return "unity-compute";
    case CLUE_DIRECT3D: return "hlsl";
    case CLUE_GLSL: break;
    default:
        // Direct3D's techniques compile their shaders, and ReShade's only name them.
        if (evidence.has_technique && evidence.glsl_lead <= 0) return "reshade";
        if (evidence.glsl_lead < 0) return "hlsl";
        if (!evidence.glsl_lead && evidence.named_as_hlsl) return "hlsl";
    }
    return is_shadertoy(file) ? "shadertoy" : "glsl";
}
