// What the parts of the preprocessor share.
#ifndef SHX_FRONTEND_PREPROCESSOR_STATE_H
#define SHX_FRONTEND_PREPROCESSOR_STATE_H

#include "base/files.h"
#include "frontend/preprocessor/lexer.h"
#include "frontend/preprocessor/stand_in_index.h"

typedef VECTOR(Token) Tokens;

// Macros whose value depends on where they are used.
typedef enum Computed {
    COMPUTED_NONE,
    COMPUTED_LINE,
    COMPUTED_COUNTER,
    COMPUTED_FILE_NUMBER,
    COMPUTED_FILE,
    COMPUTED_FILE_NAME,
    COMPUTED_FILE_STEM,
    COMPUTED_FILE_NAME_HASH,
    COMPUTED_FILE_STEM_HASH,
} Computed;

// Those with which #if computes. Where there are unsigned ones, a literal that is too large to be signed is one.
typedef enum Integers { INTEGERS_SIGNED_32, INTEGERS_32, INTEGERS_64 } Integers;

typedef struct DialectRules {
    bool continues_comments;     // a backslash joins the next line to a `//` comment
    bool joins_tokens;           // and the halves of `++`, `--` or a comment's end
    bool expands_before_pasting; // the operands of `##` are expanded first
    bool refuses_redefinition;   // otherwise it is a warning
    bool brackets_hold_commas;   // one between [] or {} does not end a macro's argument
    bool compares_unsigned;      // in #if, where it also divides so
    bool true_is_one;            // in #if
    Integers integers;
    bool has_version;   // #version and #extension
    char file_test[16]; // the operator with which #if asks for a file
    uint16_t computed;  // a bit for each Computed
} DialectRules;

enum { MOST_PARAMETERS = 255, PARAMETER_SHIFT = 8 };

typedef struct Macro {
    // A stand-in's declaration is read late, but with the macros of the moment at which it was included.
    struct Macro *previous;
    uint32_t since;
    const Token *body;
    uint32_t count, body_length;
    SourcePos pos;
    uint16_t expanding_at; // the Level.depth at which it is being expanded, or 0
    uint8_t parameter_count, computed;
    bool undefined, takes_arguments, variadic, pastes;
    bool gives_way; // it is not from the user's files, which may define it again
} Macro;

// Name.flags: the epoch up to which the stand-ins' definitions of the name are in effect, and these.
enum { NAME_EPOCH = MOST_STAND_IN_SEGMENTS - 1, NAME_HAS_MACRO = 1 << 14, NAME_HAS_DECLARATION = 1 << 15 };

// A text that is being read.
typedef struct Input {
    Lexer lexer;
    const SourceFile *file;
    HostFile *host_file;     // NULL unless it was included from the host
    const StandInStep *step; // the next, in a stand-in that is being included
    const char *folder;      // of generated text; otherwise NULL
    uint32_t outer_conditions;
    int64_t line_shift, file_number; // from #line
    bool makes_notes;
} Input;

typedef struct Part {
    const SourceFile *file;
    uint32_t start, end, horizon;
    bool generated;
} Part;

// The user's text is read at the first level, and each stand-in that the parser enters at one more.
typedef struct Level {
    uint32_t first_part, next_part, first_pending, first_includer;
    uint32_t horizon; // macros with a later `since` are not seen
    uint16_t depth;
} Level;

typedef struct OuterLevel {
    Level level;
    Input input;
    TokenStream stream;
} OuterLevel;

typedef struct Condition {
    SourcePos pos;
    bool taken, had_else;
} Condition;

typedef struct Argument {
    uint32_t start, end, expanded_start, expanded_end; // in `scratch`; expanded_end is 0 until it is expanded
} Argument;

struct Preprocessor {
    TokenStream stream;
    Input input;
    Tokens pending; // read before the input, from the last to the first
    Level level;
    uint16_t epoch; // how many stand-in segments have been passed
    Context *context;
    Arena *arena;
    PreprocessorSetup setup;
    const DialectRules *rules;
    bool started;
    VECTOR(Name *) predefined_constants;

    VECTOR(Part) parts;
    VECTOR(Input) includers;
    VECTOR(OuterLevel) outer_levels;
    VECTOR(Condition) conditions;
    uint32_t include_count, included_bytes;

    Tokens scratch; // a stack; whoever pushes restores the count
    VECTOR(Argument) arguments;
    Text spelling;
    uint32_t macro_depth, macro_tokens, counter;
    int64_t glsl_version;
    bool glsl_es;

    const SourceFile **stand_in_files; // those that have been included; these three are NULL until one is
    uint16_t *segment_epochs;          // 0 until the segment is passed
    bool *items_read;
    VECTOR(uint32_t) found_items;
};

#define EVERY_MACRO UINT32_MAX

static inline bool word_is(Token token, const char *word) {
    return token.kind == TOKEN_WORD && *token.name->text == *word && !strcmp(token.name->text, word);
}

// preprocessor.c
Input input_of(Preprocessor *preprocessor, const SourceFile *file, const char *text, uint32_t start);
// The next token, unexpanded, after any directives before it have been run.
Token next_unexpanded(Preprocessor *preprocessor);
void report_expected(Preprocessor *preprocessor, const char *what, Token found);

// macros.c
// Reads a definition from its name to the end of the line. Returns the name, or NULL after an error.
Name *read_definition(Preprocessor *preprocessor, Lexer *lexer, Macro *macro);
void set_macro(Preprocessor *preprocessor, Name *name, const Macro *macro);
void run_define(Preprocessor *preprocessor, Token hash);
void undefine(Preprocessor *preprocessor, Name *name);
void define_users_macros(Preprocessor *preprocessor);
void define_computed_macros(Preprocessor *preprocessor);

// stand_ins.c
void catch_up_with_stand_ins(Preprocessor *preprocessor, Name *name);
// The number of the stand-in that `path` names, or -1.
int find_stand_in(Preprocessor *preprocessor, const char *path);
// False if it has been included before.
bool open_stand_in(Preprocessor *preprocessor, int number, SourcePos included_at, Input *input);
// Puts the lexer after the `#` of the stand-in's next directive. False at its end.
bool next_stand_in_step(Preprocessor *preprocessor, bool skipping);

static inline void catch_up(Preprocessor *preprocessor, Name *name) {
    if ((name->flags & NAME_EPOCH) != preprocessor->epoch) catch_up_with_stand_ins(preprocessor, name);
}

static inline Macro *find_macro(Preprocessor *preprocessor, Name *name) {
    catch_up(preprocessor, name);
    Macro *macro = name->macro;
    while (macro && macro->since > preprocessor->level.horizon) macro = macro->previous;
    return macro && !macro->undefined ? macro : NULL;
}

// expand.c
// `token`, or the first token of what it expands to.
Token expand_from(Preprocessor *preprocessor, Token token);
static inline Token next_expanded(Preprocessor *preprocessor) {
    return expand_from(preprocessor, next_unexpanded(preprocessor));
}
void end_expansion(Preprocessor *preprocessor, Token marker);

// directives.c
// The lexer stands after the `#`.
void run_directive(Preprocessor *preprocessor, Token hash);
void close_conditions(Preprocessor *preprocessor);

// condition.c
// Reads and evaluates the rest of the line.
bool evaluate_condition(Preprocessor *preprocessor);
// False if the token is no integer.
bool integer_of(Token token, uint64_t *value, bool *is_unsigned);

// include.c
// Reads a file's name in quotes or angle brackets; NULL after an error.
const char *read_include_name(Preprocessor *preprocessor, SourcePos *pos);
bool include_exists(Preprocessor *preprocessor, const char *name);
void include(Preprocessor *preprocessor, const char *name, SourcePos pos);

#endif
