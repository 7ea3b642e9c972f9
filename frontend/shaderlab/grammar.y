// ShaderLab. A command ends where the next one's name stands; commands.c says which belong in each block.
%name shaderlab_grammar
%token_prefix LAB_
%token_type {Node *}
%default_type {Node *}
%extra_context {Parse *parse}
%stack_size 256
// The arena owns the nodes. With no destructor at all the generated code has unused variables.
%token_destructor { (void)parse; (void)$$; }

%include {
#include "frontend/shaderlab/syntax.h"

#define shaderlab_grammar_ENGINEALWAYSONSTACK

typedef struct Parse {
    Scanner scanner;
    Node *shader;
} Parse;

static Nodes append(Nodes list, Node *node) {
    *(list.last ? &list.last->next : &list.first) = node;
    list.last = node;
    return list;
}

static Node *with_parts(Node *node, Node *arguments, Node *body) {
    node->arguments = arguments;
    node->body = body;
    for (; body; body = body->next) body->parent = node;
    return node;
}

static Node *as_kind(Node *node, NodeKind kind) {
    node->kind = kind;
    return node;
}

static Node *chain(Node *first, Node *rest) {
    first->next = rest;
    return first;
}
}

%code {
Node *shaderlab_parse(Context *context, const SourceFile *file) {
    Parse parse = {.scanner = {context, file, file->text, NULL}};
    yyParser parser;
    shaderlab_grammarInit(&parser, &parse);
    for (int terminal = -1; terminal;) {
        terminal = shaderlab_scan(&parse.scanner);
        shaderlab_grammar(&parser, terminal, parse.scanner.token);
    }
    if (!node_is(parse.shader, "Shader")) report_fatal(context, parse.shader->pos, "expected 'Shader'");
    return parse.shader;
}
}

%syntax_error {
    const char *format = !yymajor              ? "the file ends before the shader's closing '}'%s"
                         : yymajor == LAB_CODE ? "a block of %s code cannot stand here"
                                               : "unexpected '%s' in ShaderLab";
    report_fatal(parse->scanner.context, TOKEN->pos, format, TOKEN->text);
}
%stack_overflow { report_fatal(parse->scanner.context, parse->scanner.token->pos, "the blocks are nested too deeply"); }

%type commands {Nodes}
%type arguments {Nodes}
%type components {Nodes}
%type properties {Nodes}
%type attributes {Nodes}

file ::= WORD(S) STRING(N) block(B). { parse->shader = with_parts(S, N, B); }

block(R) ::= LBRACE commands(L) RBRACE. { R = L.first; }
commands(R) ::= . { R = (Nodes){0}; }
commands(R) ::= commands(L) command(C). { R = append(L, C); }

command(R) ::= COMMAND(C) arguments(A). { R = with_parts(C, A.first, NULL); }
command(R) ::= COMMAND(C) arguments(A) block(B). { R = with_parts(C, A.first, B); }
command(R) ::= COMMAND(C) block(B). { R = with_parts(C, NULL, B); }
command(R) ::= PROPERTIES(C) LBRACE properties(L) RBRACE. { R = with_parts(C, NULL, L.first); }
command(R) ::= STRING(K) EQUALS STRING(V). { R = with_parts(K, V, NULL); }
command(R) ::= STRING(R).
command(R) ::= CODE(R).

arguments(R) ::= operand(A). { R = (Nodes){A, A}; }
arguments(R) ::= arguments(L) value(A). { R = append(L, A); }
arguments(R) ::= arguments(L) COMMA|EQUALS(S) operand(A). { R = append(append(L, S), A); }

// Where an argument must come, it may be spelled like a command.
operand(R) ::= value(R).
operand(R) ::= COMMAND|STRING(R).
value(R) ::= WORD|NUMBER|BRACKETED(R).
value(R) ::= vector(R).
vector(R) ::= LPAREN(P) components(L) RPAREN. { R = with_parts(as_kind(P, NODE_VECTOR), L.first, NULL); }
components(R) ::= WORD|NUMBER|BRACKETED(A). { R = (Nodes){A, A}; }
components(R) ::= components(L) COMMA WORD|NUMBER|BRACKETED(A). { R = append(L, A); }

properties(R) ::= . { R = (Nodes){0}; }
properties(R) ::= properties(L) attributes(A) name(N) LPAREN STRING(S) COMMA type(T) RPAREN EQUALS initial(I). {
    R = append(L, with_parts(as_kind(N, NODE_PROPERTY), chain(S, chain(T, I)), A.first));
}
attributes(R) ::= . { R = (Nodes){0}; }
attributes(R) ::= attributes(L) BRACKETED(A). { R = append(L, A); }
name(R) ::= WORD|COMMAND(R).
type(R) ::= name(R).
type(R) ::= name(N) vector(V). { R = with_parts(N, V->arguments, NULL); }
initial(R) ::= NUMBER(R).
initial(R) ::= STRING(R).
initial(R) ::= vector(R).
initial(R) ::= STRING(S) block(B). { R = with_parts(S, NULL, B); }
initial(R) ::= STRING(R) LBRACE WORD RBRACE. // LightmapMode, which does nothing
