// The grammar's actions beyond checker.h, and what the checker's files share, under the name of the file that has each.
#ifndef SHX_FRONTEND_ACTIONS_H
#define SHX_FRONTEND_ACTIONS_H

#include "frontend/c_family/scopes.h"

static inline Checker *at(Checker *checker, Token token) {
    checker->module->pos = token.pos;
    return checker;
}

static inline uint32_t keyword_value(Checker *checker, Token word) { return lookup(checker, word.name)->index; }
static inline void keep_raw(Checker *checker, Token token) { PUSH(checker->module->arena, checker->at.raw, token); }

static inline Tokens raw_since(const Checker *checker, uint32_t start) {
    return start == checker->at.raw.count ? (Tokens){0}
                                          : (Tokens){checker->at.raw.items + start, checker->at.raw.count - start};
}

static inline InstList list_of(Inst *inst) {
    inst->next = NULL;
    return (InstList){inst, inst};
}

// `{a, b}` before it is given a type.
static inline bool is_list(const Inst *value) { return value->op == OP_CONSTRUCT && value->type == TYPE_VOID; }
static inline Inst *error_value(Checker *checker) { return ir_zero(checker->module, TYPE_ERROR); }

// An OP_SEQUENCE that names a value, stores it in an image and gives it.
enum { FORM_TEXEL_STORE = 1 };
// Of an array or struct that a cast takes apart, so that a short line cannot make a vast tree.
enum { LIMIT_FLATTENED_SCALARS = 1 << 16 };

// one_component.c
bool mixes_one_component(const Module *module, Arguments arguments);
static inline void mark_plain_scalar(Inst *value) {
    value->form = (value->form & (uint8_t)~FORM_ONE_COMPONENT) | FORM_PLAIN_SCALAR;
}
// Gives back a value that has been cast to the type.
static inline Inst *as_specified(Specifier specifier, Inst *value) {
    if (UNLIKELY(specifier.qualifiers & QUALIFIER_ONE_COMPONENT))
        value->form |= FORM_ONE_COMPONENT;
    else if (type_is_scalar(value->type))
        mark_plain_scalar(value);
    return value;
}

// notes.c
// Marks where the next statement starts: a comment after that is inside it, and follows nothing.
static inline void end_statement(Checker *checker) {
    if (!checker->at.nested) checker->internals->statement_notes = checker->internals->stream->notes.count;
    checker->at.token_flags = 0;
}
// After `if (...)`, a label or the like: a comment on the same line starts what follows.
static inline void end_head(Checker *checker) {
    if (!checker->at.nested) checker->internals->after_declaration = false;
    end_statement(checker);
}
// After something has been emitted: a comment on the same line follows it.
static inline void end_emitted(Checker *checker) {
    if (!checker->at.nested) {
        checker->internals->after_declaration = true;
        checker->internals->commented_record = NULL;
    }
    end_statement(checker);
}
static inline uint8_t blank_line_form(const Checker *checker) {
    return checker->at.token_flags & TOKEN_AFTER_BLANK_LINE ? FORM_BLANK_LINE : 0;
}
void flush_pending_notes(Checker *checker, InstList *list);
// Appends the comments before the last token that was shifted.
static inline void flush_notes(Checker *checker, InstList *list) {
    if (UNLIKELY(checker->at.settled_notes > checker->internals->flushed_notes)) flush_pending_notes(checker, list);
}
// Appends the comments that follow the last statement on its line.
void flush_trailing_notes(Checker *checker, InstList *list);
// The comments that belong to the declaration being read.
InstList take_comments(Checker *checker);
void give_comments_to_member(Checker *checker, Struct *record, InstList comments, bool blank_line);
// `value`, or a load of the constant that names it, if it is all of the macro that starts at `pos`.
Inst *name_macro_constant(Checker *checker, SourcePos pos, Inst *value);
void finish_notes(Checker *checker);

// literals.c
Inst *check_number(Checker *checker, Token token);
Inst *check_string_literal(Checker *checker, Inst *before, Name *text);

// dropped_values.c
bool is_block_type(const Module *module, TypeId type); // or an array of them
// Whether a value holds a texture, a sampler or a buffer, and is no call, assignment or choice.
bool only_names_resource(const Module *module, const Inst *value);
// The statements that stand for a value which nothing takes.
InstList effects_of(Module *module, Inst *value);

// conversions.c
typedef int64_t Cost;
enum { COST_NONE = -1 };
// How far an implicit conversion is from none.
Cost conversion_cost(Checker *checker, const Inst *value, TypeId type);
bool scalar_widens(Scalar from, Scalar to);
// To another scalar type and shape, spreading a scalar and cutting what is too long, in every language.
Inst *reshape(Checker *checker, Inst *value, TypeId type);
// check_convert for what is stored or returned.
Inst *convert_stored(Checker *checker, Inst *value, TypeId type);
Inst *check_condition(Checker *checker, Inst *value);
bool is_derived_from(const Module *module, TypeId type, TypeId base);

// constructors.c
// A value of `type` from the scalars of `values`, in order. There are enough.
Inst *gather_scalars(Checker *checker, TypeId type, Inst *values);
// Converts an initialiser, and sizes the arrays in `type` that have no size.
Inst *check_initialiser(Checker *checker, TypeId *type, Inst *value);

// operators.c
Inst *check_brackets(Checker *checker, Token bracket, Inst *value);
Inst *check_unary(Checker *checker, Token sign, Inst *value);
Inst *check_operator(Checker *checker, unsigned token_kind, Inst *left, Inst *right);
Inst *check_conditional(Checker *checker, Inst *condition, Inst *if_true, Inst *if_false);
Inst *check_comma(Checker *checker, Inst *left, Inst *right);
Op operator_op(unsigned token_kind);
static inline bool has_either_sign(const Inst *value) {
    return value->op == OP_LITERAL && value->form & FORM_EITHER_SIGN;
}
// Whether an array lacks a size at any level.
bool has_open_size(const Module *module, TypeId type);
Scalar common_scalar(const Inst *left, const Inst *right);
TypeId common_shape(const Checker *checker, TypeId left, TypeId right);

// assignment.c
bool is_writable(Checker *checker, const Inst *place);
// Whether the IR can name it as a place, as it cannot a texel or a matrix swizzle.
bool is_plain_place(const Inst *place);
// A FORM_TEXEL_STORE as a statement, which needs no name for the value.
Inst *texel_store_alone(Checker *checker, Inst *sequence);
Inst *check_update(Checker *checker, unsigned token_kind, Inst *place, Inst *value);
Inst *check_increment(Checker *checker, unsigned token_kind, Inst *place, unsigned form);

// access.c
Inst *check_name(Checker *checker, Name *name);
Inst *check_member(Checker *checker, Inst *object, Name *name);
Inst *check_index(Checker *checker, Inst *object, Inst *index);

// calls.c
Inst *check_named_call(Checker *checker, Name *name, const TemplateArgument *types, Inst *arguments);
Inst *check_method(Checker *checker, Inst *object, Name *name, const TemplateArgument *types, Inst *arguments);
// A struct's `operator+` and the like; NULL if it has none.
Inst *call_operator(Checker *checker, const char *spelling, Inst *object, Inst *arguments);

// overloads.c
void add_overload(Checker *checker, Symbol *symbol, Overload *overload);
Overload *find_redeclared(Checker *checker, const Symbol *symbol, const Overload *signature);
typedef struct Ranking {
    Overload *best;
    Cost cost;
    bool ambiguous;
} Ranking;
void rank_overloads(Checker *checker, const Symbol *symbol, Arguments arguments, Ranking *ranking);

// declarations.c
Declaration *new_declaration(Checker *checker, Name *name);
Attribute *new_attribute(Checker *checker, Token name, Inst *arguments);
void add_placement(Checker *checker, Declaration *declaration, Token name, Tokens arguments);
Specifier join_qualifiers(Specifier first, Specifier second);
// Gives the declaration its specifier, its whole type and a converted first value.
Declaration *settle_declaration(Checker *checker, Specifier specifier, Declaration *declaration);
void declare(Checker *checker, Specifier specifier, Declaration *declaration);
void declare_type_alias(Checker *checker, Name *name, Specifier specifier);
void declare_nothing(Checker *checker, Specifier specifier);
void qualify_name(Checker *checker, Specifier specifier, Name *name);
uint16_t declared_flags(const Checker *checker, const Declaration *declaration);
Declaration *reverse_declarations(Declaration *last);

// type_names.c
Specifier named_type(Checker *checker, Name *name);
Specifier qualified_type(Specifier qualifiers, Specifier type);
Specifier generic_type(Checker *checker, Name *name, const TemplateArgument *arguments);
TemplateArgument *new_template_argument(Checker *checker, Specifier specifier, Inst *value);
void add_dimension(Checker *checker, Declaration *declaration, const Inst *size);
TypeId array_type(Checker *checker, TypeId type, const Inst *size);
// type_array within the limits.
TypeId checked_array(Checker *checker, TypeId element, uint32_t count);

// structs.c
Scope *open_struct(Checker *checker, Name *name, TypeId base);
TypeId close_struct(Checker *checker, Scope *scope);
Scope *open_block(Checker *checker, Specifier qualifiers, Declaration *head);
void close_block(Checker *checker, Scope *scope, Declaration *instance);
void declare_member(Checker *checker, Declaration *declaration);
// In a cbuffer: a member that has been declared so far, or NULL.
Inst *unfinished_member(Checker *checker, const Name *name);
void order_structs(Checker *checker);
void fill_empty_structs(Checker *checker);

// enumerations.c
typedef struct Enumeration {
    Namespace *members; // NULL if it has no name
    TypeId type;
    bool scoped;
    int64_t next_value;
} Enumeration;
Enumeration *open_enumeration(Checker *checker, Name *name, TypeId type, bool scoped);
void add_enumerator(Checker *checker, Enumeration *enumeration, Declaration *enumerator);

// functions.c
Overload *new_signature(Checker *checker, Specifier specifier, Name *name, Declaration *parameters);
void declare_prototype(Checker *checker, Overload *signature);
Scope *open_function(Checker *checker, Overload *signature);
void close_function(Checker *checker, Scope *scope);
void declare_method(Checker *checker, Overload *signature, Tokens body);
void define_method(Checker *checker, const Method *method);

// statements.c
void emit(Checker *checker, Inst *statement);
void emit_expression(Checker *checker, Inst *value);
// The statements of the innermost scope so far, which then has none.
Inst *take_block(Checker *checker);
// A statement with the comments around it as one block, and no block in a block.
Inst *take_body(Checker *checker);
Scope *open_statement(Checker *checker, ScopeKind kind, uint32_t brace_depth);
void close_statement(Checker *checker, Scope *scope, Inst *statement);
Scope *open_compound(Checker *checker);
void close_compound(Checker *checker, Scope *scope);
void set_hint(Checker *checker, const Attribute *attributes);
// `[unroll(n)]` is more than a hint: the loop ends after n turns.
Inst *limit_turns(Module *module, InstList *before, Inst *loop, uint32_t most);
Scope *open_if(Checker *checker, Inst *condition);
void open_else(Checker *checker, Scope *scope);
void close_if(Checker *checker, Scope *scope);
Scope *open_loop(Checker *checker, unsigned form, Inst *condition);
Scope *open_for(Checker *checker);
// `while (bool more = next())`: the variable joins the loop's initialisers, and the condition assigns to it.
Inst *declare_condition(Checker *checker, Specifier specifier, Declaration *declaration, Inst *value);
void open_for_body(Checker *checker, Scope *scope, Inst *condition, Inst *step);
void close_loop(Checker *checker, Scope *scope);
void end_do_body(Checker *checker, Scope *scope);
void close_do(Checker *checker, Scope *scope, Inst *condition);
void check_return(Checker *checker, Inst *value);
void check_jump(Checker *checker, Op op);

// switches.c
Scope *open_switch(Checker *checker, Inst *selector);
void check_label(Checker *checker, Inst *value);
void close_switch(Checker *checker, Scope *scope);

// templates.c
void declare_template(Checker *checker, Tokens tokens);
// The symbol of the function or struct; NULL after an error.
Symbol *instantiate(Checker *checker, struct Template *template, const TemplateArgument *given, Arguments arguments);

// effects.c
void annotate(Checker *checker, Data *annotations, TypeId type, Name *name, Inst *value);
Declaration *add_pass(Declaration *passes, Token keyword, Declaration *pass, Tokens block);
void declare_technique(Checker *checker, Token keyword, Declaration *technique, Declaration *passes);
void declare_object(Checker *checker, Name *type, Declaration *declaration);

#endif
