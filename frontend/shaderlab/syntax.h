// ShaderLab as a tree of commands. Shader code stays text, and is read once for each pass and variant.
#ifndef SHX_FRONTEND_SHADERLAB_SYNTAX_H
#define SHX_FRONTEND_SHADERLAB_SYNTAX_H

#include "base/context.h"

typedef enum NodeKind {
    NODE_WORD,      // an operator, a comma and a command's name too
    NODE_NUMBER,    // `text` is its spelling
    NODE_STRING,    // among commands: a tag, whose value is its argument
    NODE_BRACKETED, // a property's name or attribute
    NODE_VECTOR,    // its arguments are the components
    NODE_PROPERTY,  // its arguments are the label, the type and the default; its body is the attributes
    NODE_PROGRAM,   // `text` is "CG", "HLSL" or "GLSL"
    NODE_INCLUDE,   // likewise
} NodeKind;

typedef struct Node {
    NodeKind kind;
    SourcePos pos;
    const char *text;
    double number;
    uint32_t start, end; // of a block of code, in its file
    struct Node *arguments, *body, *next;
    const struct Node *parent; // of a command
} Node;

typedef struct Nodes {
    Node *first, *last;
} Nodes;

typedef struct Scanner {
    Context *context;
    const SourceFile *file;
    const char *at;
    Node *token; // the last that was read
} Scanner;

// Gives the grammar's terminal, and 0 at the end.
int shaderlab_scan(Scanner *scanner);
// The `Shader` command. A syntax error is fatal.
Node *shaderlab_parse(Context *context, const SourceFile *file);

typedef VECTOR(const char *) Words;

// A #pragma, or an #include_with_pragmas, split at its spaces.
typedef struct Pragma {
    SourcePos pos;
    bool is_include;
    Words words;
} Pragma;

// Moves on to the next one that starts before `end`. Like Unity, it pays no heed to #if.
bool shaderlab_scan_pragma(Scanner *scanner, const char *end, Pragma *pragma);

// commands.c
// Whether the word starts a command in some block.
bool is_command_word(const char *word);
// Reports each command that its block does not take.
void check_commands(Context *context, const Node *block);
// Whether the node is this word, in any letter case. The node may be NULL.
bool node_is(const Node *node, const char *word);
// The last command of this name in a block, which may be NULL.
const Node *own_command(const Node *block, const char *name);
// The same, or else that of the nearest block around it.
const Node *inherited_command(const Node *block, const char *name);
// The first argument of a command, which may be NULL.
static inline const Node *argument_of(const Node *command) { return command ? command->arguments : NULL; }
// Skips a comma.
static inline const Node *next_argument(const Node *node) {
    return node_is(node->next, ",") ? node->next->next : node->next;
}

#endif
