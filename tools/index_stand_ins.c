// Writes the tables of frontend/preprocessor/stand_in_index.h as C.
// Usage: index_stand_ins ROOT/ ROOT/FAMILY/PATH...
#include "base/encoding.h"
#include "frontend/preprocessor/lexer.h"
#include "frontend/preprocessor/stand_in_index.h"

#include <stdio.h>
#include <stdlib.h>

#define DECLARES "// declares:"

typedef struct Index {
    Context context;
    Text text;
    VECTOR(StandInFile) files;
    VECTOR(StandInStep) steps;
    VECTOR(StandInItem) items;
    VECTOR(StandInName) names;

    Lexer lexer;
    TokenStream comments;
    const SourceFile *file;
    bool segment_has_items;
    uint32_t open, opened, first_member; // of the namespace that is open; `opened` is 0 outside one
} Index;

static _Noreturn void fail(Index *index, SourcePos pos, const char *message) {
    fprintf(stderr, "%s:%u: error: %s\n", index->file->path, source_line(&index->context.sources, pos), message);
    exit(1);
}

static bool is_word(Token token, const char *word) {
    return token.kind == TOKEN_WORD && !strcmp(token.name->text, word);
}

static uint32_t offset_of(const Index *index, SourcePos pos) { return pos - index->file->start; }
static uint32_t cursor_offset(const Index *index) { return (uint32_t)(index->lexer.cursor - index->file->text); }

static uint32_t add_text(Index *index, const char *text, size_t length, size_t zeros) {
    uint32_t offset = (uint32_t)text_length(&index->text);
    text_add(&index->text, text, length);
    while (zeros--) text_char(&index->text, 0);
    return offset;
}

// Of the item that is added next.
static void add_name(Index *index, Name *name) {
    if (!name->mark) name->mark = add_text(index, name->text, name->length, 1);
    PUSH(&index->context.arena, index->names, (StandInName){name->hash, name->mark, index->items.count});
}

static void add_item(Index *index, StandInKind kind, uint32_t start, uint32_t end) {
    PUSH(&index->context.arena, index->items,
         (StandInItem){.start = start,
                       .end = end,
                       .file = (uint16_t)index->files.count,
                       .segment = (uint16_t)index->steps.count,
                       .kind = kind});
    index->segment_has_items = true;
}

static void add_step(Index *index, uint32_t after_hash) {
    PUSH(&index->context.arena, index->steps, (StandInStep){after_hash, index->segment_has_items});
    index->segment_has_items = false;
}

static void read_directive(Index *index) {
    uint32_t after_hash = cursor_offset(index);
    index->lexer.in_directive = true;
    Token word = lex(&index->lexer);
    if (is_word(word, "define") || is_word(word, "undef")) {
        Token name = lex(&index->lexer);
        if (name.kind != TOKEN_WORD) fail(index, name.pos, "expected the name of a macro");
        add_name(index, name.name);
        add_item(index, is_word(word, "define") ? STAND_IN_DEFINE : STAND_IN_UNDEFINE, offset_of(index, name.pos), 0);
    } else {
        add_step(index, after_hash);
    }
    lexer_finish_line(&index->lexer);
}

// The next token of a declaration. Each branch of a condition must keep the brackets balanced.
static Token next_inside(Index *index, int *conditions) {
    for (;;) {
        Token token = lex(&index->lexer);
        if (token.kind == TOKEN_TEXT_END) fail(index, token.pos, "the file ends inside a declaration");
        if (token.kind != TOKEN_HASH) return token;
        index->lexer.in_directive = true;
        token = lex(&index->lexer);
        if (is_word(token, "define") || is_word(token, "undef") || is_word(token, "include"))
            fail(index, token.pos, "a declaration in a stand-in cannot hold this directive");
        *conditions += !strncmp(token_spelling(token), "if", 2) - is_word(token, "endif");
        lexer_finish_line(&index->lexer);
    }
}

// Adds the names that a `// declares:` comment gives, and returns whether there is one.
static bool add_stated_names(Index *index) {
    if (!index->comments.notes.count) return false;
    const Note *note = &index->comments.notes.items[index->comments.notes.count - 1];
    if (strncmp(note->text, DECLARES, strlen(DECLARES)) != 0) return false;
    Lexer lexer = lexer_new(&index->context, note->text + strlen(DECLARES), 0);
    lexer.in_directive = true;
    for (Token token; (token = lex(&lexer)).kind != TOKEN_LINE_END;)
        if (token.kind == TOKEN_WORD) add_name(index, token.name);
    return true;
}

static int depth_change(Token token) {
    return (token.kind == TOKEN_LPAREN || token.kind == TOKEN_LBRACKET || token.kind == TOKEN_LBRACE) -
           (token.kind == TOKEN_RPAREN || token.kind == TOKEN_RBRACKET || token.kind == TOKEN_RBRACE);
}

static bool follows_name(Token token) {
    return token.kind == TOKEN_LPAREN || token.kind == TOKEN_LBRACKET || token.kind == TOKEN_LBRACE ||
           token.kind == TOKEN_COLON || token.kind == TOKEN_ASSIGN || token.kind == TOKEN_COMMA ||
           token.kind == TOKEN_SEMICOLON || token.kind == TOKEN_LESS;
}

static Token peek(const Index *index) {
    Lexer lexer = index->lexer;
    lexer.stream = NULL;
    return lex(&lexer);
}

// A declared name is the first word, after a type or a comma, that punctuation follows. `first` may be a macro, whose
// first argument is then the name.
static void read_declaration(Index *index, Token first) {
    uint32_t names_before = index->names.count, words = 0;
    bool stated = add_stated_names(index), named = false, assigned = false;
    bool is_buffer = is_word(first, "cbuffer") || is_word(first, "tbuffer");
    int depth = 0, angles = 0, conditions = 0, name_depth = 0;
    for (Token token = first, previous = {0};; previous = token, token = next_inside(index, &conditions)) {
        bool at_top = depth == name_depth && !angles;
        if (at_top && !named && previous.kind == TOKEN_WORD && follows_name(token)) {
            Token name = words > 1 ? previous : token.kind == TOKEN_LPAREN ? peek(index) : (Token){0};
            named = name.kind == TOKEN_WORD;
            if (named && !stated) add_name(index, name.name);
        }
        if (depth == name_depth && !assigned) angles += (token.kind == TOKEN_LESS) - (token.kind == TOKEN_GREATER);
        if (at_top) {
            words += token.kind == TOKEN_WORD && !is_word(token, "static") && !is_word(token, "uniform") &&
                     !is_word(token, "const");
            assigned |= token.kind == TOKEN_ASSIGN;
            if (token.kind == TOKEN_COMMA) named = false;
            bool opens_buffer = is_buffer && token.kind == TOKEN_LBRACE && !depth;
            if (opens_buffer) name_depth = 1;
            if (opens_buffer || token.kind == TOKEN_SEMICOLON) named = assigned = false, words = 0;
        }
        depth += depth_change(token);
        if (depth < 0) fail(index, token.pos, "this bracket closes nothing");
        if (depth || angles) continue;
        if (token.kind == TOKEN_SEMICOLON) break;
        if (token.kind == TOKEN_RBRACE && !assigned && !is_word(first, "typedef") &&
            peek(index).kind != TOKEN_SEMICOLON)
            break;
    }
    if (conditions) fail(index, first.pos, "a condition starts or ends inside this declaration, but not both");
    if (index->names.count == names_before) fail(index, first.pos, "say what this declares: " DECLARES " NAME...");
    add_item(index, STAND_IN_DECLARATION, offset_of(index, first.pos), cursor_offset(index));
}

static void open_namespace(Index *index, Token keyword) {
    Token name = lex(&index->lexer);
    if (index->opened || name.kind != TOKEN_WORD || lex(&index->lexer).kind != TOKEN_LBRACE)
        fail(index, keyword.pos, "expected `namespace NAME {`, outside other namespaces");
    index->open = offset_of(index, keyword.pos);
    index->opened = cursor_offset(index);
    index->first_member = index->items.count;
    add_name(index, name.name);
    add_item(index, STAND_IN_DECLARATION, 0, 0);
}

static void close_namespace(Index *index, Token brace) {
    for (StandInItem *item = index->items.items + index->first_member; item < index->items.items + index->items.count;
         item++) {
        item->open = index->open;
        item->opened = index->opened;
        item->close = offset_of(index, brace.pos);
    }
    index->opened = 0;
}

static void read_file(Index *index, const char *path, size_t root_length) {
    FILE *stream = fopen(path, "rb");
    if (!stream) {
        perror(path);
        exit(1);
    }
    Text bytes = text_new(&index->context);
    for (int byte; (byte = getc(stream)) != EOF;) text_char(&bytes, (char)byte);
    fclose(stream);
    const SourceFile *file =
        source_add_file(&index->context.sources, path, text_finish(&bytes), (uint32_t)text_length(&bytes), 0);
    const char *family = path + root_length, *name = strchr(family, '/') + 1;
    StandInFile row = {.length = file->length, .first_step = index->steps.count};
    row.family = add_text(index, family, (size_t)(name - 1 - family), 1);
    row.path_length = (uint32_t)strlen(name);
    row.path = add_text(index, name, strlen(name), 1);
    row.text = add_text(index, file->text, file->length, SOURCE_PADDING);

    index->file = file;
    index->lexer = lexer_new(&index->context, file->text, file->start);
    index->lexer.stream = &index->comments;
    for (Token token; (token = lex(&index->lexer)).kind != TOKEN_TEXT_END; index->comments.notes.count = 0) {
        if (token.kind == TOKEN_HASH)
            read_directive(index);
        else if (is_word(token, "namespace"))
            open_namespace(index, token);
        else if (token.kind == TOKEN_RBRACE && index->opened)
            close_namespace(index, token);
        else if (token.kind != TOKEN_SEMICOLON)
            read_declaration(index, token);
    }
    if (index->opened) fail(index, file->start + index->open, "this namespace does not end");
    add_step(index, 0);
    PUSH(&index->context.arena, index->files, row);
    if (index->steps.count >= MOST_STAND_IN_SEGMENTS || index->names.count > UINT16_MAX)
        fail(index, file->start, "the stand-ins have outgrown the numbers of stand_in_index.h");
}

static void write_names(const Index *index, uint32_t buckets) {
    puts("const StandInName stand_in_names[] = {");
    uint32_t *starts = calloc(buckets + 1, sizeof *starts);
    for (uint32_t bucket = 0; bucket < buckets; bucket++) {
        starts[bucket + 1] = starts[bucket];
        FOR_EACH (name, index->names) {
            if (name->hash % buckets != bucket) continue;
            printf("{%uU, %u, %u},\n", name->hash & STAND_IN_HASH_BITS, name->text, name->item);
            starts[bucket + 1]++;
        }
    }
    puts("{0}};\nconst uint16_t stand_in_buckets[] = {");
    for (uint32_t bucket = 0; bucket <= buckets; bucket++) printf("%u,\n", starts[bucket]);
    puts("};");
    free(starts);
}

static void write_tables(const Index *index) {
    uint32_t buckets = 1;
    while (buckets < index->names.count) buckets *= 2;
    puts("#include \"frontend/preprocessor/stand_in_index.h\"");
    printf("const StandInCounts stand_in_counts = {%u, %u, %u, %u};\n", index->files.count, index->steps.count,
           index->items.count, buckets);
    printf("const char stand_in_text[] = \"");
    for (const char *at = index->text.start; at < index->text.next; at++)
        printf(*at == '\n'                                         ? "\\n\"\n\""
               : *at >= ' ' && *at <= '~' && !strchr("\"\\?", *at) ? "%c"
                                                                   : "\\%03o",
               (unsigned char)*at);
    puts("\";\nconst StandInFile stand_in_files[] = {");
    FOR_EACH (file, index->files)
        printf("{%u, %u, %u, %u, %u, %u},\n", file->family, file->path, file->path_length, file->text, file->length,
               file->first_step);
    puts("{0}};\nconst StandInStep stand_in_steps[] = {");
    FOR_EACH (step, index->steps) printf("{%u, %u},\n", step->after_hash, step->follows_segment);
    puts("{0}};\nconst StandInItem stand_in_items[] = {");
    FOR_EACH (item, index->items)
        printf("{%u, %u, %u, %u, %u, %u, %u, %u},\n", item->start, item->end, item->open, item->opened, item->close,
               item->file, item->segment, item->kind);
    puts("{0}};");
    write_names(index, buckets);
}

int main(int count, char **arguments) {
    static Index index;
    context_init(&index.context);
    if (setjmp(index.context.escape)) return 1;
    index.text = text_new(&index.context);
    intern(&index.context, "namespace"); // the lexer needs a table that is not empty
    for (int i = 2; i < count; i++) read_file(&index, arguments[i], strlen(arguments[1]));
    write_tables(&index);
    arena_free(&index.context.arena);
    return fflush(stdout) != 0;
}
