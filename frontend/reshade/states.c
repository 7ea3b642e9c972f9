// Reads the values in the state blocks of textures, samplers, storages and passes.
#include "frontend/reshade/reshade.h"
#include "ir/constant.h"

static void point_at_value(Checker *checker, const State *state) {
    checker->module->pos = state->value.count ? state->value.items->pos : state->name.pos;
}

int32_t reshade_state_number(Checker *checker, const State *state, WordTable words) {
    if (state->value.count == 1 && state->value.items->kind == TOKEN_WORD) {
        const StateWord *word = word_table_find_ignoring_case(words, state->value.items->name->text);
        if (word) return word->number;
    }
    Inst *value = check_read_value(checker, state->value, TYPE_VOID);
    if (is_error(value)) return 0;
    double number = 0;
    point_at_value(checker, state);
    if (!type_is_scalar(value->type) || !ir_evaluate_scalar(checker->module, value, &number))
        check_error(checker, "the value of '%s' must be a constant scalar", state->name.name->text);
    return (int32_t)convert_scalar(number, type_scalar(value->type), SCALAR_INT);
}

const char *reshade_state_choice(Checker *checker, const State *state, int32_t number, const char *const *choices,
                                 size_t count) {
    if (number >= 0 && (size_t)number < count && choices[number]) return choices[number];
    point_at_value(checker, state);
    check_error(checker, "this is no value of '%s'", state->name.name->text);
    return NULL;
}

Variable *reshade_state_texture(Checker *checker, const State *state) {
    Inst *value = check_read_value(checker, state->value, TYPE_VOID);
    if (is_error(value)) return NULL;
    if (value->op == OP_LOAD && type_kind(checker->module, value->type) == KIND_TEXTURE)
        return ir_variable(checker->module, value);
    point_at_value(checker, state);
    check_error(checker, "'%s' must name a texture", state->name.name->text);
    return NULL;
}

void reshade_unknown_state(Checker *checker, const State *state, const char *owner) {
    checker->module->pos = state->name.pos;
    check_error(checker, "a %s has no state '%s'", owner, state->name.name->text);
}
