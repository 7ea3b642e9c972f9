#include "ir/constant.h"
#include "ir/groups.h"
#include "ir/passes/edit.h"
#include "ir/passes/lower.h"
#include "ir/passes/parts.h"
#include "ir/passes/polyfill_table.h"

typedef struct Instance {
    Op op;
    TypeId type; // of the first parameter
    Function *function;
} Instance;

typedef struct Filling {
    Walk walk;
    Lacks *lacks;
    const void *target;
    VECTOR(Instance) instances;
    Inst *last_declared;
} Filling;

typedef struct Reader {
    Module *module;
    const PolyfillNode *node;
    Variable **variables;
    unsigned rows; // what a vector of four stands for
} Reader;

static TypeId resized(TypeId type, unsigned rows) {
    return type_is_vector(type) && type_rows(type) == 4 ? type_vector(type_scalar(type), rows) : type;
}

static Inst *read_tree(Reader *reader) {
    Module *module = reader->module;
    const PolyfillNode *node = reader->node++;
    InstList operands = {0};
    for (unsigned i = 0; i < node->operand_count; i++) list_append(&operands, read_tree(reader));
    TypeId type = resized(node->type, reader->rows);
    uint32_t immediate = node->immediate;
    if (node->op == OP_SPLAT) return ir_splat(module, operands.first, type);
    if (node->op == OP_DECLARE) return ir_declare(module, reader->variables[immediate], operands.first);
    if (node->op == OP_LOAD) return ir_load(module, reader->variables[immediate]);
    if (node->op == OP_LITERAL) {
        const PolyfillLiteral *literal = &polyfill_literals[immediate];
        Name *spelling = *literal->spelling ? intern(module->context, literal->spelling) : NULL;
        immediate = ir_add_literal(module, literal->value, spelling);
    }
    Inst *inst = ir_make(module, node->op, type, immediate, operands.first);
    inst->form = node->form;
    return inst;
}

static Function *instantiate(Filling *filling, const Polyfill *polyfill, TypeId type, unsigned rows) {
    Module *module = filling->walk.module;
    const char *name = op_table[polyfill->op].name;
    if (!type_is_scalar(type) && polyfill->op < OP_PACK_UNORM4X8)
        name = arena_format(module->arena, "%s%u", name, type_rows(type));
    Function *function = ir_new_function(module, intern(module->context, name), resized(polyfill->result, rows));
    function->generated = true;
    Variable **variables = NEW_ARRAY(module->arena, Variable *, polyfill->variable_count);
    for (unsigned i = 0; i < polyfill->variable_count; i++) {
        const PolyfillVariable *row = &polyfill_variables[polyfill->first_variable + i];
        Name *spelled = intern(module->context, row->name);
        variables[i] = i < polyfill->parameter_count
                           ? ir_add_parameter(module, function, spelled, resized(row->type, rows), VARIABLE_IN)
                           : ir_new_variable(module, spelled, resized(row->type, rows), STORAGE_LOCAL);
    }
    function->body = read_tree(&(Reader){module, &polyfill_nodes[polyfill->first_node], variables, rows});
    SourcePos pos = module->pos;
    ir_rewrite_function(&filling->walk, function);
    module->pos = pos;
    filling->last_declared = filling->last_declared
                                 ? declare_after(module, filling->last_declared, ir_declare_function(module, function))
                                 : ir_declare_helper(module, function);
    return function;
}

// NULL if there is no polyfill for the type.
static Function *find_function(Filling *filling, Op op, TypeId type) {
    FOR_EACH (instance, filling->instances)
        if (instance->op == op && instance->type == type) return instance->function;
    unsigned rows = strchr(op_table[op].signature, 'T') ? type_rows(type) : 4;
    for (const Polyfill *polyfill = polyfills; polyfill->parameter_count; polyfill++) {
        if (polyfill->op != op || resized(polyfill_variables[polyfill->first_variable].type, rows) != type) continue;
        Function *function = instantiate(filling, polyfill, type, rows);
        PUSH(filling->walk.module->arena, filling->instances, (Instance){op, type, function});
        return function;
    }
    return NULL;
}

static Inst *call_polyfill(Filling *filling, Inst *inst) {
    Module *module = filling->walk.module;
    TypeId type = inst->first->type;
    if (type_scalar(type) == SCALAR_HALF) type = type_with_scalar(type, SCALAR_FLOAT);
    const Function *function = find_function(filling, inst->op, type);
    if (!function && type_scalar(type) == SCALAR_DOUBLE)
        report_error(module->context, inst->pos, "this target has no %s() for doubles", op_table[inst->op].name);
    if (!function) return inst;
    InstList arguments = {0};
    Inst *next = inst->first;
    FOR_EACH (parameter, function->parameters) {
        Inst *argument = next;
        next = next->next;
        list_append(&arguments, ir_convert(module, argument, type_scalar((*parameter)->type)));
    }
    return ir_convert(module, ir_call(module, function, arguments.first), type_scalar(inst->type));
}

static Inst *written_out(Module *module, Inst *inst) {
    InstList before = {0}, parts = {0};
    Inst *held[MOST_HELD_OPERANDS], *result = NULL;
    ir_hold_operands(module, &before, inst, held);
    if (inst->op == OP_TRANSPOSE) return ir_sequence(module, before, ir_transposed(module, held[0]));
    for (unsigned i = 0; i < type_rows(held[1]->type); i++) {
        Inst *left = inst->op == OP_DOT ? ir_part_of_held(module, held[0], i) : ir_clone(module, held[0]);
        Inst *product = IR(module, OP_MULTIPLY, left, ir_part_of_held(module, held[1], i));
        if (inst->op == OP_DOT)
            result = result ? IR(module, OP_ADD, result, product) : product;
        else
            list_append(&parts, product);
    }
    return ir_sequence(module, before, result ? result : ir_construct(module, inst->type, parts.first));
}

// NULL if the op needs a function.
static Inst *in_place(Module *module, Inst *inst) {
    Inst *x = inst->first, *y = x->next;
    bool scalar = type_is_scalar(x->type);
    switch (inst->op) {
    case OP_DOT: return scalar ? IR(module, OP_MULTIPLY, x, y) : written_out(module, inst);
    case OP_OUTER_PRODUCT:
    case OP_TRANSPOSE: return written_out(module, inst);
    case OP_LENGTH: return IR(module, OP_ABS, x);
    case OP_DISTANCE: return IR(module, OP_ABS, IR(module, OP_SUBTRACT, x, y));
    case OP_NORMALIZE: return IR(module, OP_SIGN, x);
    case OP_ABS: return type_scalar(x->type) == SCALAR_UINT ? x : NULL;
    case OP_FMA: {
        Inst *z = y->next;
        return IR(module, OP_ADD, IR(module, OP_MULTIPLY, x, y), z);
    }
    default: return NULL;
    }
}

static Inst *fill(Walk *walk, Inst *inst) {
    Filling *filling = (Filling *)walk;
    Module *module = walk->module;
    if (inst->op == OP_UPDATE && inst->immediate == OP_REMAINDER) {
        Inst remainder = *inst;
        remainder.op = OP_REMAINDER;
        return filling->lacks(module, &remainder, filling->target) ? ir_expand_update(walk, inst) : inst;
    }
    if (inst->op < OP_NEGATE || inst->op > OP_UNPACK_HALF2X16 || !filling->lacks(module, inst, filling->target))
        return inst;
    Inst *result = ir_fold(module, inst);
    if (result) return result;
    if ((op_table[inst->op].scalars & MATRICES) && type_is_matrix(inst->type))
        return ir_rewrite(walk, ir_by_part(module, inst));
    result = in_place(module, inst);
    return result ? result : call_polyfill(filling, inst);
}

void use_polyfills(Module *module, Features features, Lacks *lacks, const void *target) {
    Filling filling = {{.module = module, .features = features, .leave = fill}, lacks, target, {0}, NULL};
    ir_rewrite_module(&filling.walk);
}
