// Makes a fetch outside a texture give zero, as the source promises, on a target where it may give an edge texel.
#include "ir/constant.h"
#include "ir/groups.h"
#include "ir/passes/textures.h"

typedef struct Guards {
    Walk walk;
    Function **functions; // by the handle's type, from TYPE_FIRST_COMPOUND
} Guards;

// load_or_zero(source, texel), with a level or a sample if the instruction has one.
static Function *new_guard(Module *module, const Inst *inst) {
    static const char NAMES[][8] = {"source", "texel", "level"};
    Function *function = ir_new_function(module, intern(module->context, "load_or_zero"), inst->type);
    function->generated = true;
    Inst *loads[COUNT_OF(NAMES)] = {0};
    unsigned count = 0;
    FOR_OPERANDS (operand, inst) {
        Name *name = intern(module->context, NAMES[count]);
        loads[count++] = ir_load(module, ir_add_parameter(module, function, name, operand->type, VARIABLE_IN));
    }
    Inst *size = ir_clone(module, loads[0]);
    if (inst->op == OP_IMAGE_LOAD)
        size = IR(module, OP_IMAGE_SIZE, size);
    else
        size = IR(module, OP_TEXTURE_SIZE, size,
                  type_info(module, size->type)->multisampled ? ir_int(module, 0) : ir_clone(module, loads[2]));
    Inst *texel = ir_convert(module, ir_clone(module, loads[1]), SCALAR_UINT);
    Inst *inside = IR(module, OP_LESS, texel, ir_convert(module, size, SCALAR_UINT));
    if (inside->type != TYPE_BOOL) inside = IR(module, OP_ALL, inside);
    Inst *value = ir_make(module, inst->op, inst->type, inst->immediate, ir_chain(loads, count));
    value = IR(module, OP_SELECT, inside, value, ir_number(module, inst->type, 0));
    function->body = ir_block(module, OPERANDS(ir_return(module, value)));
    return function;
}

static Inst *guard(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if ((inst->op != OP_FETCH && inst->op != OP_IMAGE_LOAD) || ir_is_number(module, inst->first->next, 0)) return inst;
    Function **function = &((Guards *)walk)->functions[inst->first->type - TYPE_FIRST_COMPOUND];
    if (!*function) *function = new_guard(module, inst);
    return ir_call(module, *function, inst->first);
}

void guard_fetches(Module *module) {
    if (!module->fetches_zero_outside || !(module->features & FEATURE_TEXTURE)) return;
    uint32_t type_count = module->types.count;
    Guards guards = {{.module = module, .features = FEATURE_TEXTURE, .leave = guard},
                     NEW_ARRAY(module->arena, Function *, type_count)};
    ir_rewrite_module(&guards.walk);
    for (uint32_t i = 0; i < type_count; i++)
        if (guards.functions[i]) ir_declare_helper(module, guards.functions[i]);
}
