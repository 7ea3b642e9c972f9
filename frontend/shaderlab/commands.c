// Which commands there are, and where each may stand.
#include "base/spelling.h"
#include "base/words.h"
#include "frontend/shaderlab/syntax.h"

enum {
    IN_SHADER = 1 << 0, // or a Category
    IN_SUBSHADER = 1 << 1,
    IN_PASS = 1 << 2,
    IN_STENCIL = 1 << 3,
    IN_MATERIAL = 1 << 4,
    IN_FOG = 1 << 5,
    IN_TEXTURE = 1 << 6,
    IN_CHANNELS = 1 << 7,
    IN_TAGS = 1 << 8,
    IN_GRAB = 1 << 9,
    STATE = IN_SHADER | IN_SUBSHADER | IN_PASS | IN_GRAB,
};

typedef struct Command {
    const char *name;
    uint16_t places;
    uint16_t opens;         // the place that its block is, or 0
    uint8_t most_arguments; // with commas. A command that takes any needs one
} Command;

// `Pass` has two meanings, and so has two rows.
// clang-format off
static const Command commands[] = {
    {"Pass", IN_SUBSHADER, IN_PASS, 0}, {"SubShader", IN_SHADER, IN_SUBSHADER, 0}, {"Category", IN_SHADER, IN_SHADER, 0},
    {"Tags", STATE, IN_TAGS, 0}, {"PackageRequirements", STATE, IN_TAGS, 0}, {"GrabPass", IN_SUBSHADER, IN_GRAB, 0},
    {"UsePass", IN_SUBSHADER, 0, 1}, {"FallBack", IN_SHADER, 0, 2}, {"CustomEditor", IN_SHADER, 0, 1},
    {"CustomEditorForRenderPipeline", IN_SHADER, 0, 1}, {"Dependency", IN_SHADER, 0, 3},
    {"Name", STATE, 0, 1}, {"LOD", STATE, 0, 1},

    {"Cull", STATE, 0, 1}, {"ZWrite", STATE, 0, 1}, {"ZTest", STATE, 0, 1}, {"ZClip", STATE, 0, 1},
    {"Blend", STATE, 0, 6}, {"BlendOp", STATE, 0, 4}, {"ColorMask", STATE, 0, 2}, {"Offset", STATE, 0, 3},
    {"AlphaToMask", STATE, 0, 1}, {"Conservative", STATE, 0, 1}, {"Stencil", STATE, IN_STENCIL, 0},

    {"Ref", IN_STENCIL, 0, 1}, {"ReadMask", IN_STENCIL, 0, 1}, {"WriteMask", IN_STENCIL, 0, 1},
    {"Comp", IN_STENCIL, 0, 1}, {"Pass", IN_STENCIL, 0, 1}, {"Fail", IN_STENCIL, 0, 1}, {"ZFail", IN_STENCIL, 0, 1},
    {"CompFront", IN_STENCIL, 0, 1}, {"PassFront", IN_STENCIL, 0, 1}, {"FailFront", IN_STENCIL, 0, 1},
    {"ZFailFront", IN_STENCIL, 0, 1}, {"CompBack", IN_STENCIL, 0, 1}, {"PassBack", IN_STENCIL, 0, 1},
    {"FailBack", IN_STENCIL, 0, 1}, {"ZFailBack", IN_STENCIL, 0, 1},

    {"Lighting", STATE, 0, 1}, {"SeparateSpecular", STATE, 0, 1}, {"ColorMaterial", STATE, 0, 1},
    {"Color", STATE | IN_FOG, 0, 1}, {"AlphaTest", STATE, 0, 2}, {"Material", STATE, IN_MATERIAL, 0},
    {"Diffuse", IN_MATERIAL, 0, 1}, {"Ambient", IN_MATERIAL, 0, 1}, {"Specular", IN_MATERIAL, 0, 1},
    {"Emission", IN_MATERIAL, 0, 1}, {"Shininess", IN_MATERIAL, 0, 1},
    {"Fog", STATE, IN_FOG, 0}, {"Mode", IN_FOG, 0, 1}, {"Density", IN_FOG, 0, 1}, {"Range", IN_FOG, 0, 3},
    {"SetTexture", STATE, IN_TEXTURE, 1}, {"Combine", IN_TEXTURE, 0, 40}, {"ConstantColor", IN_TEXTURE, 0, 1},
    {"Matrix", IN_TEXTURE, 0, 1}, {"TexGen", 0, 0, 2}, {"BindChannels", STATE, IN_CHANNELS, 0}, {"Bind", IN_CHANNELS, 0, 3},
};
// clang-format on

bool is_command_word(const char *word) {
    for (const Command *command = commands; *word != '_' && command < commands + COUNT_OF(commands); command++)
        if (!((*command->name ^ *word) & ~0x20) && equal_ignoring_case(command->name, word)) return true;
    return false;
}

bool node_is(const Node *node, const char *word) {
    return node && node->kind == NODE_WORD && equal_ignoring_case(node->text, word);
}

const Node *own_command(const Node *block, const char *name) {
    const Node *found = NULL;
    for (const Node *node = block ? block->body : NULL; node; node = node->next)
        if (node_is(node, name)) found = node;
    return found;
}

const Node *inherited_command(const Node *block, const char *name) {
    const Node *found = NULL;
    for (; block && !found; block = block->parent) found = own_command(block, name);
    return found;
}

static void check_arguments(Context *context, const Node *node, const Command *command) {
    const Node *extra = node->arguments;
    if (command->most_arguments && !extra) report_error(context, node->pos, "'%s' needs a value", node->text);
    for (unsigned i = 0; extra && i < command->most_arguments; i++) extra = extra->next;
    if (!extra) return;
    Suggestion suggestion = {.written = extra->text};
    for (size_t i = 0; i < COUNT_OF(commands); i++) suggestion_offer(&suggestion, commands[i].name);
    report_error(context, extra->pos,
                 suggestion.best ? "unexpected '%s' after '%s'; did you mean '%s'?" : "unexpected '%s' after '%s'",
                 extra->text, node->text, suggestion.best);
}

static bool is_in_place(const Node *node, unsigned place) {
    // The second name after CustomEditorForRenderPipeline is read as a command.
    if (node->kind == NODE_STRING) return place & (IN_TAGS | IN_GRAB) || !node->parent->parent;
    if (node->kind == NODE_PROGRAM) return place & (IN_SUBSHADER | IN_PASS);
    if (node->kind == NODE_INCLUDE) return place & STATE;
    return node_is(node, "Properties") && !node->parent->parent;
}

static void check_block(Context *context, const Node *block, unsigned place) {
    // Each pass looks through the blocks around it.
    enum { MOST_COMMANDS = 1024 };
    unsigned count = 0;
    for (const Node *node = block->body; node; node = node->next) {
        if (++count > MOST_COMMANDS)
            report_fatal(context, node->pos, "a block has more commands than the limit of %d", MOST_COMMANDS);
        if (is_in_place(node, place)) continue;
        const Command *command = commands, *end = commands + COUNT_OF(commands);
        while (command < end && !(command->places & place && node_is(node, command->name))) command++;
        if (command == end) {
            report_error(context, node->pos, "'%s%s' cannot stand in '%s'", node->text,
                         node->kind == NODE_PROGRAM   ? "PROGRAM"
                         : node->kind == NODE_INCLUDE ? "INCLUDE"
                                                      : "",
                         block->text);
            continue;
        }
        check_arguments(context, node, command);
        check_block(context, node, command->opens);
    }
}

void check_commands(Context *context, const Node *block) { check_block(context, block, IN_SHADER); }
