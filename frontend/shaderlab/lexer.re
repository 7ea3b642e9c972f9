// The tokens of ShaderLab, and the pragmas of its blocks of code.
#include "frontend/shaderlab/grammar.h"
#include "frontend/shaderlab/syntax.h"

/*!re2c
re2c:define:YYCTYPE = "unsigned char";
re2c:define:YYCURSOR = at;
re2c:define:YYMARKER = marker;
re2c:yyfill:enable = 0;

blank = [ \t\v\f] | "\xC2\xA0" | "\xE3\x80\x80" | "\xEF\xBB\xBF";
line = [^\n\x00];
comment = "//" line* | "/*" ([^*\x00] | "*"+ [^*/\x00])* "*"+ "/";
number = [+-]? ([0-9]+ "."? [0-9]* | "." [0-9]+) ('e' [+-]? [0-9]+)? 'f'?;
word = [A-Za-z0-9_]+;
language = "CG" | "HLSL" | "GLSL";
*/

static SourcePos pos_of(const Scanner *scanner, const char *at) {
    return scanner->file->start + (SourcePos)(at - scanner->file->text);
}

static Node *take(Scanner *scanner, NodeKind kind, const char *start, const char *end, size_t quotes) {
    Arena *arena = &scanner->context->arena;
    Node *node = scanner->token = NEW(arena, Node);
    *node = (Node){.kind = kind, .pos = pos_of(scanner, start)};
    scanner->at = end;
    start += quotes;
    end -= quotes;
    while (kind == NODE_BRACKETED && start < end && *start == ' ') start++;
    while (kind == NODE_BRACKETED && start < end && end[-1] == ' ') end--;
    node->text = arena_string(arena, start, (size_t)(end - start));
    return node;
}

// Where the word that closes a block of code starts; `*after` is set to its end.
static const char *find_code_end(const char *at, const char **after) {
    for (const char *marker;;) {
        const char *start = at = find_either_or_end(at, 'E', '/');
        /*!re2c
        "END" language {
            if (word_length_in(block_at(start - 1))) continue;
            *after = at;
            return start;
        }
        comment | word { continue; }
        "\x00" { return NULL; }
        * { continue; }
        */
    }
}

static int take_code(Scanner *scanner, NodeKind kind, const char *start, const char *code) {
    Node *node = take(scanner, kind, start, code - strlen("PROGRAM"), 0);
    const char *end = find_code_end(code, &scanner->at);
    if (!end) report_fatal(scanner->context, node->pos, "this block of code has no closing END%s", node->text);
    node->start = (uint32_t)(code - scanner->file->text);
    node->end = (uint32_t)(end - scanner->file->text);
    return LAB_CODE;
}

static int take_word(Scanner *scanner, const char *start, const char *end) {
    const Node *word = take(scanner, NODE_WORD, start, end, 0);
    if (node_is(word, "Properties")) return LAB_PROPERTIES;
    return is_command_word(word->text) ? LAB_COMMAND : LAB_WORD;
}

static int take_number(Scanner *scanner, const char *start, const char *end) {
    double size = parse_decimal(start + (*start == '-' || *start == '+'), NULL);
    Node *node = take(scanner, NODE_NUMBER, start, end, 0);
    if (size > 3.402823e38) report_fatal(scanner->context, node->pos, "this number is too large");
    node->number = *start == '-' ? -size : size;
    return LAB_NUMBER;
}

static int take_sign(Scanner *scanner, const char *start, const char *end, int terminal) {
    take(scanner, NODE_WORD, start, end, 0);
    return terminal;
}

int shaderlab_scan(Scanner *scanner) {
    for (const char *at = scanner->at, *marker;;) {
        const char *start = at;
        /*!re2c
        (blank | [\n;])+ | comment { continue; }
        language "PROGRAM" { return take_code(scanner, NODE_PROGRAM, start, at); }
        language "INCLUDE" { return take_code(scanner, NODE_INCLUDE, start, at); }
        number { return take_number(scanner, start, at); }
        word { return take_word(scanner, start, at); }
        ["] [^"\n\x00]* ["] { take(scanner, NODE_STRING, start, at, 1); return LAB_STRING; }
        "[" ([^\]\n\x00] | "(" [^()\n\x00]* ")")* "]" { take(scanner, NODE_BRACKETED, start, at, 1); return LAB_BRACKETED; }
        "{" { return take_sign(scanner, start, at, LAB_LBRACE); }
        "}" { return take_sign(scanner, start, at, LAB_RBRACE); }
        "(" { return take_sign(scanner, start, at, LAB_LPAREN); }
        ")" { return take_sign(scanner, start, at, LAB_RPAREN); }
        "," { return take_sign(scanner, start, at, LAB_COMMA); }
        [=:] { return take_sign(scanner, start, at, LAB_EQUALS); }
        [*+-] | "+-" { return take_sign(scanner, start, at, LAB_WORD); }
        "\x00" { return take_sign(scanner, start, start, 0); }
        "/*" { report_fatal(scanner->context, pos_of(scanner, start), "this comment has no closing '*/'"); }
        ["] { report_fatal(scanner->context, pos_of(scanner, start), "this string has no closing '\"' on its line"); }
        * { report_fatal(scanner->context, pos_of(scanner, start), "ShaderLab has no use for this character"); }
        */
    }
}

static void split_line(Scanner *scanner, const char *at, const char *end, Pragma *pragma) {
    Arena *arena = &scanner->context->arena;
    for (const char *marker; at < end;) {
        const char *start = at;
        /*!re2c
        blank+ | comment | "\\\n" | [;,] { continue; }
        ["] [^"\n\x00]* ["] { PUSH(arena, pragma->words, arena_string(arena, start + 1, (size_t)(at - start - 2))); continue; }
        [A-Za-z0-9_.:=()+-]+ { PUSH(arena, pragma->words, arena_string(arena, start, (size_t)(at - start))); continue; }
        * { at = start; break; }
        */
    }
    scanner->at = at;
}

bool shaderlab_scan_pragma(Scanner *scanner, const char *end, Pragma *pragma) {
    for (const char *at = scanner->at, *marker; (at = find_either_or_end(at, '#', '/')) < end;) {
        const char *start = at;
        /*!re2c
        "#" blank* ("pragma" | "include_with_pragmas") {
            *pragma = (Pragma){.pos = pos_of(scanner, start), .is_include = at[-1] == 's'};
            split_line(scanner, at, end, pragma);
            if (pragma->words.count) return true;
            continue;
        }
        comment { continue; }
        * { continue; }
        */
    }
    return false;
}
