// The one parser and type checker of GLSL, HLSL and ReShade FX, as a dialect uses it. It builds IR as it reads.
//
//     checker_init(&reader.checker, module, &dialect, preprocessor);
//     checker_read(&reader.checker);
//     ... make entry points ...
//     checker_finish(&reader.checker);
//     ir_finish_module(module);
//
// A dialect puts the Checker first in its own state. Errors are reported at module->pos, which is the call, the
// operator or the declared name when a hook runs. A value of TYPE_ERROR passes through everything here without further
// messages.
#ifndef SHX_FRONTEND_CHECKER_H
#define SHX_FRONTEND_CHECKER_H

#include "frontend/c_family/dialect.h"
#include "frontend/c_family/tokens.h"
#include "frontend/preprocessor/preprocessor.h"

// Where the parser is. A stand-in's declaration, a method or a template is read with one of its own.
typedef struct Position {
    struct Scope *scope;
    Namespace *space;
    Overload *function; // whose body is being read, or NULL
    InstList statements;
    VECTOR(Token) raw;
    uint32_t brace_depth;
    uint32_t settled_notes; // how many stand before the last token that was shifted
    uint32_t most_turns;    // the n of `[unroll(n)]`, or 0
    uint16_t token_flags;   // of all the tokens since the last statement
    uint16_t hidden_levels; // the locals of the code that was interrupted
    uint8_t hint;           // FlowHint, for the statement that comes next
    bool in_stand_in, nested, binding_parameters;
} Position;

struct Checker {
    Module *module;
    Context *context;
    const Dialect *dialect;
    uint32_t earlier_variables; // how many the stages that were read before this one made
    Rules rules;                // the dialect's, which may change them as it learns the version
    Preprocessor *preprocessor;
    Position at;
    VECTOR(Overload *) overloads; // all functions, in source order
    Variable *loose_uniforms;     // NULL until there is one. A second unit of a linked program sets it to the first's
    TypeId string_type;
    struct Internals *internals;
    uint32_t open_template_heads; // whose parameters are being worked out
};

// Forgets what an earlier checker knew of names. Several checkers in turn may fill one module.
void checker_init(Checker *checker, Module *module, const Dialect *dialect, Preprocessor *preprocessor);
// Reads declarations until the preprocessor has no more. It may be called again after more text is added.
void checker_read(Checker *checker);
// In place of checker_finish, where another text is still to be read into the module.
void checker_end_reading(Checker *checker);
void checker_finish(Checker *checker);

// Errors.

// Reports at module->pos, and gives a value of TYPE_ERROR.
__attribute__((cold, format(printf, 2, 3))) Inst *check_error(Checker *checker, const char *format, ...);
static inline bool is_error(const Inst *value) { return value->type == TYPE_ERROR; }
// As the language spells it.
const char *check_type_name(Checker *checker, TypeId type);
// "no 'name' takes (float, int)".
Inst *check_no_overload(Checker *checker, const char *name, Arguments arguments);

// Values.

// An implicit conversion, or an error.
Inst *check_convert(Checker *checker, Inst *value, TypeId type);
bool check_converts(Checker *checker, const Inst *value, TypeId type);
// An explicit one, as HLSL's (type)value.
Inst *check_cast(Checker *checker, Inst *value, TypeId type);
// type(arguments).
Inst *check_construct(Checker *checker, TypeId type, Arguments arguments);
// An op with a signature. It finds T, converts the arguments and checks places; `name` is for messages.
Inst *check_op(Checker *checker, const char *name, Op op, Arguments arguments);
// The T that check_op would take, or TYPE_VOID.
TypeId check_generic_type(Checker *checker, Op op, Arguments arguments);
// The type in which two numeric operands meet, or TYPE_VOID.
TypeId check_common_type(Checker *checker, const Inst *left, const Inst *right);
// An operator from OP_ADD to OP_OR, with the dialect's conversions.
Inst *check_binary(Checker *checker, Op op, Inst *left, Inst *right);
// HLSL's by-component `condition ? a : b`, with both sides evaluated.
Inst *check_select(Checker *checker, Inst *condition, Inst *if_true, Inst *if_false);
// `place = value`, for an intrinsic's out arguments too. It checks the place and converts the value.
Inst *check_assign(Checker *checker, Inst *place, Inst *value);
// Whether the place can be written; if not, reports why.
bool check_writable(Checker *checker, Inst *place);
// Counts a chain, as from OPERANDS(...).
Arguments arguments_of(Inst *first);
// The value of a constant integer expression. If it is none, reports that `what` must be, and gives false.
bool check_constant_integer(Checker *checker, const Inst *value, const char *what, int64_t *result);
// The text of a string literal, or NULL for another value.
const char *check_string(Checker *checker, const Inst *value);
// A constant as annotations hold it: a string, a bool, a number or a list. NULL, after an error, if it is no constant.
Data *check_constant_data(Checker *checker, const Inst *value);

// Declarations.

// Makes the variable, binds its name, and declares it where the parser is, with its comments and first value. A const
// private with a constant value becomes a named constant. Types of stand-ins and precision are marked too.
Variable *check_declare_variable(Checker *checker, const Declaration *declaration, Storage storage);
// The same for a specialisation constant. NULL if an earlier stage declared it, whose variable the name then means.
Variable *check_declare_override(Checker *checker, const Declaration *declaration, int32_t id);
// The loose buffer, declared now if there is none.
Variable *check_loose_buffer(Checker *checker, LayoutRules rules);
// Adds a member to the loose buffer, with its comments and default, and binds its name. The pointer is good until the
// next.
Member *check_declare_loose_uniform(Checker *checker, const Declaration *declaration, LayoutRules rules);
// Binds the name of each member of an anonymous block.
void check_bind_members(Checker *checker, Variable *block);
// Appends to the module's declarations, after the comments that have been read so far.
void check_emit_global(Checker *checker, Inst *declaration);
// The last attribute of this name, in any letter case, or NULL.
const Attribute *find_attribute(const Attribute *attributes, const char *name);

// State blocks.

// Takes the next state off a block that has lost its braces (tokens_inside). False at the end, or after an error.
bool check_next_state(Checker *checker, Tokens *states, State *state);
// Reads expressions with commas between them, in the current namespace. Some may have TYPE_ERROR.
Arguments check_read_arguments(Checker *checker, Tokens tokens);
// Reads one expression, or an initialiser list, and converts it to `type` unless that is TYPE_VOID.
Inst *check_read_value(Checker *checker, Tokens tokens, TypeId type);

#endif
