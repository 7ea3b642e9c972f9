// The checker's own state: scopes, and what it keeps in names.
#ifndef SHX_FRONTEND_SCOPES_H
#define SHX_FRONTEND_SCOPES_H

#include "base/words.h"
#include "frontend/c_family/checker.h"

// Name.token of a word.
enum {
    WORD_MET = 1,    // the keywords and the dialect have been asked about it
    WORD_SCOPED = 2, // one of its symbols is a namespace, is in one, or is an alias

    WORD_QUALIFIES = 4,  // `::` may follow it
    WORD_PEEKS = 8,      // its class may depend on the token after it
    WORD_IS_MEMBER = 16, // for a moment, while a struct is searched for repeats
};

typedef enum ScopeKind {
    SCOPE_FILE,
    SCOPE_NAMESPACE,
    SCOPE_STRUCT,
    SCOPE_BLOCK,    // of a buffer
    SCOPE_FUNCTION, // from here on: inside code
    SCOPE_COMPOUND,
    SCOPE_SWITCH,
    SCOPE_BODY, // of an `if` or a loop; this and the next have no braces of their own
    SCOPE_FOR_START,
} ScopeKind;

typedef struct Method {
    Overload *overload;
    Tokens body;
    struct Method *next;
} Method;

typedef struct Scope {
    struct Scope *outer;
    Symbol *symbols; // its locals, last first
    InstList outer_statements;
    Namespace *outer_space;
    SourcePos pos;
    uint32_t most_turns;
    uint16_t level, brace_depth;
    uint8_t kind; // ScopeKind
    uint8_t form, hint;
    bool in_loop, in_switch;
    union {
        struct {
            Inst *condition, *initialiser, *step, *body;
        };
        struct {
            Inst *selector;
            InstList cases, labels;
            bool labelled, is_default, has_default;
        };
        struct {
            InstList comments; // those before a function, struct or block, held until it is declared
            Struct *record;
            Declaration *head;
            Method *methods;      // last first
            Declaration *statics; // of a cbuffer, last first: those that read its members, and so must follow it
            Variable *unfinished; // what they read them from
        };
    };
} Scope;

typedef struct StructInfo {
    Namespace space;
    TypeId base;
    uint8_t generation; // how many bases it has
    bool complete;
    const struct Instance *instance; // if a template made it
} StructInfo;

typedef struct OverloadSlot {
    const Symbol *symbol;
    Overload *overload;
} OverloadSlot;

typedef struct Internals {
    TokenStream *stream;
    WordIndex *keywords;
    struct SpareStack *spare_stacks;
    Scope *spare_scopes;
    Symbol *spare_symbols;
    Declaration *spare_declaration;

    uint32_t flushed_notes, scanned_notes, predefined_notes;
    uint32_t statement_notes; // how many stand before the first token of the statement
    VECTOR(struct MacroConstant) macro_constants;
    uint32_t placed_constants;
    Inst *last_predefined;    // the last of the host's constants, with which the module starts
    Struct *commented_record; // its last member takes the next trailing comment
    bool after_declaration;   // a trailing comment has something to follow

    OverloadSlot *overload_slots;
    uint32_t overload_slot_count, overloads_in_slots;
    uint32_t leaked_variables; // `for` variables that are used after their loops, and are still declared in them
    uint32_t replay_depth;
    bool syntax_failed, needs_refresh, loose_uniforms_hold_structs;
} Internals;

static inline StructInfo *struct_info(const Module *module, TypeId type) {
    const Struct *record = type_struct(module, type);
    return record ? record->info : NULL;
}

// A new innermost scope with an empty list of statements. `brace_depth` is that of the tokens inside it.
Scope *open_scope(Checker *checker, ScopeKind kind, uint32_t brace_depth);
// Ends the scope, and any that an error left open inside it. It stays readable until the next is opened.
void close_scope(Checker *checker, Scope *scope);
// Takes a scope's names out of sight, as soon as its closing brace is read.
void hide_scope(Checker *checker, Scope *scope);
void recover_scopes(Checker *checker, bool outside_code);
void enter_namespace(Checker *checker, Namespace *space);
void use_namespace(Checker *checker, Name *name);
Scope *open_namespace(Checker *checker, Name *name);

bool symbol_is_visible(const Checker *checker, const Symbol *symbol);
Symbol *lookup_scoped(Checker *checker, Name *name, uint32_t kinds);
Symbol *lookup_member(const Checker *checker, const Namespace *space, Name *name, uint32_t kinds);
// The symbol of this name and one of these kinds in the scope or namespace that check_bind would add to, or NULL.
Symbol *lookup_here(Checker *checker, Name *name, uint32_t kinds);
// Makes `qualifier::name` stand for what it names; a NULL qualifier is the file.
Name *qualify_word(Checker *checker, Name *qualifier, Name *name);
void meet_word(Checker *checker, Name *word);

#define KIND_BIT(kind) (1U << (kind))
enum {
    KINDS_NAMED = ~(KIND_BIT(SYMBOL_NAMESPACE) | 1U << 31),
    KINDS_CALLED = KIND_BIT(SYMBOL_FUNCTION) | KIND_BIT(SYMBOL_INTRINSIC) | KIND_BIT(SYMBOL_TEMPLATE) |
                   KIND_BIT(SYMBOL_UNSUPPORTED),
    KINDS_VALUE = KIND_BIT(SYMBOL_VARIABLE) | KIND_BIT(SYMBOL_MEMBER) | KIND_BIT(SYMBOL_VALUE) |
                  KIND_BIT(SYMBOL_BUILT_IN) | KIND_BIT(SYMBOL_UNSUPPORTED),
};

// check_lookup, where it is worth inlining.
static inline Symbol *lookup(Checker *checker, Name *name) {
    Symbol *symbol = name->symbol;
    if (UNLIKELY(name->token & WORD_SCOPED || (symbol && (uint16_t)(symbol->level - 1) < checker->at.hidden_levels)))
        return lookup_scoped(checker, name, KINDS_NAMED);
    return symbol;
}

#endif
