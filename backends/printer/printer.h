// The one printer. A target is a Syntax: tables, and hooks for what is peculiar. Without hooks it writes C.
//
//     ...the passes of ir/passes/, ending with sequence_effects...
//     assign_names(module, &syntax);
//     Printer printer = printer_new(module, &syntax);
//     print_declarations(&printer);
//     PUSH(arena, *files, printer_file(&printer, name));
#ifndef SHX_BACKENDS_PRINTER_PRINTER_H
#define SHX_BACKENDS_PRINTER_PRINTER_H

#include "backends/backend.h"
#include "base/words.h"
#include "ir/build.h"

typedef struct Printer Printer;

// How tightly the surroundings bind: an expression that binds less gets brackets.
typedef enum Precedence {
    PRECEDENCE_ANY,
    PRECEDENCE_CHOICE,
    PRECEDENCE_LOGIC,
    PRECEDENCE_BITS,
    PRECEDENCE_COMPARISON,
    PRECEDENCE_SHIFT,
    PRECEDENCE_SUM,
    PRECEDENCE_PRODUCT,
    PRECEDENCE_UNARY,
    PRECEDENCE_POSTFIX,
} Precedence;

// In a pattern, R stands for the rows and C for the columns. An empty one makes the type an error.
typedef struct ScalarSyntax {
    char scalar[12], vector[16], matrix[16]; // "float", "vecR", "matCxR"
    char suffix[4];                          // of a literal
    char square_matrix[8];                   // "matC", where a square one has a name of its own
} ScalarSyntax;

// How an op is written. A row is one of:
//   ""       as in C: leaves, parts, operators, ?:, calls, stores and statements; CONSTRUCT, SPLAT and CONVERT as
//            `type(operands)`, ZERO as a constructor of zeros. Any other op is an error: the target lacks it.
//   "name"   a call of that function with all the operands.
//   a text with $0 to $9 (an operand), #0 to #9 (one in brackets, unless it binds like a name), $* (all operands) or
//            $T (the result's type). If it has a space outside brackets, it is bracketed where it is an operand.
//   "?" and then one of these: Syntax.instruction is asked first.
typedef char Spelling[40];

// What `#line` can say, where the user asks for it.
typedef enum LineDirectives { LINES_NONE, LINES_NUMBERED, LINES_WITH_FILE } LineDirectives;

typedef struct Syntax {
    const char *name; // in messages
    ScalarSyntax scalars[SCALAR_DOUBLE + 1];
    const Spelling *spellings; // OP_COUNT rows

    WordTable reserved; // nothing may have these names: keywords, types, and every word that a hook writes
    WordTable library;  // no global may have these, or the first word of a Spelling; a local may, if it hides no use
    bool (*is_reserved)(const char *word); // for families of words, such as `float3x4` and `gl_*`; may be NULL
    bool overloads;                        // functions with different parameter types may share a name
    bool anonymous_buffers;                // the members of a Resource.anonymous buffer are written as globals
    bool unsigned_hexadecimals;            // a signed one needs a cast
    bool bare_conditions;                  // `if x {`
    bool pointers;                         // a VARIABLE_POINTER parameter is `*p`, and its argument `&x`
    bool scope_after_initializer;          // in `x = x`, the second is the outer one
    bool loop_scope_leaks;                 // a loop's variable may still be visible after it
    LineDirectives line_directives;
    bool nested_comments; // `/*` nests

    // Writes an expression, or a statement without its indentation and line end, whose row starts with "?". A value, a
    // store or a call gets its `;` from the printer. False leaves it to the rest of the row.
    bool (*instruction)(Printer *printer, const Inst *inst, Precedence outer);
    // Writes an atomic or a handle type, and an array or struct if it wants to. False gives `float[4]` and `Name`.
    bool (*type)(Printer *printer, TypeId type);
    // Writes a variable's OP_DECLARE, local or global, up to its `;`. NULL gives print_c_variable. For a global it
    // writes the `;` too, and may write several lines or nothing.
    void (*local)(Printer *printer, const Variable *variable, const Inst *initial);
    void (*global)(Printer *printer, const Variable *variable, const Inst *initial);
    // Writes all that comes before the ` {` of the body.
    void (*function)(Printer *printer, const Function *function);
    // Writes a struct, or nothing. NULL gives print_c_struct, and nothing for a Struct.block.
    void (*record)(Printer *printer, const Struct *record);
    // Writes a member and what ends it. NULL gives `declarator;`.
    void (*member)(Printer *printer, const Struct *record, const Member *member);
} Syntax;

typedef void ExpressionWriter(Printer *printer, const Inst *inst, Precedence outer);

// A back end with state of its own puts this first in its struct.
struct Printer {
    Text text, long_line; // the second is a copy of one that is being broken
    Module *module;
    const Syntax *syntax;
    const Function *function; // whose body is being written, or NULL
    SourcePos pos;            // of the statement or declaration, for errors
    uint32_t indent;
    size_t line_start;
    struct TypeName *type_names;
    struct LiteralText *literal_texts;
    LineDirectives line_directives;
    struct {
        const SourceFile *file;
        uint32_t line;
        size_t offset;
    } last_directive;
    ExpressionWriter *writers[OP_COUNT]; // what each op's row comes to
};

Printer printer_new(Module *module, const Syntax *syntax);
OutputFile printer_file(Printer *printer, const char *name);

// Gives everything a name that is legal and hides nothing that is needed. The user's names change only if they must.
void assign_names(Module *module, const Syntax *syntax);
// Likewise, for a file that holds only what ir_mark_used has marked.
void assign_used_names(Module *module, const Syntax *syntax);

// Text on one line. With a string literal these are a few instructions.
static inline void print(Printer *printer, const char *text) { text_string(&printer->text, text); }
static inline void print_char(Printer *printer, char character) { text_char(&printer->text, character); }
static inline void print_integer(Printer *printer, int64_t value) { text_integer(&printer->text, value); }
static inline void print_name(Printer *printer, const Name *name) {
    if (UNLIKELY(name->length > sizeof(ByteBlock)))
        text_add(&printer->text, name->text, name->length);
    else
        text_add_short(&printer->text, name->text, name->length);
}
// Ends the line, breaking it if it is too long, and indents the next by Printer.indent levels.
void print_line(Printer *printer);
// An OP_COMMENT, on a line of its own or after what it trails.
void print_comment(Printer *printer, const Inst *comment);
// Ends the line and leaves an empty one.
void print_blank_line(Printer *printer);
// Reports that the target lacks `what`, at the instruction, or with NULL at Printer.pos.
void print_unsupported(Printer *printer, const Inst *inst, const char *what);

void print_type(Printer *printer, TypeId type);
// `float name[2][3]`.
void print_declarator(Printer *printer, TypeId type, const Name *name);
// Only the `[2][3]`.
void print_array_sizes(Printer *printer, TypeId type);

static inline void print_expression(Printer *printer, const Inst *inst, Precedence outer) {
    printer->writers[inst->op](printer, inst, outer);
}
// A chain of operands with commas between them, and no brackets.
void print_list(Printer *printer, const Inst *first);
// `name(all the operands)`.
void print_call(Printer *printer, const char *name, const Inst *inst);
// A Spelling of any length, without the "?".
void print_template(Printer *printer, const char *text, const Inst *inst, Precedence outer);
// The instruction as its row would write it if it were empty.
void print_default(Printer *printer, const Inst *inst, Precedence outer);
void print_number(Printer *printer, Scalar scalar, double value);

// A statement from where the line is, with its `;` and no line end.
void print_statement(Printer *printer, const Inst *statement);
// A chain of statements up to `end`, each on a new line, one level further in.
void print_statements(Printer *printer, const Inst *first, const Inst *end);
// `{`, the statements of an OP_BLOCK, `}`.
void print_block(Printer *printer, const Inst *block);
// Whether a loop's condition is a plain `true`.
bool loop_is_endless(const Module *module, const Inst *loop);

// `const float name = initial`.
void print_c_variable(Printer *printer, const Variable *variable, const Inst *initial);
// `{`, the members through Syntax.member with their comments, `}`.
void print_members(Printer *printer, const Struct *record);
// `struct Name {...};`
void print_c_struct(Printer *printer, const Struct *record);
// `(...)`, with each parameter written by `parameter`.
void print_parameters(Printer *printer, const Function *function,
                      void (*parameter)(Printer *printer, const Variable *variable));
// The declarations and comments from `first` on, after a blank line if there is text already.
void print_declaration_chain(Printer *printer, Inst *first);
static inline void print_declarations(Printer *printer) {
    print_declaration_chain(printer, printer->module->declarations.first);
}

static inline void print_next_argument(Printer *printer, const Inst *argument) {
    print(printer, ", ");
    print_expression(printer, argument, PRECEDENCE_ANY);
}

// Whether it can be the size in the name of a vector or a matrix.
static inline bool is_size_digit(char character) { return character >= '2' && character <= '4'; }

#endif
