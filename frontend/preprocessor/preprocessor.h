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

// Creation, -D/-U/-I, the dialect table, predefined macros, the files to read in order (prelude, generated text, a
// part of a file) and callbacks for #version, #extension and #pragma are declared here too.

// The next token, with macros expanded; TOKEN_END for ever after the last.
Token preprocessor_next(Preprocessor *preprocessor);

// Whether an included stand-in declares `word` at its top level (a function, variable, type, namespace or a member of
// a cbuffer), in a declaration that has not been read. If so, preprocessor_next gives all such declarations and then
// TOKEN_END, until preprocessor_leave_stand_in goes back to exactly where it was. These calls nest. The parser asks
// about every word that it meets, so the answer "no" must be quick.
bool preprocessor_enter_stand_in(Preprocessor *preprocessor, Name *word);
void preprocessor_leave_stand_in(Preprocessor *preprocessor);

#endif
