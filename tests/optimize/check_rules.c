// Evaluates both sides of every rewrite rule, and prints the class that its worst error earns beside the one it claims.
#include "ir/constant.h"
#include "ir/optimize/rules.h"

#include <math.h>
#include <stdio.h>

enum { RANDOM_TRIALS = 2000 };

static const double fixed_values[] = {0,   -0.0,  1,          -1,       0.5,  -0.5,  2,     3,
                                      6,   0.1,   -0.3,       0.999999, 1e-8, 1e-3,  255.0, -7.5,
                                      1e4, 1e-30, 43758.5453, -1e6,     1e-7, 0.707, 0.99,  1e8};

static double next_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (double)(*state >> 11) / 0x1p53;
}

static double pick(uint64_t *state, unsigned trial, Domain domain) {
    double value = trial < COUNT_OF(fixed_values) ? fixed_values[trial]
                   : trial % 2                    ? 2 * next_random(state) - 1
                                                  : (2 * next_random(state) - 1) * pow(10, 12 * next_random(state) - 6);
    if (domain == DOMAIN_WITHIN_ONE && fabs(value) > 1) return 1 / value;
    if (domain == DOMAIN_POSITIVE && value == 0) return 1;
    return domain == DOMAIN_NOT_NEGATIVE || domain == DOMAIN_POSITIVE ? fabs(value) : value;
}

static Inst *vector(Module *module, uint64_t *state, unsigned trial, Domain domain, Scalar scalar) {
    InstList components = {0};
    for (unsigned i = 0; i < 3; i++)
        list_append(&components,
                    ir_number(module, type_vector(scalar, 1), pick(state, trial + i * RANDOM_TRIALS, domain)));
    return ir_construct(module, type_vector(scalar, 3), components.first);
}

// As a GPU has them, in steps that each round.
static Inst *as_on_gpu(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    Inst *x = inst->first, *y = x ? x->next : NULL;
    if (inst->op == OP_POW) return IR(module, OP_EXP2, IR(module, OP_MULTIPLY, IR(module, OP_LOG2, x), y));
    if (inst->op == OP_LOG) return IR(module, OP_MULTIPLY, IR(module, OP_LOG2, x), ir_float(module, log(2)));
    return inst;
}

static Constant value_of(Module *module, const Term *side, Inst *const captured[CAPTURES], Scalar scalar) {
    Walk walk = {.module = module, .features = FEATURES_EVERYTHING, .leave = as_on_gpu};
    Constant value = {.type = TYPE_FLOAT, .values = {NAN}};
    ir_evaluate(module, ir_rewrite(&walk, build_terms(module, &side, captured, type_vector(scalar, 1))), &value);
    return value;
}

static Accuracy accuracy_between(double before, double after) {
    if (before == after && signbit(before) == signbit(after)) return ACCURACY_EXACT;
    double error = fabs(after - before) / fmax(fabs(before), 1);
    return error < 0.001 ? ACCURACY_CLOSE : error < 0.01 ? ACCURACY_APPROXIMATE : ACCURACY_NONE;
}

static Accuracy measure(Module *module, const Rule *rule, Scalar scalar) {
    Accuracy worst = ACCURACY_EXACT;
    uint64_t state = 1;
    for (unsigned trial = 0; trial < RANDOM_TRIALS; trial++) {
        Inst *x = vector(module, &state, trial, rule->domain, scalar);
        Inst *y = vector(module, &state, trial + 1, rule->domain, scalar);
        Inst *unit = IR(module, OP_NORMALIZE, vector(module, &state, trial, DOMAIN_POSITIVE, SCALAR_FLOAT));
        Inst *constant = ir_float(module, pick(&state, RANDOM_TRIALS + trial, DOMAIN_POSITIVE));
        Inst *captured[CAPTURES] = {x, y, unit, constant, ir_float(module, ldexp(1, (int)(trial % 41) - 20))};
        Constant before = value_of(module, rule->from, captured, scalar),
                 after = value_of(module, rule->to, captured, scalar);
        for (unsigned i = 0; i < type_components(before.type); i++) {
            Accuracy found = accuracy_between(before.values[i], after.values[type_is_scalar(after.type) ? 0 : i]);
            if (found > worst) worst = found;
        }
    }
    return worst;
}

int main(void) {
    static const char *const classes[] = {"exact", "close", "approximate", "wrong"};
    static Context context;
    for (const Rule *rule = rules; rule < rules + rule_count; rule++) {
        context_init(&context);
        if (setjmp(context.escape)) return 1;
        Module *module = ir_new_module(&(Program){.context = &context});
        Accuracy worst = ACCURACY_EXACT;
        for (Scalar scalar = SCALAR_INT; scalar <= SCALAR_FLOAT; scalar++) {
            Accuracy found = scalar != SCALAR_HALF && (rule->scalars & 1U << scalar) ? measure(module, rule, scalar)
                                                                                     : ACCURACY_EXACT;
            if (found > worst) worst = found;
        }
        printf("%s %s %s\n", rule->pattern.id, classes[rule->pattern.accuracy], classes[worst]);
        arena_free(&context.arena);
    }
    return 0;
}
