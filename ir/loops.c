#include "ir/loops.h"

#include "ir/build.h"
#include "ir/constant.h"

#include <math.h>

double ir_turns_between(Op comparison, double from, double to, double by) {
    bool inclusive = comparison == OP_LESS_EQUAL || comparison == OP_GREATER_EQUAL;
    bool rises = comparison == OP_NOT_EQUAL ? from < to : comparison <= OP_LESS_EQUAL;
    double distance = rises ? to - from : from - to, step = rises ? by : -by;
    if (distance < 0 || (distance == 0 && !inclusive)) return 0;
    if (step <= 0) return INFINITY;
    return inclusive ? floor(distance / step) + 1 : ceil(distance / step);
}

double ir_count_turns(const Module *module, const Inst *loop) {
    const Inst *start = loop->first->first, *test = loop->first->next, *step = test->next->first;
    if (!start || start->op != OP_DECLARE || !start->first || !step || step->op != OP_UPDATE || test->op < OP_LESS ||
        test->op > OP_GREATER_EQUAL)
        return INFINITY;
    const Variable *counter = ir_variable(module, start);
    const Inst *tested = test->first->op == OP_CONVERT ? test->first->first : test->first;
    double from, to, by;
    if (!ir_loads(tested, counter) || !ir_loads(step->first, counter) || step->immediate > OP_SUBTRACT ||
        !ir_evaluate_scalar(module, start->first, &from) || !ir_evaluate_scalar(module, test->first->next, &to) ||
        !ir_evaluate_scalar(module, step->first->next, &by))
        return INFINITY;
    if (step->immediate == OP_SUBTRACT) by = -by;
    double turns = ir_turns_between((Op)test->op, from, to, by);
    bool wraps = counter->type == TYPE_UINT && from + turns * by < 0;
    return wraps || isnan(turns) ? INFINITY : turns;
}
