#include "ir/walk.h"

typedef struct Search {
    const Module *module;
    InstTest *test;
    bool found;
} Search;

static bool look_at(void *state, Inst *inst) {
    Search *search = state;
    search->found |= search->test(search->module, inst);
    return !search->found;
}

void ir_visit_functions(const Module *module, Features features, Visitor *visitor, void *state) {
    if (!(module->features & features)) return;
    FOR_DECLARATIONS (declaration, module)
        if (declaration->op == OP_FUNCTION) ir_visit(ir_function(module, declaration)->body, features, visitor, state);
}

bool ir_any_instruction(const Module *module, Features features, InstTest *test) {
    Search search = {module, test, false};
    ir_visit_functions(module, features, look_at, &search);
    return search.found;
}

Data *ir_find_texture(const Program *program, const char *name) {
    if (!name) return NULL;
    FOR_DATA (texture, data_get(program->data, "textures")) {
        spend_steps(program->context, 0, STEPS_FOR_A_NAME, "there are too many textures");
        if (data_is(texture, "name", name)) return texture;
    }
    return NULL;
}
