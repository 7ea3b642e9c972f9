// The preprocessor, as the parser and the front ends see it.
#ifndef SHX_FRONTEND_PREPROCESSOR_H
#define SHX_FRONTEND_PREPROCESSOR_H

#include "base/context.h"
#include "frontend/preprocessor/token.h"

typedef enum NoteKind {
    NOTE_COMMENT,
    NOTE_CONSTANT, // a #define in the user's files that may become a named constant; see TOKEN_STARTS_CONSTANT
} NoteKind;

// What is no token but reaches the output. Stand-ins and skipped groups make none.
typedef struct Note {
    NoteKind kind;
    bool trailing;         // it follows a token or a directive on the same line
    bool after_blank_line; // an empty line stands before it
    SourcePos pos;         // of a constant: that of its body, as in Expansion.body
    const char *text;      // a comment with its `//` or `/* */`, as in the file; a constant's name
    uint32_t length;
} Note;

// The start of every Preprocessor.
typedef struct TokenStream {
    // The notes met before the token last returned. The parser empties the list by setting its count to 0.
    VECTOR(Note) notes;
} TokenStream;

typedef struct Preprocessor Preprocessor;

static inline TokenStream *preprocessor_stream(Preprocessor *preprocessor) { return (TokenStream *)preprocessor; }

typedef enum PreprocessorDialect {
    PREPROCESS_GLSL, // #version defines __VERSION__ (110 until then), GL_ES and the profile's macros
    PREPROCESS_FXC,
    PREPROCESS_UNITY,
    PREPROCESS_DXC,
    PREPROCESS_RESHADE,
} PreprocessorDialect;

typedef enum DirectiveKind { DIRECTIVE_PRAGMA, DIRECTIVE_VERSION, DIRECTIVE_EXTENSION } DirectiveKind;

// A directive whose meaning is the front end's. It is valid during the callback only; its names stay.
typedef struct Directive {
    DirectiveKind kind;
    SourcePos pos;
    const Token *tokens; // those after the directive's name, unexpanded, followed by a TOKEN_END
    uint32_t count;
} Directive;

typedef struct PreprocessorSetup {
    PreprocessorDialect dialect;
    const char *stand_ins;              // a folder of runtime/lib, or NULL
    const char *const *include_folders; // searched after the user's; NULL, or ended by NULL
    const char *missing_include_note;   // said after an include is not found
    void (*on_directive)(void *user, const Directive *directive);
    void *user;
} PreprocessorSetup;

// Ends the context's earlier preprocessor. The user's -D, -U and -I come from context->sources.host; -D and -U take
// effect when the first text is added, so they override what was defined before that.
Preprocessor *preprocessor_new(Context *context, const PreprocessorSetup *setup);

// `name` may have parameters, as in "F(x)"; a NULL `body` undefines. Both take effect at once.
void preprocessor_define(Preprocessor *preprocessor, const char *name, const char *body);
void preprocessor_define_integer(Preprocessor *preprocessor, const char *name, int64_t value);
// Before any text is added: the same, and with a NOTE_CONSTANT where the body, or the one that -D gives, allows it.
void preprocessor_define_constant(Preprocessor *preprocessor, const char *name, const char *body);
bool preprocessor_is_defined(Preprocessor *preprocessor, Name *name);

// What is added is read in order. More may be added after TOKEN_END.
void preprocessor_add_file(Preprocessor *preprocessor, const SourceFile *file);
// Bytes `start` to `end` of a file, at their true positions.
void preprocessor_add_part(Preprocessor *preprocessor, const SourceFile *file, uint32_t start, uint32_t end);
// Generated text, which makes no notes and whose includes are found from the input's folder. `label` stands for its
// path in diagnostics.
const SourceFile *preprocessor_add_text(Preprocessor *preprocessor, const char *label, const char *text);
// The user's --prelude, if there is one.
void preprocessor_add_prelude(Preprocessor *preprocessor);

// Reads the next token, with macros expanded; TOKEN_END after the last.
void preprocessor_read(Preprocessor *preprocessor, Token *token);

// Whether an included stand-in declares `word` at its top level (a function, variable, type, namespace or a member of
// a cbuffer), in a declaration that has not been read. If so, preprocessor_read gives all such declarations and then
// TOKEN_END, until preprocessor_leave_stand_in goes back to exactly where it was. These calls nest. The parser asks
// about every word that it meets, so the answer "no" must be quick.
bool preprocessor_enter_stand_in(Preprocessor *preprocessor, Name *word);
// False if preprocessor_enter_stand_in would be.
bool preprocessor_may_stand_in(const Preprocessor *preprocessor, const Name *word);
void preprocessor_leave_stand_in(Preprocessor *preprocessor);

#endif
