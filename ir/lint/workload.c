// Estimates how much work a shader does.
#include "ir/constant.h"
#include "ir/lint/checks.h"
#include "ir/loops.h"
#include "ir/passes/edit.h"

#include <math.h>
#include <stdlib.h>

enum { UNKNOWN_TURNS = 8, MOST_RUNS = 1000000000 };

static const Inst *unconverted(const Inst *inst) { return inst->op == OP_CONVERT ? inst->first : inst; }

// Also of a local that is given a constant and never written.
static bool known_value(const Module *module, const Inst *inst, double *value) {
    if (ir_evaluate_scalar(module, inst, value)) return true;
    const Inst *named = value_named_by(module, unconverted(inst));
    return named && ir_evaluate_scalar(module, named, value);
}

static double turns_until(const Module *module, const Inst *condition, const Variable *counter, double start,
                          double step) {
    if (condition->op == OP_AND_THEN || condition->op == OP_AND) {
        double turns = turns_until(module, condition->first, counter, start, step);
        return turns != 0 ? turns : turns_until(module, condition->first->next, counter, start, step);
    }
    double bound;
    if (condition->op < OP_LESS || condition->op > OP_NOT_EQUAL || !ir_loads(unconverted(condition->first), counter) ||
        !known_value(module, condition->first->next, &bound))
        return 0;
    double turns = condition->op == OP_EQUAL ? 0 : ir_turns_between((Op)condition->op, start, bound, step);
    return isfinite(turns) ? fmin(turns, MOST_RUNS) : 0;
}

double loop_turns(const Module *module, const Inst *loop, const Variable **counter) {
    const Inst *condition = loop->first->next;
    FOR_OPERANDS (update, condition->next) {
        double step, start = 0; // a start that is hidden from the compiler is nearly always zero
        if (update->op != OP_UPDATE || update->first->op != OP_LOAD || update->immediate > OP_SUBTRACT ||
            !known_value(module, update->first->next, &step) || step == 0)
            continue;
        const Variable *variable = ir_variable(module, update->first);
        if (variable->declaration && variable->declaration->first)
            known_value(module, variable->declaration->first, &start);
        double turns = turns_until(module, condition, variable, start, update->immediate == OP_ADD ? step : -step);
        if (counter) *counter = variable;
        if (turns != 0) return turns;
    }
    return 0;
}

// How often an operand runs, given how often its instruction does.
static double runs_of(const Module *module, const Inst *inst, const Inst *operand, double runs) {
    if (inst->op != OP_LOOP || operand == inst->first) return runs;
    double turns = loop_turns(module, inst, NULL);
    return fmin(runs * (turns != 0 ? turns : UNKNOWN_TURNS), MOST_RUNS);
}

static void add_counts(Counts *sum, Counts more, double runs) {
    sum->arithmetic = fmin(sum->arithmetic + more.arithmetic * runs, MOST_RUNS);
    sum->transcendental = fmin(sum->transcendental + more.transcendental * runs, MOST_RUNS);
    sum->texture = fmin(sum->texture + more.texture * runs, MOST_RUNS);
    sum->branch = fmin(sum->branch + more.branch * runs, MOST_RUNS);
}

static void count(const Module *module, const Counts *functions, Counts *sum, const Inst *inst, double runs) {
    if (ir_is_constant(inst)) return;
    Cost cost = op_cost(inst);
    add_counts(sum, (Counts){cost.arithmetic, cost.transcendental, cost.texture, cost.branch},
               inst->op == OP_LOOP ? runs_of(module, inst, NULL, runs) : runs);
    if (inst->op == OP_CALL) add_counts(sum, functions[inst->immediate], runs);
    FOR_OPERANDS (operand, inst) count(module, functions, sum, operand, runs_of(module, inst, operand, runs));
}

Counts *count_operations(Module *module) {
    Counts *functions = NEW_ARRAY(module->arena, Counts, module->functions.count);
    FOR_DECLARATIONS (declaration, module)
        if (declaration->op == OP_FUNCTION)
            count(module, functions, &functions[declaration->immediate], ir_function(module, declaration)->body, 1);
    return functions;
}

typedef struct Counter {
    Module *module;
    double *calls; // for each function
    Frequencies frequencies;
} Counter;

static void note_runs(Counter *counter, const Inst *inst, double runs) {
    if (inst->op == OP_CALL) counter->calls[inst->immediate] = fmin(counter->calls[inst->immediate] + runs, MOST_RUNS);
    if (inst->first) PUSH(counter->module->arena, counter->frequencies, (Frequency){inst->pos, runs});
    FOR_OPERANDS (operand, inst) note_runs(counter, operand, runs_of(counter->module, inst, operand, runs));
}

static int by_position(const void *a, const void *b) {
    const Frequency *left = a, *right = b;
    return (left->pos > right->pos) - (left->pos < right->pos);
}

Frequencies find_frequencies(Module *module) {
    Counter counter = {module, NEW_ARRAY(module->arena, double, module->functions.count), {0}};
    VECTOR(Function *) functions = {0};
    FOR_DECLARATIONS (declaration, module)
        if (declaration->op == OP_FUNCTION) PUSH(module->arena, functions, ir_function(module, declaration));
    FOR_EACH (entry_point, module->entry_points) {
        spend_steps(module->context, 0, module->functions.count, "there are too many entry points");
        memset(counter.calls, 0, sizeof *counter.calls * module->functions.count);
        counter.calls[(*entry_point)->function->id] = 1;
        for (uint32_t i = functions.count; i--;)
            if (counter.calls[functions.items[i]->id] != 0)
                note_runs(&counter, functions.items[i]->body, counter.calls[functions.items[i]->id]);
    }
    if (counter.frequencies.count)
        qsort(counter.frequencies.items, counter.frequencies.count, sizeof(Frequency), by_position);
    return counter.frequencies;
}

double frequency_at(Frequencies frequencies, SourcePos pos) {
    uint32_t low = 0;
    for (uint32_t high = frequencies.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (frequencies.items[middle].pos < pos)
            low = middle + 1;
        else
            high = middle;
    }
    double runs = 1;
    for (; low < frequencies.count && frequencies.items[low].pos == pos; low++)
        runs = fmax(runs, frequencies.items[low].runs);
    return runs;
}
