// Reads the shaders of runtime/lib/polyfills and writes the tables of ir/passes/polyfill_table.h.
#include "base/files.h"
#include "frontend/frontend.h"

#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_FILE = 1 << 16 };

typedef struct Tables {
    Context context;
    Text nodes, literals, variables, polyfills;
    unsigned node_count, literal_count, variable_count;
    VECTOR(const Variable *) locals; // of the function that is being written
} Tables;

static _Noreturn void fail(const char *subject, const char *reason) {
    (void)fprintf(stderr, "%s: %s\n", subject, reason);
    exit(1);
}

static unsigned local_number(Tables *tables, const Variable *variable) {
    for (unsigned i = 0; i < tables->locals.count; i++)
        if (tables->locals.items[i] == variable) return i;
    if (variable_is_global(variable)) fail(variable->name->text, "a polyfill cannot use a global");
    text_format(&tables->variables, "{\"%s\", %u},\n", variable->name->text, variable->type);
    PUSH(&tables->context.arena, tables->locals, variable);
    return tables->locals.count - 1;
}

static void write_tree(Tables *tables, const Module *module, const Inst *inst) {
    unsigned immediate = inst->immediate;
    if (inst->op == OP_CALL || inst->op == OP_COMMENT || inst->type >= TYPE_FIRST_COMPOUND)
        fail(op_table[inst->op].name, "a polyfill cannot hold calls, comments, arrays or structs");
    if (inst->op == OP_LOAD || inst->op == OP_DECLARE) immediate = local_number(tables, ir_variable(module, inst));
    if (inst->op == OP_LITERAL) {
        const Literal *literal = ir_literal(module, inst);
        text_format(&tables->literals, "{%a, \"%s\"},\n", literal->value,
                    literal->spelling ? literal->spelling->text : "");
        immediate = tables->literal_count++;
    }
    text_format(&tables->nodes, "{%u, %u, %u, %u, %u},\n", inst->op, inst->form, ir_operand_count(inst), inst->type,
                immediate);
    tables->node_count++;
    FOR_OPERANDS (operand, inst) write_tree(tables, module, operand);
}

static void write_function(Tables *tables, const Module *module, const Function *function) {
    unsigned op = 0, first_node = tables->node_count;
    while (op < OP_COUNT && strcmp(op_table[op].name, function->name->text + strlen("op_")) != 0) op++;
    if (op == OP_COUNT) fail(function->name->text, "there is no such op");
    tables->locals.count = 0;
    FOR_EACH (parameter, function->parameters) local_number(tables, *parameter);
    write_tree(tables, module, function->body);
    text_format(&tables->polyfills, "{%u, %u, %u, %u, %u, %u},\n", op, function->result, function->parameters.count,
                tables->locals.count, tables->variable_count, first_node);
    tables->variable_count += tables->locals.count;
}

static void compile_file(Tables *tables, const char *path) {
    Context *context = &tables->context;
    Text source = text_new(context);
    text_reserve(&source, LARGEST_FILE);
    FILE *file = fopen(path, "rb");
    if (!file) fail(path, "cannot be read");
    source.next += fread(source.start, 1, LARGEST_FILE, file);
    (void)fclose(file);
    text_string(&source, "\nfloat4 main() : SV_Target { return 0; }\n");

    const SourceFile *input = source_add_file(&context->sources, path, source.start, (uint32_t)text_length(&source), 0);
    Program program = {.context = context, .name = "polyfills", .data = data_object(&context->arena)};
    context->sources.host->input = path;
    read_hlsl(&program, (Inputs){&input, 1});
    FOR_EACH (diagnostic, context->diagnostics)
        fail(arena_format(&context->arena, "%s:%u", path, source_locate(&context->sources, diagnostic->pos).line),
             diagnostic->message);
    const Module *module = program.modules.items[0];
    FOR_EACH (function, module->functions)
        if (!strncmp((*function)->name->text, "op_", strlen("op_"))) write_function(tables, module, *function);
}

int main(int count, char **arguments) {
    static Tables tables;
    static SourceHost host;
    Context *context = &tables.context;
    context_init(context);
    context->sources.host = &host;
    context->options.keep_unused = true;
    if (setjmp(context->escape)) fail(*arguments, "the front end gave up");
    tables.nodes = tables.literals = tables.variables = tables.polyfills = text_new(context);
    for (int i = 1; i < count; i++) compile_file(&tables, arguments[i]);
    puts("#include \"ir/passes/polyfill_table.h\"");
    printf("const PolyfillNode polyfill_nodes[] = {\n%s};\n", text_finish(&tables.nodes));
    printf("const PolyfillLiteral polyfill_literals[] = {\n%s};\n", text_finish(&tables.literals));
    printf("const PolyfillVariable polyfill_variables[] = {\n%s};\n", text_finish(&tables.variables));
    printf("const Polyfill polyfills[] = {\n%s{0}};\n", text_finish(&tables.polyfills));
    arena_free(&context->arena);
    return fflush(stdout) != 0;
}
