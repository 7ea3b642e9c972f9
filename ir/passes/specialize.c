// A chosen argument is written into a copy of the function. What is not global in it, such as an index that is known
// only at run time, becomes a parameter of the copy.
#include "ir/constant.h"
#include "ir/groups.h"
#include "ir/passes/edit.h"
#include "ir/passes/resources.h"
#include "ir/usage.h"

enum { MOST_COPIES = 4096 };

typedef struct Copy {
    Name *key, *suffix;
    Function *function;
} Copy;

// The scratch of a function that has a chosen parameter.
typedef struct Generic {
    bool *chosen;
    VECTOR(Copy) copies;
    Inst *anchor; // the declaration that the next copy follows
} Generic;

typedef struct Specializer {
    Walk walk;
    VECTOR(Function *) pending;
    Text key;
    Name *suffix;
    uint32_t copies;
} Specializer;

bool parameter_is_array(const Module *module, const Variable *parameter) {
    return type_kind(module, parameter->type) == KIND_ARRAY;
}

bool variable_is_image(const Module *module, const Variable *variable) {
    return type_kind(module, type_innermost(module, variable->type)) == KIND_IMAGE;
}

bool parameter_is_handle(const Module *module, const Variable *parameter) {
    return type_is_handle(module, parameter->type);
}

bool parameter_is_sampler(const Module *module, const Variable *parameter) {
    return type_kind(module, parameter->type) == KIND_SAMPLER;
}

static bool is_fixed(const Module *module, const Inst *inst) {
    if (inst->op == OP_LOAD)
        return ir_variable(module, inst)->storage >= STORAGE_UNIFORM && inst->type >= TYPE_FIRST_COMPOUND;
    if (inst->op == OP_COMBINE) return true;
    return (inst->op == OP_INDEX || inst->op == OP_MEMBER) && inst->type >= TYPE_FIRST_COMPOUND &&
           is_fixed(module, inst->first);
}

// Describes the fixed part of an argument in the key, and passes copies of the rest.
static void describe(Specializer *specializer, const Inst *inst, InstList *arguments) {
    Module *module = specializer->walk.module;
    double index;
    if (ir_evaluate_scalar(module, inst, &index)) {
        text_format(&specializer->key, "[%lld]", (long long)index);
    } else if (!is_fixed(module, inst)) {
        text_format(&specializer->key, "?%u", inst->type);
        list_append(arguments, ir_clone(module, inst));
    } else {
        text_format(&specializer->key, "(%u %u", inst->op, (unsigned)inst->immediate);
        if (inst->op == OP_LOAD && !specializer->suffix) specializer->suffix = ir_variable(module, inst)->name;
        FOR_OPERANDS (operand, inst) describe(specializer, operand, arguments);
    }
}

// What stands for a parameter in the copy, to which it adds a parameter for each thing that `describe` passed.
static Inst *fixed_part(Module *module, const Inst *inst, Function *copy, Name *name) {
    double index;
    if (ir_evaluate_scalar(module, inst, &index)) return ir_number(module, inst->type, index);
    if (!is_fixed(module, inst)) {
        if (type_is_numeric(inst->type)) name = join_names(module, name, "index");
        return ir_load(module, ir_add_parameter(module, copy, name, inst->type, VARIABLE_IN | VARIABLE_GENERATED));
    }
    if (inst->op == OP_LOAD) {
        ir_variable(module, inst)->flags |= VARIABLE_USED;
        ir_mark_type_used(module, inst->type);
    }
    InstList operands = {0};
    FOR_OPERANDS (operand, inst) list_append(&operands, fixed_part(module, operand, copy, name));
    return ir_make(module, (Op)inst->op, inst->type, inst->immediate, operands.first);
}

static Inst *substitute(Walk *walk, Inst *inst) {
    const Inst *value = inst->op == OP_LOAD ? ir_variable(walk->module, inst)->scratch : NULL;
    return value ? ir_clone(walk->module, value) : inst;
}

static Function *make_copy(Specializer *specializer, const Inst *call, Generic *generic) {
    Module *module = specializer->walk.module;
    if (++specializer->copies > MOST_COPIES)
        report_fatal(module->context, call->pos,
                     "more than %d copies of functions are needed for the textures and buffers that are passed",
                     MOST_COPIES);
    Function *copy = ir_clone_function(module, ir_function(module, call));
    Variable **old = copy->parameters.items;
    memset(&copy->parameters, 0, sizeof copy->parameters);
    uint32_t count = 0;
    FOR_OPERANDS (argument, call) {
        Variable *parameter = old[count];
        if (generic->chosen[count++])
            parameter->scratch = fixed_part(module, argument, copy, parameter->name);
        else
            PUSH(module->arena, copy->parameters, parameter);
    }
    ir_rewrite_function(&(Walk){.module = module, .features = FEATURE_COMPOUND, .leave = substitute}, copy);
    while (count--) old[count]->scratch = NULL;
    generic->anchor = declare_after(module, generic->anchor, ir_declare_function(module, copy));
    if (generic->copies.count) generic->anchor->form |= FORM_BLANK_LINE;
    PUSH(module->arena, specializer->pending, copy);
    return copy;
}

static Inst *specialize_call(Walk *walk, Inst *call) {
    Specializer *specializer = (Specializer *)walk;
    Module *module = walk->module;
    Generic *generic = call->op == OP_CALL ? ir_function(module, call)->scratch : NULL;
    if (!generic) return call;
    specializer->key.next = specializer->key.start;
    specializer->suffix = NULL;
    InstList arguments = {0};
    const bool *chosen = generic->chosen;
    FOR_OPERANDS (argument, call) {
        if (*chosen++)
            describe(specializer, argument, &arguments);
        else
            list_append(&arguments, ir_clone(module, argument));
    }
    Copy wanted = {intern(module->context, text_finish(&specializer->key)), specializer->suffix, NULL};
    FOR_EACH (copy, generic->copies)
        if (copy->key == wanted.key) return ir_call(module, copy->function, arguments.first);
    wanted.function = make_copy(specializer, call, generic);
    PUSH(module->arena, generic->copies, wanted);
    return ir_call(module, wanted.function, arguments.first);
}

// A copy may name a global that the source declared after the function. Those that are marked go before all functions.
static void hoist_marked_globals(Module *module) {
    InstList early = {0}, late = {0};
    for (Inst *rest = module->declarations.first; rest;) {
        Group group = ir_group_at(module, rest);
        rest = group.last->next;
        group.last->next = NULL;
        Inst *declaration = group.declaration;
        bool is_function = declaration && declaration->op == OP_FUNCTION;
        bool stays = is_function || (late.first && !(declaration && ir_declaration_is_used(module, declaration)));
        list_append_all(stays ? &late : &early, (InstList){group.first, group.last});
    }
    list_append_all(&early, late);
    module->declarations = early;
}

static bool find_generic_functions(Specializer *specializer, ParameterChooser *chosen) {
    Module *module = specializer->walk.module;
    bool any = false;
    FOR_DECLARATIONS (declaration, module) {
        if (declaration->op != OP_FUNCTION) continue;
        Function *function = ir_function(module, declaration);
        Generic *generic = NULL;
        for (uint32_t i = 0; i < function->parameters.count; i++) {
            const Variable *parameter = function->parameters.items[i];
            if (!type_is_resource(module, parameter->type) || !chosen(module, parameter)) continue;
            if (!generic) {
                function->scratch = generic = NEW(module->arena, Generic);
                *generic = (Generic){.chosen = NEW_ARRAY(module->arena, bool, function->parameters.count),
                                     .anchor = declaration};
            }
            any = generic->chosen[i] = true;
        }
        if (generic)
            drop_declaration(declaration);
        else
            PUSH(module->arena, specializer->pending, function);
    }
    return any;
}

void specialize_functions(Module *module, ParameterChooser *chosen) {
    Specializer specializer = {.walk = {.module = module, .features = FEATURE_CALL, .leave = specialize_call},
                               .key = text_new(module->context)};
    if (!module->types.count || !find_generic_functions(&specializer, chosen)) return;
    FOR_EACH (variable, module->variables) (*variable)->flags &= ~VARIABLE_USED;
    FOR_EACH (type, module->types)
        if ((*type)->record) (*type)->record->used = false;
    for (uint32_t i = 0; i < specializer.pending.count; i++)
        ir_rewrite_function(&specializer.walk, specializer.pending.items[i]);
    FOR_EACH (function, module->functions) {
        const Generic *generic = (*function)->scratch;
        (*function)->scratch = NULL;
        if (!generic || generic->copies.count < 2) continue;
        FOR_EACH (copy, generic->copies)
            if (copy->suffix) copy->function->name = join_names(module, copy->function->name, copy->suffix->text);
    }
    sweep_declarations(module);
    hoist_marked_globals(module);
    ir_refresh_module(module);
}
