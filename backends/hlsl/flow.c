// Keeps away from the switches and loops that FXC miscompiles.
#include "backends/hlsl/hlsl.h"
#include "ir/constant.h"
#include "ir/passes/edit.h"
#include "ir/passes/jumps.h"
#include "ir/passes/parts.h"

// Memory is an array or a resource, which FXC does not keep in registers.
typedef struct MemoryWrites {
    const Module *module;
    const bool *writers; // for each function, whether it writes; with NULL, any with an effect may
    bool found;
} MemoryWrites;

static bool is_in_memory(const Module *module, const Inst *place) {
    for (; place; place = ir_is_part(place) ? place->first : NULL)
        if (type_kind(module, place->type) == KIND_ARRAY || place->features & FEATURE_BUFFER) return true;
    return false;
}

static bool find_memory_write(void *state, Inst *inst) {
    MemoryWrites *writes = state;
    if (inst->op == OP_CALL)
        writes->found |= !writes->writers || writes->writers[inst->immediate];
    else if (inst->op != OP_STORE && inst->op != OP_UPDATE)
        writes->found |= op_table[inst->op].features & FEATURE_WRITES_GLOBAL && inst->op != OP_DISCARD;
    FOR_OPERANDS (operand, inst)
        writes->found |= ir_writes_operand(writes->module, inst, operand) && is_in_memory(writes->module, operand);
    return !writes->found;
}

static bool writes_memory(const Module *module, const bool *writers, const Inst *statement) {
    MemoryWrites writes = {module, writers, false};
    FOR_OPERANDS (operand, statement) ir_visit(operand, FEATURES_EFFECT, find_memory_write, &writes);
    return writes.found;
}

static const bool *find_writers(Module *module) {
    bool *writers = NEW_ARRAY(module->arena, bool, module->functions.count);
    FOR_DECLARATIONS (inst, module)
        if (inst->op == OP_FUNCTION)
            writers[inst->immediate] = writes_memory(module, writers, ir_function(module, inst)->body);
    return writers;
}

static bool has_shared_case(const Inst *inst) {
    for (const Inst *branch = inst->first->next; branch; branch = branch->next) {
        unsigned labels = ir_operand_count(branch) - 1 + (branch->form & FORM_DEFAULT ? 1 : 0);
        if (labels > 1 || (branch->next && !ir_last_operand(branch)->first)) return true;
    }
    return false;
}

// FXC refuses a `continue` in a switch. It may drop a switch that writes to memory or returns, and a case's second
// label.
SwitchForm hlsl_choose_switch_form(const Module *module, const Inst *inst) {
    bool fails = writes_memory(module, NULL, inst) || inst->features & FEATURE_RETURN ||
                 ir_escapes(inst, OP_CONTINUE) || has_shared_case(inst);
    return fails ? SWITCH_AS_BRANCHES : SWITCH_WITH_JUMPS;
}

// The jumps that end a turn of a loop.
typedef struct Exits {
    unsigned count, returns, inner_returns;
    bool after_write; // one is in a statement that also writes to memory
} Exits;

static void count_exits(Exits *exits, const Inst *statement, bool in_switch, bool in_loop) {
    if (!(statement->features & (in_loop ? FEATURE_RETURN : FEATURE_JUMP | FEATURE_RETURN))) return;
    Op op = statement->op;
    exits->count += op == OP_RETURN || op == OP_CONTINUE || (op == OP_BREAK && !in_switch);
    exits->returns += op == OP_RETURN;
    exits->inner_returns += op == OP_RETURN && in_loop;
    FOR_OPERANDS (operand, statement)
        count_exits(exits, operand, in_switch || op == OP_SWITCH, in_loop || op == OP_LOOP);
}

typedef struct ExitWalk {
    Walk walk;
    const bool *writers; // found when they are first needed
} ExitWalk;

static bool writes_and_jumps(Walk *walk, const Inst *statement) {
    ExitWalk *exits = (ExitWalk *)walk;
    if (!(statement->features & (FEATURE_JUMP | FEATURE_RETURN))) return false;
    if (!exits->writers && writes_memory(walk->module, NULL, statement)) exits->writers = find_writers(walk->module);
    return exits->writers && writes_memory(walk->module, exits->writers, statement);
}

static Exits exits_of(Walk *walk, const Inst *loop) {
    Exits exits = {0};
    FOR_OPERANDS (statement, ir_last_operand(loop)) {
        unsigned before = exits.count;
        count_exits(&exits, statement, false, false);
        exits.after_write |= exits.count > before && writes_and_jumps(walk, statement);
    }
    return exits;
}

// Where a turn has two ways out, FXC may drop the write to memory that one makes on its way.
static bool may_lose_write(Exits exits) { return exits.after_write && exits.count > 1; }

// Whether a statement returns from under `depth` branches.
static bool returns_at_depth(const Inst *statement, unsigned depth) {
    if (!(statement->features & FEATURE_RETURN) || !depth) return statement->features & FEATURE_RETURN;
    FOR_OPERANDS (operand, statement)
        if (returns_at_depth(operand, depth - (statement->op == OP_IF))) return true;
    return false;
}

// Whether a deep `return` is followed, in one arm, by another that may not happen.
static bool has_tangled_returns(const Inst *statement) {
    if (!(statement->features & FEATURE_RETURN) || statement->op == OP_LOOP) return false;
    bool after_deep = false;
    FOR_OPERANDS (operand, statement) {
        if (has_tangled_returns(operand) || (after_deep && returns_at_depth(operand, 1))) return true;
        after_deep |= statement->op == OP_BLOCK && returns_at_depth(operand, 2);
    }
    return false;
}

// FXC confuses a `return` from an inner loop with another from the outer one. Of tangled returns it may leave the value
// unset, and then refuses its own code.
static Inst *protect_returns(Walk *walk, Inst *inst) {
    Exits exits = inst->op == OP_LOOP ? exits_of(walk, inst) : (Exits){0};
    bool tangled = inst->op == OP_IF && walk->function->result != TYPE_VOID && has_tangled_returns(inst);
    if (!tangled && !may_lose_write(exits) && !(exits.inner_returns && exits.returns > 1)) return NULL;
    InstList out = {0};
    Inst *jump = delay_jumps(walk->module, &out, inst, OP_RETURN);
    list_append(&out, inst);
    list_append(&out, jump);
    return ir_statements(walk->module, out);
}

static Inst *protect_writes(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op != OP_LOOP || !may_lose_write(exits_of(walk, inst))) return inst;
    Inst *body = ir_last_operand(inst);
    InstList statements = {0};
    for (Inst *rest = body->first; rest;) {
        Inst *statement = take_operand(&rest);
        bool delays = (statement->op == OP_IF || statement->op == OP_BLOCK) && writes_and_jumps(walk, statement);
        Inst *breaks = delays ? delay_jumps(module, &statements, statement, OP_BREAK) : NULL;
        Inst *continues = delays ? delay_jumps(module, &statements, statement, OP_CONTINUE) : NULL;
        list_append(&statements, statement);
        if (breaks) list_append(&statements, breaks);
        if (continues) list_append(&statements, continues);
    }
    replace_operands(module, body, statements);
    ir_refresh(module, inst);
    return inst;
}

void hlsl_protect_exits(Module *module) {
    ExitWalk returns = {{module, FEATURE_RETURN, .enter = protect_returns}, NULL};
    ir_rewrite_module(&returns.walk);
    ir_rewrite_module(&(ExitWalk){{module, FEATURE_JUMP, .leave = protect_writes}, returns.writers}.walk);
}

static bool multiplies_by_zero(const Module *module, const Inst *inst) {
    if (ir_operator(inst) != OP_MULTIPLY || !type_is_float(inst->type) || ir_is_constant(inst)) return false;
    return ir_count_in_range(module, inst->first, 0, 0).inside ||
           ir_count_in_range(module, inst->first->next, 0, 0).inside;
}

// FXC takes a float that a loop multiplies by zero for one that never changes, unless the product is a mad().
static Inst *protect_product(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op == OP_UPDATE && multiplies_by_zero(module, inst)) inst = ir_expand_update(walk, inst);
    Inst *store = inst->op == OP_SEQUENCE ? ir_last_operand(inst) : inst;
    Inst *product = store->op == OP_STORE ? store->first->next : NULL;
    if (!product || !multiplies_by_zero(module, product)) return inst;
    Inst *left = product->first, *right = left->next;
    TypeId type = product->type;
    store->first->next = IR(module, OP_FMA, ir_splat(module, left, type), ir_splat(module, right, type),
                            ir_splat(module, ir_zero(module, type_vector(type_scalar(type), 1)), type));
    ir_refresh(module, store);
    ir_refresh(module, inst);
    return inst;
}

static Inst *protect_products(Walk *walk, Inst *inst) {
    if (inst->op != OP_LOOP) return NULL;
    return ir_rewrite(&(Walk){walk->module, FEATURES_EFFECT, protect_product, .function = walk->function}, inst);
}

void hlsl_protect_products(Module *module) {
    ir_rewrite_module(&(Walk){module, FEATURE_LOOP, .enter = protect_products});
}
