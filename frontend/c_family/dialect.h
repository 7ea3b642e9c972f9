// What a language adds to the shared grammar and checker: a table of rules, and hooks. A hook may be NULL.
#ifndef SHX_FRONTEND_DIALECT_H
#define SHX_FRONTEND_DIALECT_H

#include "frontend/c_family/symbols.h"

// Picks the rows of keywords.c.
typedef enum Language { LANGUAGE_GLSL = 1, LANGUAGE_HLSL = 2, LANGUAGE_RESHADE = 4 } Language;

// When a call means the user's function, and not the intrinsic of the same name that takes the arguments as they are.
typedef enum OwnFunctions { OWN_IF_EXACT, OWN_IF_VIABLE, OWN_NEVER } OwnFunctions;

typedef struct Rules {
    // HLSL's way with values: any number converts to any other, scalars spread, vectors are cut, operators work by
    // component, and initialisers are flattened. Without it GLSL's: only widening, `*` is the matrix product, `==`
    // gives one bool, and constructors fill diagonals and drop what is left over.
    bool converts_freely;
    bool short_circuits;            // &&, || and ?: evaluate one side, and take scalars only
    bool for_scope_leaks;           // a `for` variable outlives its loop
    bool unsigned_hexadecimals;     // FXC takes 0x10, and the octal 020, for uints
    bool static_locals;             // a static local keeps its value between calls
    bool updates_in_left_type;      // `i *= 0.5` converts the right side first
    bool writes_const_locals;       // Cg lets code assign to a const parameter or local
    bool pads_short_vectors;        // an assigned or returned vector that is too short is filled with zeros
    bool repeats_last_component;    // `v4 = v3` and `v4 += v3` take v3.xyzz
    bool arms_decide_shape;         // the condition of `?:` is cut to the shape of its arms
    bool sees_shallower_namespaces; // a name in any namespace less deep than the current one needs no qualifier
    bool redeclares_constants;      // a constant may be declared again in its scope
    bool has_one_component_vectors; // set when the first is met; see one_component.c
    uint8_t own_functions_win;      // an OwnFunctions
    uint8_t half_suffix_scalar;     // the Scalar of `1.0h`; 0 for float
} Rules;

typedef struct Dialect {
    Language language;
    Rules rules;

    // Called once for each word that is no keyword, when it is first met: check_bind_built_in, if it is a built-in.
    void (*meet_word)(Checker *checker, Name *word);
    const char *(*describe_type)(Checker *checker, TypeId type); // NULL, from it too, for the checker's own spelling
    const char *undeclared_note;                                 // said after a name is not found

    // Declarations. The Declaration stays valid, and Member.declared points at each member's.

    // A variable outside functions, or a static one or a handle inside a cbuffer. It ends in check_declare_variable,
    // check_declare_loose_uniform or check_bind.
    void (*declare_global)(Checker *checker, Declaration *declaration);
    // A GLSL block, a cbuffer or a tbuffer (which has QUALIFIER_BUFFER). The type of `block` is a struct of its
    // members, with `block` set, already declared. The type of `instance`, which may be NULL, is that struct or an
    // array of it.
    void (*declare_block)(Checker *checker, Declaration *block, Declaration *instance);
    // Qualifiers with no new name: `precision lowp float;`, `layout(...) in;`, `invariant name;` (else `name` is NULL).
    void (*qualify)(Checker *checker, Specifier specifier, Name *name);
    // After a member of a struct or block has been added. Its `order` is ORDER_COLUMNS until the dialect says.
    void (*on_member)(Checker *checker, Member *member);
    // Before a member, parameter, result or variable is declared; it may change the declaration's type.
    void (*on_declarator)(Checker *checker, Declaration *declaration);
    // After a function's body.
    void (*on_function)(Checker *checker, Overload *overload);
    // `VertexShader v = ...;` or `BlendState b {...};`. `row` is that of the SYMBOL_OBJECT_TYPE.
    void (*declare_object)(Checker *checker, const void *row, Declaration *declaration);
    // Each pass has a name, annotations and a block. `keyword` is `technique`, `technique10` or `technique11`.
    void (*declare_technique)(Checker *checker, Name *keyword, Declaration *technique, Declaration *passes);
    TypeId (*generic_type)(Checker *checker, const void *row, const TemplateArgument *arguments);

    // Expressions. Each gives NULL if it does not apply, and the checker reports that.

    Inst *(*built_in_value)(Checker *checker, const void *row);
    // On what is no struct. GLSL's length() and HLSL's matrix swizzles are the checker's own.
    Inst *(*method)(Checker *checker, Inst *object, Name *name, const TemplateArgument *types, Arguments arguments);
    Inst *(*member)(Checker *checker, Inst *object, Name *name);
    // On a handle. An OP_IMAGE_LOAD, or a swizzle of one, can be assigned to: the checker makes the OP_IMAGE_STORE.
    Inst *(*index)(Checker *checker, Inst *object, Inst *index);
    // A constructor of a handle type, as in sampler2D(texture, sampler).
    Inst *(*construct_handle)(Checker *checker, TypeId type, Arguments arguments);
    // Whether a handle or a buffer object can be passed as one of another type, and the value once that is settled.
    bool (*handle_converts)(Checker *checker, const Inst *value, TypeId type);
    Inst *(*convert_handle)(Checker *checker, Inst *value, TypeId type);
    // Whether code may write this place in a uniform or an input. If so the dialect makes that legal before it
    // finishes.
    bool (*allow_write)(Checker *checker, Inst *place);

    // Overloads, where the language ranks them in its own way.

    // Of two viable overloads: below 0 if `a` is better, above if `b` is, 0 if the call is ambiguous.
    int (*compare_overloads)(Checker *checker, Arguments arguments, const Overload *a, const Overload *b);
} Dialect;

#endif
