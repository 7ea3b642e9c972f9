// What names stand for.
#ifndef SHX_FRONTEND_SYMBOLS_H
#define SHX_FRONTEND_SYMBOLS_H

#include "frontend/c_family/declaration.h"

typedef struct Checker Checker;

typedef struct Namespace {
    Name *name;
    struct Namespace *outer;
    struct Namespace *base; // of a struct's own namespace: that of the struct it inherits from
    uint32_t depth;
    bool open, used; // the second by `using namespace`
} Namespace;

// A function of the user's.
typedef struct Overload {
    Function *function;
    Declaration *declaration; // its type is the result
    Declaration *parameters;  // as written, so without a method's `this`
    Namespace *space;
    struct Overload *next; // of the same name and namespace
    TypeId owner;          // the struct of a method that has `this`, or TYPE_VOID
    bool called;           // by other code
} Overload;

typedef struct Arguments {
    Inst *first; // not yet converted. None has TYPE_ERROR
    uint32_t count;
} Arguments;

// A row of a dialect's table of built-in functions, or the start of one.
typedef struct Intrinsic {
    const char *name;
    uint8_t op;      // Op
    uint8_t variant; // the builder's own; with no builder, the instruction's immediate
    // NULL for check_op. Gives the call's value, or check_error.
    Inst *(*build)(Checker *checker, const struct Intrinsic *intrinsic, Arguments arguments);
} Intrinsic;

// Between angle brackets: a type with its qualifiers, or a constant.
typedef struct TemplateArgument {
    Specifier specifier;
    Inst *value;
    struct TemplateArgument *next;
} TemplateArgument;

typedef enum SymbolKind {
    SYMBOL_VARIABLE,
    SYMBOL_MEMBER,   // member `index` of `variable`, named directly
    SYMBOL_VALUE,    // `value`, cloned at each use
    SYMBOL_BUILT_IN, // what Dialect.built_in_value makes of `row` at each use
    SYMBOL_FUNCTION,
    SYMBOL_INTRINSIC,
    SYMBOL_TYPE,
    SYMBOL_GENERIC_TYPE,   // `type` when it stands alone; with angle brackets, Dialect.generic_type of `row`
    SYMBOL_GENERIC_METHOD, // a word that may take angle brackets after a dot, as in buffer.Load<T>()
    SYMBOL_OBJECT_TYPE,    // VertexShader, BlendState and the like; see Dialect.declare_object
    SYMBOL_OBJECT,         // the dialect's, with `row`; code cannot use it
    SYMBOL_UNSUPPORTED,    // using it is refused, with `row` as the reason
    SYMBOL_TEMPLATE,
    SYMBOL_NAMESPACE,
    SYMBOL_ALIAS, // what a word of the form `A::b` was found to be
    SYMBOL_KEYWORD,
} SymbolKind;

typedef struct Symbol {
    uint8_t kind;     // SymbolKind
    uint8_t terminal; // the grammar's
    bool built_in;    // or a stand-in's: the user may declare the name again
    bool past_loop;   // a `for` variable whose loop has ended
    TypeId type;
    uint16_t level; // of its scope; 0 for a global
    union {
        uint32_t index;
        uint32_t qualifiers; // of a typedef
    };
    union {
        Variable *variable;
        Inst *value;
        Overload *overloads;
        const Intrinsic *intrinsic;
        const void *row;
        struct Template *template;
        Namespace *members;
        struct Symbol *target;
    };
    Name *name;
    struct Symbol *shadowed;
    union {
        Namespace *space;        // of a global
        struct Symbol *neighbor; // of a local: the one before it in its scope
    };
} Symbol;

// What the name means here, or NULL.
Symbol *check_lookup(Checker *checker, Name *name);
// The same for a word that the parser has not met, such as an entry point's name: built-ins and stand-ins are asked.
Symbol *check_find(Checker *checker, Name *name);
// A new symbol in the current scope or namespace. A second one of the name there is reported.
Symbol *check_bind(Checker *checker, Name *name, SymbolKind kind, SourcePos pos);
void refuse_qualified_name(Checker *checker, const Name *name, SourcePos pos);
// A new symbol outside all scopes and namespaces, which the user's names hide. For SYMBOL_NAMESPACE `members` is set.
Symbol *check_bind_built_in(Checker *checker, Name *name, SymbolKind kind);
// `name` after the names of its namespaces, each followed by `separator`.
const char *check_qualified_name(Checker *checker, const Namespace *space, const Name *name, const char *separator);

#endif
