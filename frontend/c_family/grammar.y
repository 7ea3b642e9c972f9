// The one grammar of GLSL, HLSL and ReShade FX. feed.h classes words by their symbols, so a dialect decides which are
// keywords. An action runs once the next token has been classed; "a head" is reduced before the brace that follows it.
// grammar.template runs it.
%token_prefix T_
%token_type {Token}
%stack_size 1088

%include {
#include "frontend/c_family/actions.h"
#include "frontend/c_family/parser.h"
}
%code {
_Static_assert(YYSTACKDEPTH == 4 * LIMIT_NESTING + 64, "a level of nesting takes up to four entries");
}

// In the order of PARSER_TOKENS.
%token NAME NUMBER STRING LPAREN RPAREN LBRACKET RBRACKET LBRACE RBRACE DOT COMMA COLON SCOPE SEMICOLON QUESTION PLUS MINUS
    STAR SLASH PERCENT SHIFT_LEFT SHIFT_RIGHT AMPERSAND BAR CARET LESS GREATER LESS_EQUAL GREATER_EQUAL EQUAL NOT_EQUAL AND
    OR XOR BANG TILDE INCREMENT DECREMENT ASSIGN PLUS_ASSIGN MINUS_ASSIGN STAR_ASSIGN SLASH_ASSIGN PERCENT_ASSIGN
    SHIFT_LEFT_ASSIGN SHIFT_RIGHT_ASSIGN AMPERSAND_ASSIGN BAR_ASSIGN CARET_ASSIGN.
// feed.c looks at the token after these, and makes them one of the others.
%token GENERIC OPERATOR.

%fallback NAME TYPE GENERIC_TYPE GENERIC_NAME OBJECT_TYPE QUALIFIER LAYOUT BUFFER TECHNIQUE PASS SAMPLER_STATE TEMPLATE
    NAMESPACE STRUCT USING ENUM.
%wildcard ANY.

%nonassoc THEN.
%nonassoc ELSE.
%right ASSIGN PLUS_ASSIGN MINUS_ASSIGN STAR_ASSIGN SLASH_ASSIGN PERCENT_ASSIGN SHIFT_LEFT_ASSIGN SHIFT_RIGHT_ASSIGN
    AMPERSAND_ASSIGN BAR_ASSIGN CARET_ASSIGN QUESTION COLON.
%left OR.
%left XOR.
%left AND.
%left BAR.
%left CARET.
%left AMPERSAND.
%left EQUAL NOT_EQUAL.
%left LESS GREATER LESS_EQUAL GREATER_EQUAL.
%left SHIFT_LEFT SHIFT_RIGHT.
%left PLUS MINUS.
%left STAR SLASH PERCENT.
%right BANG TILDE.
%left INCREMENT DECREMENT DOT LBRACKET.

start ::= START_UNIT items.
start ::= START_BODY LBRACE statements RBRACE.
start ::= START_VALUES initialisers(L). { c->at.statements = L; }

// Files.

items ::= .
items ::= items item.

item ::= declaration.
item ::= SEMICOLON.
item ::= RECOVER. /* stands for what a syntax error spoiled */ { recover_scopes(c, true); }
item ::= function_head(S) LBRACE statements RBRACE. { close_function(c, S); }
item ::= namespace_head(S) LBRACE items RBRACE. { close_scope(c, S); }
item ::= USING NAMESPACE NAME(N) SEMICOLON. { use_namespace(at(c, N), N.name); }
item ::= buffer_head(S) LBRACE members RBRACE. { close_block(c, S, NULL); }
item ::= block_head(S) LBRACE members RBRACE SEMICOLON. { close_block(c, S, NULL); }
item ::= block_head(S) LBRACE members RBRACE declarator(D) SEMICOLON. { close_block(c, S, D); }
item ::= template_start(R) raw_words raw_block. { declare_template(c, raw_since(c, R)); }
item ::= template_start raw_words SEMICOLON.

%type namespace_head {Scope *}
namespace_head(S) ::= NAMESPACE NAME(N). { S = open_namespace(at(c, N), N.name); }

%type template_start {uint32_t}
template_start(R) ::= TEMPLATE. { R = c->at.raw.count; }

// Declarations.

declaration ::= alias SEMICOLON.
alias ::= USING NAME(N) ASSIGN specifier(S). { declare_type_alias(at(c, N), N.name, S); }
declaration ::= declared SEMICOLON. { end_statement(c); }
declaration ::= signature(F) SEMICOLON. { declare_prototype(c, F); }
declaration ::= specifier(S) SEMICOLON(T). { declare_nothing(at(c, T), S); }
declaration ::= qualifiers(S) SEMICOLON(T). { qualify_name(at(c, T), S, NULL); }
declaration ::= qualifiers(S) NAME(N) SEMICOLON. { qualify_name(at(c, N), S, N.name); }
declaration ::= requalified(S) NAME(N) SEMICOLON. { qualify_name(at(c, N), S, N.name); }

%type requalified {Specifier}
requalified(S) ::= qualifiers(S) NAME(N) COMMA. { qualify_name(at(c, N), S, N.name); }
requalified(S) ::= requalified(S) NAME(N) COMMA. { qualify_name(at(c, N), S, N.name); }

%type declared {Specifier}
declared(S) ::= specifier(S) initialised(D). { declare(c, S, D); }
declared(S) ::= specifier(S) COMMA initialised(D). { declare(c, S, D); }
declared(S) ::= declared(S) COMMA initialised(D). { declare(c, S, D); }

%type initialised {Declaration *}
initialised(D) ::= declarator(D).
initialised(D) ::= declarator(D) ASSIGN initialiser(V). { D->initial = V; }
initialised(D) ::= declarator(D) state_block(B). { D->block = B; }
initialised(D) ::= declarator(D) ASSIGN SAMPLER_STATE state_block(B). { D->block = B; }

%type declarator {Declaration *}
declarator(D) ::= NAME(N). { D = new_declaration(at(c, N), N.name); }
declarator(D) ::= declarator(D) LBRACKET(T) RBRACKET. { add_dimension(at(c, T), D, NULL); }
declarator(D) ::= declarator(D) LBRACKET(T) expr(V) RBRACKET. { add_dimension(at(c, T), D, V); }
declarator(D) ::= declarator(D) COLON NAME(N). { D->semantic = N.name; }
declarator(D) ::= declarator(D) COLON NUMBER(N). { check_error(at(c, N), "'%s' is a bit-field, which is not supported", D->name->text); }
declarator(D) ::= declarator(D) COLON NAME(N) placement(A). { add_placement(c, D, N, A); }
declarator(D) ::= declarator(D) annotations(A) GREATER. { D->annotations = A; }

%type placement {Tokens}
placement(A) ::= placement_start(R) raw_arguments RPAREN. { A = raw_since(c, R); }
%type placement_start {uint32_t}
placement_start(R) ::= LPAREN. { R = c->at.raw.count; }

%type specifier {Specifier}
specifier(S) ::= type(S).
specifier(S) ::= qualifiers(S) type(T). { S = qualified_type(S, T); }

%type qualifiers {Specifier}
qualifiers(S) ::= qualifier(S).
qualifiers(S) ::= qualifiers(S) qualifier(Q). { S = join_qualifiers(S, Q); }

%type qualifier {Specifier}
qualifier(S) ::= QUALIFIER(Q). { S = (Specifier){.qualifiers = keyword_value(c, Q)}; }
qualifier(S) ::= LAYOUT LPAREN attributes(A) RPAREN. { S = (Specifier){.attributes = A}; }
qualifier(S) ::= LBRACKET attributes(A) RBRACKET. { S = (Specifier){.attributes = A}; }
qualifier(S) ::= LBRACKET LBRACKET attributes(A) RBRACKET RBRACKET. { S = (Specifier){.attributes = A}; }

%type attributes {Attribute *}
attributes(A) ::= attribute(A).
attributes(A) ::= attributes(B) COMMA attribute(C). { A = C; A->next = B; }

%type attribute {Attribute *}
attribute(A) ::= NAME(N). { A = new_attribute(c, N, NULL); }
attribute(A) ::= NAME(N) ASSIGN expr(V). { A = new_attribute(c, N, OPERANDS(V)); }
attribute(A) ::= NAME(N) LPAREN arguments(L) RPAREN. { A = new_attribute(c, N, L.first); }

// Types. A typedef brings qualifiers of its own.

%type type {Specifier}
type(S) ::= TYPE(N). { S = named_type(c, N.name); }
type(S) ::= STRUCT NAME(N). { S = named_type(c, N.name); }
type(S) ::= GENERIC_TYPE(N) LESS template_arguments(A) GREATER. { S = generic_type(at(c, N), N.name, A); }
type(S) ::= type(S) LBRACKET(T) RBRACKET. { S.type = array_type(at(c, T), S.type, NULL); }
type(S) ::= type(S) LBRACKET(T) expr(V) RBRACKET. { S.type = array_type(at(c, T), S.type, V); }
type(S) ::= struct_head(H) LBRACE members RBRACE. { S = (Specifier){.type = close_struct(c, H)}; }

type(S) ::= enumerators(E) RBRACE. { S = (Specifier){.type = E->type}; }
type(S) ::= enumerators(E) COMMA RBRACE. { S = (Specifier){.type = E->type}; }

%type enumerators {Enumeration *}
enumerators(E) ::= enum_head(E) LBRACE enumerator(D). { add_enumerator(c, E, D); }
enumerators(E) ::= enumerators(E) COMMA enumerator(D). { add_enumerator(c, E, D); }
%type enumerator {Declaration *}
enumerator(D) ::= NAME(N). { D = new_declaration(at(c, N), N.name); }
enumerator(D) ::= NAME(N) ASSIGN expr(V). { D = new_declaration(at(c, N), N.name); D->initial = V; }

%type enum_head {Enumeration *}
enum_head(E) ::= ENUM enum_base(T). { E = open_enumeration(c, NULL, T, false); }
enum_head(E) ::= ENUM NAME(N) enum_base(T). { E = open_enumeration(at(c, N), N.name, T, false); }
enum_head(E) ::= ENUM STRUCT NAME(N) enum_base(T). { E = open_enumeration(at(c, N), N.name, T, true); }
%type enum_base {TypeId}
enum_base(T) ::= . { T = TYPE_INT; }
enum_base(T) ::= COLON TYPE(N). { T = named_type(c, N.name).type; }

%type template_arguments {TemplateArgument *}
template_arguments(A) ::= template_argument(A).
template_arguments(A) ::= template_argument(A) COMMA template_arguments(B). { A->next = B; }

%type template_argument {TemplateArgument *}
template_argument(A) ::= specifier(S). { A = new_template_argument(c, S, NULL); }
template_argument(A) ::= NUMBER(N). { A = new_template_argument(c, (Specifier){0}, check_number(c, N)); }
template_argument(A) ::= TRUTH(N). { A = new_template_argument(c, (Specifier){0}, ir_bool(at(c, N)->module, keyword_value(c, N))); }
template_argument(A) ::= NAME(N). { A = new_template_argument(c, (Specifier){0}, check_name(at(c, N), N.name)); }
template_argument(A) ::= LPAREN expr(V) RPAREN. { A = new_template_argument(c, (Specifier){0}, V); }

%type struct_head {Scope *}
struct_head(S) ::= STRUCT(T). { S = open_struct(at(c, T), NULL, TYPE_VOID); }
struct_head(S) ::= STRUCT NAME(N). { S = open_struct(at(c, N), N.name, TYPE_VOID); }
struct_head(S) ::= STRUCT NAME(N) COLON TYPE(B). { S = open_struct(at(c, N), N.name, named_type(c, B.name).type); }

%type block_head {Scope *}
block_head(S) ::= qualifiers(Q) NAME(N). { S = open_block(c, Q, new_declaration(at(c, N), N.name)); }

%type buffer_head {Scope *}
buffer_head(S) ::= buffer_word(Q) optional_declarator(D). { S = open_block(c, Q, D); }
buffer_head(S) ::= qualifiers(P) buffer_word(Q) optional_declarator(D). { S = open_block(c, join_qualifiers(P, Q), D); }
%type buffer_word {Specifier}
buffer_word(S) ::= BUFFER(T). { S = (Specifier){.qualifiers = keyword_value(at(c, T), T)}; }

members ::= .
members ::= members member.
member ::= declaration.
member ::= SEMICOLON.
member ::= signature(F) state_block(B). { declare_method(c, F, B); }
member ::= RECOVER. { recover_scopes(c, false); }

// Functions.

%type function_head {Scope *}
function_head(S) ::= signature(F). { S = open_function(c, F); }

%type signature {Overload *}
signature(F) ::= specifier(S) NAME(N) LPAREN RPAREN. { F = new_signature(at(c, N), S, N.name, NULL); }
signature(F) ::= specifier(S) NAME(N) LPAREN parameters(P) RPAREN. { F = new_signature(at(c, N), S, N.name, P); }
signature(F) ::= signature(F) COLON NAME(N). { F->declaration->semantic = N.name; }
signature(F) ::= signature(F) COLON NAME(N) placement(A). { add_placement(c, F->declaration, N, A); }
signature(F) ::= signature(F) QUALIFIER.

// Last first.
%type parameters {Declaration *}
parameters(P) ::= parameter(P).
parameters(P) ::= parameters(Q) COMMA parameter(R). { P = R; P->next = Q; }

%type parameter {Declaration *}
parameter(P) ::= specifier(S). { P = settle_declaration(c, S, new_declaration(c, NULL)); }
parameter(P) ::= specifier(S) initialised(D). { P = settle_declaration(c, S, D); }

// Effects.

%type annotations {Data *}
annotations(A) ::= LESS. { A = data_object(c->module->arena); }
annotations(A) ::= annotations(A) SEMICOLON.
annotations(A) ::= annotations(A) NAME(N) ASSIGN initialiser(V) SEMICOLON. { annotate(at(c, N), A, TYPE_VOID, N.name, V); }
annotations(A) ::= annotations(A) annotation_type(T) annotation_name(N) ASSIGN initialiser(V) SEMICOLON. {
    annotate(at(c, N), A, T.type, N.name, V);
}
%type annotation_type {Specifier}
annotation_type(S) ::= TYPE(N). { S = named_type(c, N.name); }
annotation_type(S) ::= QUALIFIER TYPE(N). { S = named_type(c, N.name); }
annotation_name(N) ::= NAME(N).

%type optional_declarator {Declaration *}
optional_declarator(D) ::= . { D = new_declaration(c, NULL); }
optional_declarator(D) ::= annotations(A) GREATER. { D = new_declaration(c, NULL); D->annotations = A; }
optional_declarator(D) ::= declarator(D).

item ::= TECHNIQUE(K) optional_declarator(D) LBRACE passes(P) RBRACE. { declare_technique(c, K, D, P); }

// Last first.
%type passes {Declaration *}
passes(P) ::= . { P = NULL; }
passes(P) ::= passes(P) SEMICOLON.
passes(P) ::= passes(Q) PASS(T) optional_declarator(D) state_block(B). { P = add_pass(Q, T, D, B); }

item ::= object_type(T) object(D) SEMICOLON. { declare_object(c, T.name, D); }
object_type(T) ::= OBJECT_TYPE(T).
object_type(T) ::= qualifiers OBJECT_TYPE(U). { T = U; }

%type object {Declaration *}
object(D) ::= declarator(D).
object(D) ::= declarator(D) state_block(B). { D->block = B; }
object(D) ::= declarator(D) object_value(R) raw_value. { D->block = raw_since(c, R); }
%type object_value {uint32_t}
object_value(R) ::= ASSIGN. { R = c->at.raw.count; }

// Tokens that are kept to be read later: state, whose words are not names, and the bodies of methods and templates.

%type state_block {Tokens}
state_block(B) ::= raw_block(R). { B = raw_since(c, R); }

%type raw_block {uint32_t}
raw_block(R) ::= raw_open(R) raw_inside RBRACE(T). { keep_raw(c, T); }
%type raw_open {uint32_t}
raw_open(R) ::= LBRACE(T). { R = c->at.raw.count; keep_raw(c, T); }

raw_inside ::= .
raw_inside ::= raw_inside ANY(T). { keep_raw(c, T); }
raw_inside ::= raw_inside raw_block.
raw_words ::= .
raw_words ::= raw_words ANY(T). { keep_raw(c, T); }
raw_arguments ::= .
raw_arguments ::= raw_arguments ANY(T). { keep_raw(c, T); }
raw_value ::= .
raw_value ::= raw_value ANY(T). { keep_raw(c, T); }
raw_value ::= raw_value raw_block.

// Statements. Each is appended to the list of the innermost scope.

statements ::= .
statements ::= statements statement.

statement ::= declaration.
statement ::= SEMICOLON. { end_statement(c); }
statement ::= expression(V) SEMICOLON. { emit_expression(c, V); }
statement ::= block_or_jump.
statement ::= qualifiers block_or_jump. // a hint whose `if` the preprocessor has left out
statement ::= CASE(T) expression(V) COLON. { check_label(at(c, T), V); }
statement ::= DEFAULT(T) COLON. { check_label(at(c, T), NULL); }
statement ::= control.
statement ::= hints control.
statement ::= RECOVER. { recover_scopes(c, false); }

block_or_jump ::= open(S) statements RBRACE. { close_compound(c, S); }
block_or_jump ::= RETURN(T) SEMICOLON. { check_return(at(c, T), NULL); }
block_or_jump ::= RETURN(T) expression(V) SEMICOLON. { check_return(at(c, T), V); }
block_or_jump ::= RETURN(T) list(V) SEMICOLON. { check_return(at(c, T), V); }
block_or_jump ::= JUMP(T) SEMICOLON. { check_jump(at(c, T), (Op)keyword_value(c, T)); }

%type open {Scope *}
open(S) ::= LBRACE(T). { S = open_compound(at(c, T)); }

hints ::= qualifiers(S). { set_hint(c, S.attributes); }

control ::= if_head(S) statement. [THEN] { close_if(c, S); }
control ::= else_head(S) statement. { close_if(c, S); }
control ::= while_head(S) statement. { close_loop(c, S); }
control ::= for_head(S) statement. { close_loop(c, S); }
control ::= do_body(S) WHILE LPAREN expression(V) RPAREN SEMICOLON. { close_do(c, S, V); }
control ::= switch_head(S) LBRACE statements RBRACE. { close_switch(c, S); }

%type if_head {Scope *}
if_head(S) ::= IF(T) LPAREN expression(V) RPAREN. { S = open_if(at(c, T), V); }
%type else_head {Scope *}
else_head(S) ::= if_head(S) statement ELSE. { open_else(c, S); }
%type while_head {Scope *}
while_head(S) ::= WHILE(T) LPAREN expression(V) RPAREN. { S = open_loop(at(c, T), FORM_WHILE, V); }
while_head(S) ::= WHILE(T) LPAREN specifier(P) declarator(D) ASSIGN expr(V) RPAREN. {
    S = open_for(at(c, T));
    open_for_body(c, S, declare_condition(c, P, D, V), NULL);
}
%type do_head {Scope *}
do_head(S) ::= DO(T). { S = open_loop(at(c, T), FORM_DO, NULL); }
%type do_body {Scope *}
do_body(S) ::= do_head(S) statement. { end_do_body(c, S); }
%type switch_head {Scope *}
switch_head(S) ::= SWITCH(T) LPAREN expression(V) RPAREN. { S = open_switch(at(c, T), V); }

%type for_open {Scope *}
for_open(S) ::= FOR(T) LPAREN. { S = open_for(at(c, T)); }
%type for_head {Scope *}
for_head(S) ::= for_open(S) for_start for_condition(V) SEMICOLON optional_expression(W) RPAREN. {
    open_for_body(c, S, V, W);
}
for_start ::= SEMICOLON.
for_start ::= declared SEMICOLON.
for_start ::= expression(V) SEMICOLON. { emit_expression(c, V); }

%type for_condition {Inst *}
for_condition(V) ::= . { V = NULL; }
for_condition(V) ::= expression(V).
for_condition(V) ::= specifier(P) declarator(D) ASSIGN expr(W). { V = declare_condition(c, P, D, W); }

%type optional_expression {Inst *}
optional_expression(V) ::= . { V = NULL; }
optional_expression(V) ::= expression(V).

// Expressions.

%type expression {Inst *}
expression(V) ::= expr(V).
expression(V) ::= expression(V) COMMA(O) expr(R). { V = check_comma(at(c, O), V, R); }

%type expr {Inst *}
expr(V) ::= NAME(N). { V = check_name(at(c, N), N.name); }
expr(V) ::= NUMBER(N). { V = check_number(c, N); }
expr(V) ::= TRUTH(N). { V = ir_bool(at(c, N)->module, keyword_value(c, N)); }
expr(V) ::= string(V).
expr(V) ::= LPAREN(T) expression(W) RPAREN. { V = check_brackets(c, T, W); }

expr(V) ::= NAME(N) LPAREN arguments(L) RPAREN. { V = check_named_call(at(c, N), N.name, NULL, L.first); }
expr(V) ::= GENERIC_NAME(N) LESS template_arguments(A) GREATER LPAREN arguments(L) RPAREN. {
    V = check_named_call(at(c, N), N.name, A, L.first);
}
expr(V) ::= type(S) LPAREN(T) arguments(L) RPAREN. {
    V = as_specified(S, check_construct(at(c, T), S.type, arguments_of(L.first)));
}

expr(V) ::= expr(V) DOT NAME(N). { V = check_member(at(c, N), V, N.name); }
expr(V) ::= expr(V) DOT NAME(N) LPAREN arguments(L) RPAREN. { V = check_method(at(c, N), V, N.name, NULL, L.first); }
expr(V) ::= expr(V) DOT GENERIC_NAME(N) LESS template_arguments(A) GREATER LPAREN arguments(L) RPAREN. {
    V = check_method(at(c, N), V, N.name, A, L.first);
}
expr(V) ::= expr(V) LBRACKET(T) expression(I) RBRACKET. { V = check_index(at(c, T), V, I); }
expr(V) ::= expr(V) INCREMENT|DECREMENT(O). { V = check_increment(at(c, O), O.kind, V, FORM_POSTFIX); }

expr(V) ::= INCREMENT|DECREMENT(O) expr(W). [BANG] { V = check_increment(at(c, O), O.kind, W, 0); }
expr(V) ::= PLUS|MINUS|BANG|TILDE(O) expr(W). [BANG] { V = check_unary(at(c, O), O, W); }
expr(V) ::= LPAREN(T) specifier(S) RPAREN expr(W). [BANG] { V = as_specified(S, check_cast(at(c, T), W, S.type)); }

expr(V) ::= expr(V) STAR|SLASH|PERCENT(O) expr(R). { V = check_operator(at(c, O), O.kind, V, R); }
expr(V) ::= expr(V) PLUS|MINUS(O) expr(R). { V = check_operator(at(c, O), O.kind, V, R); }
expr(V) ::= expr(V) SHIFT_LEFT|SHIFT_RIGHT(O) expr(R). { V = check_operator(at(c, O), O.kind, V, R); }
expr(V) ::= expr(V) LESS|GREATER|LESS_EQUAL|GREATER_EQUAL(O) expr(R). { V = check_operator(at(c, O), O.kind, V, R); }
expr(V) ::= expr(V) EQUAL|NOT_EQUAL(O) expr(R). { V = check_operator(at(c, O), O.kind, V, R); }
expr(V) ::= expr(V) AMPERSAND(O) expr(R). { V = check_operator(at(c, O), O.kind, V, R); }
expr(V) ::= expr(V) CARET(O) expr(R). { V = check_operator(at(c, O), O.kind, V, R); }
expr(V) ::= expr(V) BAR(O) expr(R). { V = check_operator(at(c, O), O.kind, V, R); }
expr(V) ::= expr(V) AND(O) expr(R). { V = check_operator(at(c, O), O.kind, V, R); }
expr(V) ::= expr(V) XOR(O) expr(R). { V = check_operator(at(c, O), O.kind, V, R); }
expr(V) ::= expr(V) OR(O) expr(R). { V = check_operator(at(c, O), O.kind, V, R); }
expr(V) ::= expr(V) QUESTION(O) expression(T) COLON expr(F). { V = check_conditional(at(c, O), V, T, F); }
expr(V) ::= expr(V) ASSIGN(O) expr(R). { V = check_assign(at(c, O), V, R); }
expr(V) ::= expr(V) ASSIGN(O) list(R). { V = check_assign(at(c, O), V, R); }
expr(V) ::= expr(V) PLUS_ASSIGN|MINUS_ASSIGN|STAR_ASSIGN|SLASH_ASSIGN|PERCENT_ASSIGN|SHIFT_LEFT_ASSIGN(O) expr(R). {
    V = check_update(at(c, O), O.kind, V, R);
}
expr(V) ::= expr(V) SHIFT_RIGHT_ASSIGN|AMPERSAND_ASSIGN|BAR_ASSIGN|CARET_ASSIGN(O) expr(R). {
    V = check_update(at(c, O), O.kind, V, R);
}

%type string {Inst *}
string(V) ::= STRING(T). { V = check_string_literal(at(c, T), NULL, T.name); }
string(V) ::= string(V) STRING(T). { V = check_string_literal(at(c, T), V, T.name); }

%type arguments {InstList}
arguments(L) ::= . { L = (InstList){0}; }
arguments(L) ::= argument_list(L).
%type argument_list {InstList}
argument_list(L) ::= expr(V). { L = list_of(V); }
argument_list(L) ::= argument_list(L) COMMA expr(V). { list_append(&L, V); }

%type initialiser {Inst *}
initialiser(V) ::= expr(V).
initialiser(V) ::= list(V).

%type list {Inst *}
list(V) ::= LBRACE(T) RBRACE. { V = ir_construct(at(c, T)->module, TYPE_VOID, NULL); }
list(V) ::= LBRACE(T) initialisers(L) RBRACE. { V = ir_construct(at(c, T)->module, TYPE_VOID, L.first); }
list(V) ::= LBRACE(T) initialisers(L) COMMA RBRACE. { V = ir_construct(at(c, T)->module, TYPE_VOID, L.first); }

%type initialisers {InstList}
initialisers(L) ::= initialiser(V). { L = list_of(V); }
initialisers(L) ::= initialisers(L) COMMA initialiser(V). { list_append(&L, V); }
