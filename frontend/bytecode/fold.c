#include "frontend/bytecode/recover.h"
#include "ir/walk.h"

#include <stdio.h>

// An expression with more operations than this keeps its name, so that lines stay short.
enum { FOLDED_WEIGHT = 4, ALIAS_DEPTH = 6 };

// Variable.scratch of a local. Times count statements.
typedef struct Local {
    Inst *declaration;
    const Inst *block; // that declares it
    uint32_t loads, loads_seen;
    uint32_t declared_at, first_load_at, written_at;
    bool alias, foldable, removed, counts;
} Local;

typedef struct Fold {
    Walk walk;
    VECTOR(Variable *) locals;
    const Inst *block;
    uint32_t now, effect_at, jump_at;
    uint32_t since; // these two are for is_unchanged
    bool changed;
    bool finds_loops;
} Fold;

static Local *local_of(const Fold *fold, const Inst *name) { return ir_variable(fold->walk.module, name)->scratch; }

static bool count_loads(void *state, Inst *inst) {
    Fold *fold = state;
    Module *module = fold->walk.module;
    if (inst->op == OP_DECLARE) {
        Local *local = ir_variable(module, inst)->scratch = NEW(module->arena, Local);
        local->declaration = inst;
        PUSH(module->arena, fold->locals, ir_variable(module, inst));
    }
    if (inst->op == OP_LOAD && local_of(fold, inst)) local_of(fold, inst)->loads++;
    return true;
}

static bool forget_loads(void *fold, Inst *inst) {
    if (inst->op == OP_LOAD && local_of(fold, inst)) local_of(fold, inst)->loads--;
    return true;
}

static void remove_unread(Fold *fold) {
    for (uint32_t i = fold->locals.count; i--;) {
        Local *local = fold->locals.items[i]->scratch;
        if (local->loads || ir_has_effect(local->declaration)) continue;
        local->removed = true;
        ir_visit(local->declaration, FEATURES_EVERYTHING, forget_loads, fold);
    }
}

// Whether reading it again at each use is as short as a name, and gives the same.
static bool is_alias(const Module *module, const Inst *value) {
    if (ir_is_constant(value)) return value->depth < ALIAS_DEPTH;
    if (value->op == OP_LOAD)
        return !(ir_variable(module, value)->flags & VARIABLE_WRITTEN) && !(value->features & FEATURE_READS_GLOBAL);
    if (value->op == OP_INDEX && value->first->next->op != OP_LITERAL) return false;
    return (ir_is_part(value) || value->op == OP_SPLAT) && value->depth < ALIAS_DEPTH && is_alias(module, value->first);
}

static unsigned weight(const Inst *value) {
    if (ir_is_constant(value)) return 0;
    unsigned total = value->first && !ir_is_part(value) && value->op != OP_SPLAT && value->op != OP_NEGATE &&
                     value->op != OP_COMBINE && value->op != OP_TRANSPOSE;
    FOR_OPERANDS (operand, value) total += weight(operand);
    return total;
}

static bool note_change(void *state, Inst *inst) {
    Fold *fold = state;
    if (inst->op == OP_LOAD && local_of(fold, inst)) fold->changed |= local_of(fold, inst)->written_at > fold->since;
    return true;
}

// Whether the value would be the same if it were computed now.
static bool is_unchanged(Fold *fold, const Local *local) {
    Inst *value = local->declaration->first;
    fold->since = local->declared_at;
    fold->changed = (value->features & FEATURE_READS_GLOBAL && fold->effect_at > fold->since) ||
                    (value->features & FEATURE_DERIVATIVE && fold->jump_at > fold->since);
    ir_visit(value, FEATURES_EVERYTHING, note_change, fold);
    return !fold->changed;
}

static Inst *value_of(Fold *fold, Local *local) {
    Module *module = fold->walk.module;
    if (!local->loads_seen++) local->first_load_at = fold->now;
    if (local->alias) return ir_clone(module, local->declaration->first);
    if (!local->foldable || local->block != fold->block || !is_unchanged(fold, local))
        return ir_load(module, ir_variable(module, local->declaration));
    local->removed = true;
    return local->declaration->first;
}

static Inst *fold_load(Walk *walk, Inst *inst) {
    Fold *fold = (Fold *)walk;
    if (inst->op != OP_LOAD) return tidy(walk->module, inst);
    return local_of(fold, inst) ? ir_splat(walk->module, value_of(fold, local_of(fold, inst)), inst->type) : inst;
}

static void note_declaration(Fold *fold, Inst *declaration) {
    Module *module = fold->walk.module;
    Local *local = local_of(fold, declaration);
    const Inst *value = declaration->first;
    local->block = fold->block;
    local->declared_at = fold->now;
    if (!value || ir_variable(module, declaration)->flags & VARIABLE_WRITTEN || ir_has_effect(value)) return;
    if (value->op == OP_SPLAT) {
        value = declaration->first = value->first;
        ir_variable(module, declaration)->type = value->type;
    }
    local->alias = local->removed = is_alias(module, value);
    local->foldable = local->loads == 1 && weight(value) <= FOLDED_WEIGHT && value->depth < 4 * ALIAS_DEPTH;
}

// The condition of `if (condition) break;`, or NULL.
static Inst *break_condition(const Inst *statement) {
    if (!statement || statement->op != OP_IF) return NULL;
    const Inst *then = statement->first->next;
    return !then->next && then->first && then->first->op == OP_BREAK ? statement->first : NULL;
}

static Inst *find_test_and_step(Fold *fold, Inst *loop, uint32_t started_at) {
    Module *module = fold->walk.module;
    Inst *body = ir_last_operand(loop), *test = break_condition(body->first);
    if (!test) return loop;
    test = tidy(module, IR(module, OP_NOT, test));
    Inst **last = &body->first, *start = NULL, *step = NULL;
    for (*last = (*last)->next; *last && (*last)->next;) last = &(*last)->next;

    Local *counter =
        *last && (*last)->op == OP_UPDATE && (*last)->first->op == OP_LOAD ? local_of(fold, (*last)->first) : NULL;
    const Inst *stride = counter ? (*last)->first->next : NULL;
    if (counter && type_is_scalar((*last)->type) && ir_is_constant(stride) && !ir_escapes(body, OP_CONTINUE)) {
        step = *last;
        *last = NULL;
        counter->counts = true;
        const Inst *initial = counter->declaration->first;
        if (counter->block == fold->block && initial && ir_is_constant(initial) &&
            counter->first_load_at > started_at && counter->loads_seen == counter->loads) {
            counter->removed = true;
            start = ir_declare(module, ir_variable(module, counter->declaration), ir_clone(module, initial));
        }
    }
    ir_refresh(module, body);
    return ir_loop(module, step ? FORM_FOR : FORM_WHILE, start, test, step, body);
}

static void fold_block(Fold *fold, Inst *block);

// What a statement evaluates once, before anything else, is part of the block that holds it.
static Inst *fold_statement(Fold *fold, Inst *statement) {
    Module *module = fold->walk.module;
    uint32_t started_at = ++fold->now;
    InstList operands = {0};
    for (Inst *operand = statement->first, *next; operand; operand = next) {
        next = operand->next;
        if (operand->op == OP_BLOCK)
            fold_block(fold, operand);
        else
            operand = operand->op == OP_CASE ? fold_statement(fold, operand) : ir_rewrite(&fold->walk, operand);
        list_append(&operands, operand);
    }
    statement->first = operands.first;
    ir_refresh(module, statement);
    module->pos = statement->pos;
    if (statement->op == OP_DECLARE) note_declaration(fold, statement);
    if (statement->op == OP_STORE || statement->op == OP_UPDATE) {
        Local *written = ir_root_variable(module, statement->first)->scratch;
        if (written) written->written_at = fold->now;
    }
    if (statement->features & FEATURE_WRITES_GLOBAL) fold->effect_at = fold->now;
    if (statement->features & (FEATURE_JUMP | FEATURE_RETURN | FEATURE_DISCARD)) fold->jump_at = fold->now;
    if (statement->op == OP_LOOP)
        return fold->finds_loops ? find_test_and_step(fold, statement, started_at) : statement;
    return tidy(module, statement);
}

static bool is_removed(const Fold *fold, const Inst *statement) {
    return statement->op == OP_DECLARE && local_of(fold, statement)->removed;
}

static void fold_block(Fold *fold, Inst *block) {
    const Inst *outer = fold->block;
    fold->block = block;
    InstList folded = {0}, kept = {0};
    for (Inst *statement = block->first, *next; statement; statement = next) {
        next = statement->next;
        if (is_removed(fold, statement)) continue;
        // An atomic whose result nothing reads needs no name.
        if (statement->op == OP_DECLARE && !local_of(fold, statement)->loads) statement = statement->first;
        if ((statement = fold_statement(fold, statement))) list_append(&folded, statement);
    }
    for (Inst *statement = folded.first, *next; statement; statement = next) {
        next = statement->next;
        if (!is_removed(fold, statement)) list_append(&kept, statement);
    }
    block->first = kept.first;
    ir_refresh(fold->walk.module, block);
    fold->block = outer;
}

typedef struct Naming {
    Module *module;
    uint32_t values, counters;
} Naming;

static bool name_local(void *state, Inst *inst) {
    Naming *naming = state;
    Module *module = naming->module;
    if (inst->op != OP_DECLARE) return inst->type == TYPE_VOID;
    Variable *variable = ir_variable(module, inst);
    variable->declaration = inst;
    bool has_name = !(variable->flags & VARIABLE_GENERATED);
    variable->flags |= VARIABLE_GENERATED;
    if (has_name) return false;
    const char *stem = variable->flags & VARIABLE_WRITTEN ? "v" : "t";
    if (inst->first && ir_root(inst->first)->op >= OP_SAMPLE && ir_root(inst->first)->op <= OP_FETCH) stem = "texel";
    if (type_scalar(variable->type) == SCALAR_BOOL) stem = "test";
    bool counts = ((Local *)variable->scratch)->counts;
    uint32_t number = counts ? naming->counters++ : naming->values++;
    char name[16] = {(char)('i' + number)};
    if (!counts || number > 2) snprintf(name, sizeof name, "%s%u", counts ? "i" : stem, number);
    variable->name = intern(module->context, name);
    return false;
}

// A round leaves values with fewer uses, such as the vector that a product with a matrix reads once.
void recover_expressions(Module *module, Function *function) {
    for (unsigned round = 0; round < 2; round++) {
        Fold fold = {.walk = {.module = module, .features = FEATURES_EVERYTHING, .leave = fold_load},
                     .finds_loops = round};
        ir_visit(function->body, FEATURES_EVERYTHING, count_loads, &fold);
        remove_unread(&fold);
        fold_block(&fold, function->body);
        if (round) ir_visit(function->body, FEATURES_EVERYTHING, name_local, &(Naming){.module = module});
        FOR_EACH (variable, fold.locals) (*variable)->scratch = NULL;
    }
}
