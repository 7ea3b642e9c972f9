#include "ir/constant.h"
#include "ir/layout.h"
#include "ir/passes/edit.h"
#include "ir/passes/handles.h"
#include "ir/passes/resources.h"

enum { MOST_ELEMENTS = 1024 };

// The scratch of an array that is split. An element that is not used is NULL.
typedef VECTOR(Variable *) Elements;

typedef struct Splitter {
    Walk walk;
    bool in_sequence;
} Splitter;

static bool is_split(const Variable *variable) { return variable->scratch; }

TypeId single_resource_type(const Module *module, const Variable *variable) {
    return variable->storage == STORAGE_HANDLE ? type_innermost(module, variable->type)
                                               : buffer_body_type(module, variable);
}

static bool must_split(const Module *module, const Variable *variable, unsigned which) {
    if (variable->storage < STORAGE_UNIFORM || variable->type == single_resource_type(module, variable)) return false;
    return which & (variable->storage == STORAGE_HANDLE ? SPLIT_HANDLE_ARRAYS : SPLIT_BUFFER_ARRAYS);
}

// `layers[1]`, or `lights[1].map` for `lights[].map`.
static Name *indexed_name(Module *module, const char *array, uint32_t index) {
    const char *gap = strstr(array, "[]");
    int stem = (int)(gap ? (size_t)(gap - array) : strlen(array));
    return intern(module->context, arena_format(module->arena, "%.*s[%u]%s", stem, array, index, gap ? gap + 2 : ""));
}

// An element is made when it is first used, so that an array without a size works with constant indices.
static Variable *element_of(const Splitter *splitter, Variable *array, uint32_t index) {
    Module *module = splitter->walk.module;
    Elements *elements = array->scratch;
    while (elements->count <= index) PUSH(module->arena, *elements, NULL);
    Variable **element = &elements->items[index];
    if (*element) return *element;
    *element =
        derive_variable(module, array, number_name(module, array->name, index), type_element(module, array->type));
    Resource *resource = (*element)->resource;
    resource->source_name = indexed_name(module, array->resource->source_name->text, index);
    TypeId single = single_resource_type(module, array);
    uint32_t slots = index;
    for (TypeId type = (*element)->type; type != single; type = type_element(module, type))
        slots *= type_length(module, type);
    // A register is the first of a range; in Vulkan a whole array has one binding.
    bool follows = resource->register_class || splitter->in_sequence;
    if (resource->binding != UNASSIGNED && index)
        resource->binding = follows ? (int32_t)(((uint32_t)resource->binding + slots) & INT32_MAX) : UNASSIGNED;
    resource->derived |= index && !resource->register_class;
    Data *location = data_get(resource->data, "location");
    if (location) location->number += slots;
    if ((*element)->type != single) (*element)->scratch = NEW(module->arena, Elements);
    return *element;
}

void refuse_whole_array(const Walk *walk, const Inst *inst) {
    if (inst->op == OP_LOAD && (!walk->parent || walk->parent->op != OP_INDEX))
        report_error(walk->module->context, inst->pos, "this target cannot use the array '%s' as a whole",
                     ir_variable(walk->module, inst)->name->text);
}

static Inst *load_element(Walk *walk, Inst *inst) {
    Module *module = walk->module;
    if (inst->op == OP_LOAD && is_split(ir_variable(module, inst))) refuse_whole_array(walk, inst);
    if (inst->op != OP_INDEX || inst->first->op != OP_LOAD || !is_split(ir_variable(module, inst->first))) return inst;
    Variable *array = ir_variable(module, inst->first);
    double index;
    if (ir_evaluate_scalar(module, inst->first->next, &index) && index >= 0 && index < MOST_ELEMENTS)
        return load_element(walk, ir_load(module, element_of((Splitter *)walk, array, (uint32_t)index)));
    report_error(module->context, inst->pos, "the index into '%s' must be a number below %d for this target",
                 array->name->text, MOST_ELEMENTS);
    return inst;
}

static Inst *declare_elements(Module *module, Inst *anchor, Variable *variable) {
    const Elements *elements = variable->scratch;
    if (!elements) return declare_after(module, anchor, ir_declare(module, variable, NULL));
    variable->scratch = NULL;
    FOR_EACH (element, *elements)
        if (*element) anchor = declare_elements(module, anchor, *element);
    return anchor;
}

void split_resource_arrays(Module *module, unsigned which) {
    bool any = false;
    FOR_DECLARATIONS (declaration, module) {
        if (declaration->op != OP_DECLARE || !must_split(module, ir_variable(module, declaration), which)) continue;
        any = true;
        ir_variable(module, declaration)->scratch = NEW(module->arena, Elements);
    }
    if (!any) return;
    expand_handle_choices(module, is_split);
    ir_rewrite_module(&(Splitter){{module, FEATURE_GLOBAL, .leave = load_element}, which & SPLIT_IN_SEQUENCE}.walk);
    FOR_DECLARATIONS (declaration, module) {
        if (declaration->op != OP_DECLARE || !is_split(ir_variable(module, declaration))) continue;
        declare_elements(module, declaration, ir_variable(module, declaration));
        drop_declaration(declaration);
    }
    sweep_declarations(module);
}
