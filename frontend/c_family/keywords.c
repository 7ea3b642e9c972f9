// The words that the grammar needs, and the languages that have each.
#include "frontend/c_family/grammar.h"
#include "frontend/c_family/parser.h"

#include "base/words.h"

typedef struct Keyword {
    const char *name;
    uint8_t languages, terminal;
    uint32_t value;
} Keyword;

enum { G = LANGUAGE_GLSL, H = LANGUAGE_HLSL, R = LANGUAGE_RESHADE, ALL = G | H | R };

static const Keyword keywords[] = {
    {"if", ALL, T_IF, 0},
    {"else", ALL, T_ELSE, 0},
    {"for", ALL, T_FOR, 0},
    {"while", ALL, T_WHILE, 0},
    {"do", ALL, T_DO, 0},
    {"switch", ALL, T_SWITCH, 0},
    {"case", ALL, T_CASE, 0},
    {"default", ALL, T_DEFAULT, 0},
    {"return", ALL, T_RETURN, 0},
    {"break", ALL, T_JUMP, OP_BREAK},
    {"continue", ALL, T_JUMP, OP_CONTINUE},
    {"discard", ALL, T_JUMP, OP_DISCARD},
    {"demote", G, T_JUMP, OP_DISCARD},
    {"terminateInvocation", G, T_JUMP, OP_DISCARD},
    {"true", ALL, T_TRUTH, true},
    {"false", ALL, T_TRUTH, false},
    {"TRUE", H | R, T_TRUTH, true},
    {"FALSE", H | R, T_TRUTH, false},
    {"True", R, T_TRUTH, true},
    {"False", R, T_TRUTH, false},
    {"void", ALL, T_TYPE, 0},
    {"struct", ALL, T_STRUCT, 0},
    {"class", H, T_STRUCT, 0},
    {"layout", G, T_LAYOUT, 0},
    {"cbuffer", H, T_BUFFER, QUALIFIER_UNIFORM},
    {"tbuffer", H, T_BUFFER, QUALIFIER_BUFFER},
    {"namespace", H | R, T_NAMESPACE, 0},
    {"using", H, T_USING, 0},
    {"enum", H, T_ENUM, 0},
    {"template", H, T_TEMPLATE, 0},
    {"operator", H, T_OPERATOR, 0},
    {"technique", H | R, T_TECHNIQUE, 0},
    {"Technique", H, T_TECHNIQUE, 0},
    {"technique10", H, T_TECHNIQUE, 0},
    {"technique11", H, T_TECHNIQUE, 0},
    {"pass", H | R, T_PASS, 0},
    {"Pass", H, T_PASS, 0},
    {"sampler_state", H, T_SAMPLER_STATE, 0},

    {"const", ALL, T_QUALIFIER, QUALIFIER_CONST},
    {"static", H | R, T_QUALIFIER, QUALIFIER_STATIC},
    {"uniform", ALL, T_QUALIFIER, QUALIFIER_UNIFORM},
    {"in", ALL, T_QUALIFIER, QUALIFIER_IN},
    {"out", ALL, T_QUALIFIER, QUALIFIER_OUT},
    {"inout", ALL, T_QUALIFIER, QUALIFIER_IN | QUALIFIER_OUT},
    {"attribute", G, T_QUALIFIER, QUALIFIER_ATTRIBUTE},
    {"varying", G, T_QUALIFIER, QUALIFIER_VARYING},
    {"buffer", G, T_QUALIFIER, QUALIFIER_BUFFER},
    {"shared", G, T_QUALIFIER, QUALIFIER_WORKGROUP},
    {"groupshared", H | R, T_QUALIFIER, QUALIFIER_WORKGROUP},
    {"flat", G, T_QUALIFIER, QUALIFIER_FLAT},
    {"nointerpolation", H | R, T_QUALIFIER, QUALIFIER_FLAT},
    {"noperspective", ALL, T_QUALIFIER, QUALIFIER_NO_PERSPECTIVE},
    {"centroid", ALL, T_QUALIFIER, QUALIFIER_CENTROID},
    {"sample", G | H, T_QUALIFIER, QUALIFIER_SAMPLE},
    {"invariant", G, T_QUALIFIER, QUALIFIER_INVARIANT},
    {"precise", ALL, T_QUALIFIER, QUALIFIER_PRECISE},
    {"lowp", G, T_QUALIFIER, QUALIFIER_LOW_PRECISION},
    {"mediump", G, T_QUALIFIER, QUALIFIER_LOW_PRECISION},
    {"highp", G, T_QUALIFIER, QUALIFIER_HIGH_PRECISION},
    {"precision", G, T_QUALIFIER, QUALIFIER_PRECISION},
    {"readonly", G, T_QUALIFIER, QUALIFIER_READ_ONLY},
    {"writeonly", G, T_QUALIFIER, QUALIFIER_WRITE_ONLY},
    {"coherent", G, T_QUALIFIER, QUALIFIER_COHERENT},
    {"volatile", G, T_QUALIFIER, QUALIFIER_COHERENT},
    {"globallycoherent", H, T_QUALIFIER, QUALIFIER_COHERENT},
    {"row_major", H, T_QUALIFIER, QUALIFIER_ROW_MAJOR},
    {"column_major", H, T_QUALIFIER, QUALIFIER_COLUMN_MAJOR},
    {"unorm", H, T_QUALIFIER, QUALIFIER_UNORM},
    {"snorm", H, T_QUALIFIER, QUALIFIER_SNORM},
    {"unsigned", H, T_QUALIFIER, QUALIFIER_UNSIGNED},
    {"typedef", H, T_QUALIFIER, QUALIFIER_TYPEDEF},
    {"patch", G, T_QUALIFIER, QUALIFIER_OTHER_STAGE},
    {"point", H, T_QUALIFIER, QUALIFIER_OTHER_STAGE},
    {"line", H, T_QUALIFIER, QUALIFIER_OTHER_STAGE},
    {"triangle", H, T_QUALIFIER, QUALIFIER_OTHER_STAGE},
    {"lineadj", H, T_QUALIFIER, QUALIFIER_OTHER_STAGE},
    {"triangleadj", H, T_QUALIFIER, QUALIFIER_OTHER_STAGE},
    {"vertices", H, T_QUALIFIER, QUALIFIER_OTHER_STAGE},
    {"indices", H, T_QUALIFIER, QUALIFIER_OTHER_STAGE},
    {"primitives", H, T_QUALIFIER, QUALIFIER_OTHER_STAGE},
    {"payload", H, T_QUALIFIER, QUALIFIER_OTHER_STAGE},

    // These change no result.
    {"smooth", G, T_QUALIFIER, 0},
    {"restrict", G, T_QUALIFIER, 0},
    {"linear", H | R, T_QUALIFIER, 0},
    {"volatile", H | R, T_QUALIFIER, 0},
    {"extern", H | R, T_QUALIFIER, 0},
    {"shared", H, T_QUALIFIER, 0},
    {"inline", H, T_QUALIFIER, 0},
    {"export", H, T_QUALIFIER, 0},
};

typedef struct Refusal {
    const char *name, *reason;
    uint8_t languages;
} Refusal;

static const Refusal refusals[] = {
    {"interface", "the other languages cannot choose a method at run time", H},
    {"subroutine", "the other languages cannot choose a function at run time", G},
    {"fxgroup", "put its techniques outside it", H},
};

const char *why_word_is_refused(const Checker *checker, const Name *word) {
    const Refusal *refusal = FIND_WORD(refusals, word->text);
    return refusal && refusal->languages & checker->dialect->language ? refusal->reason : NULL;
}

static const Keyword *find_keyword(Checker *checker, const Name *word) {
    Internals *internals = checker->internals;
    if (!internals->keywords) internals->keywords = word_index(checker->module->arena, (WordTable)WORD_TABLE(keywords));
    const Keyword *keyword = word_index_find(internals->keywords, word->text);
    // A word may have a second row, for other languages.
    for (; keyword && keyword < keywords + COUNT_OF(keywords); keyword++)
        if (keyword->languages & checker->dialect->language && !strcmp(keyword->name, word->text)) return keyword;
    return NULL;
}

bool bind_keyword(Checker *checker, Name *word) {
    const Keyword *keyword = find_keyword(checker, word);
    if (!keyword) return false;
    Symbol *symbol = check_bind_built_in(checker, word, keyword->terminal == T_TYPE ? SYMBOL_TYPE : SYMBOL_KEYWORD);
    symbol->terminal = keyword->terminal;
    symbol->index = keyword->value;
    if (keyword->terminal == T_OPERATOR) word->token |= WORD_PEEKS;
    return true;
}
