// Fits gl_ClipDistance, gl_FragData and gl_TexCoord to the elements that the code uses.
#include "frontend/glsl/reader.h"
#include "ir/constant.h"
#include "ir/walk.h"

enum { MOST_ELEMENTS = 32 };

typedef struct ArrayWalk {
    Walk walk;
    const Variable *array;
    uint32_t used; // a bit for each element; all of them if an index is computed
    Variable *elements[MOST_ELEMENTS];
} ArrayWalk;

static bool indexes_array(const ArrayWalk *array, const Inst *inst, uint32_t *index) {
    double value;
    if (inst->op != OP_INDEX || inst->first->op != OP_LOAD || inst->first->immediate != array->array->id ||
        !ir_evaluate_scalar(array->walk.module, inst->first->next, &value) || value < 0 || value >= MOST_ELEMENTS)
        return false;
    *index = (uint32_t)value;
    return true;
}

static Inst *note_element(Walk *walk, Inst *inst) {
    ArrayWalk *array = (ArrayWalk *)walk;
    uint32_t index;
    if (inst->op == OP_LOAD && inst->immediate == array->array->id) array->used = UINT32_MAX;
    if (!indexes_array(array, inst, &index)) return NULL;
    array->used |= 1U << index;
    return inst;
}

static Inst *use_element(Walk *walk, Inst *inst) {
    uint32_t index;
    return indexes_array((ArrayWalk *)walk, inst, &index) ? ir_load(walk->module, ((ArrayWalk *)walk)->elements[index])
                                                          : NULL;
}

static void remove_stage_variable(GlslReader *reader, Variable *variable) {
    uint32_t kept = 0;
    FOR_EACH (entry, reader->stage_variables)
        if (entry->variable != variable) reader->stage_variables.items[kept++] = *entry;
    reader->stage_variables.count = kept;
    InstList implicit = {0};
    for (Inst *inst = reader->implicit.first, *next; inst; inst = next) {
        next = inst->next;
        if (inst != variable->declaration) list_append(&implicit, inst);
    }
    reader->implicit = implicit;
}

static Variable *declare_element(GlslReader *reader, const Variable *array, Storage storage, uint32_t index) {
    Module *module = reader->checker.module;
    const char *name = arena_format(module->arena, "%s%u", array->name->text, index);
    Variable *element = glsl_declare_built_in(reader, name, type_element(module, array->type), storage, BUILTIN_NONE);
    element->flags = array->flags;
    *element->interface = *array->interface;
    if (array->interface->location == 0) element->interface->location = (int32_t)index;
    return element;
}

// The other stage knows the elements by their own names, so an array with a computed index is a copy of them.
static void copy_elements(GlslReader *reader, Variable *array, InstList *first, InstList *last) {
    Module *module = reader->checker.module;
    Storage storage = (Storage)array->storage;
    bool input = storage == STORAGE_INPUT;
    remove_stage_variable(reader, array);
    array->storage = STORAGE_PRIVATE;
    for (uint32_t index = 0; index < type_length(module, array->type) && index < MOST_ELEMENTS; index++) {
        Inst *element = ir_load(module, declare_element(reader, array, storage, index));
        Inst *part = ir_part(module, ir_load(module, array), index);
        list_append(input ? first : last, input ? ir_store(module, part, element) : ir_store(module, element, part));
    }
    list_append(&reader->implicit, array->declaration);
    ir_refresh_module(module);
}

void glsl_fit_built_in_array(GlslReader *reader, Variable *variable, bool split, bool sized, InstList *first,
                             InstList *last) {
    Module *module = reader->checker.module;
    ArrayWalk array = {{module, FEATURE_STAGE, .enter = note_element}, .array = variable};
    ir_rewrite_module(&array.walk);
    if (array.used == UINT32_MAX) {
        if (split && variable->interface->location == UNASSIGNED) copy_elements(reader, variable, first, last);
        return;
    }
    if (array.used && !split) {
        if (!sized)
            variable->type =
                type_array(module, type_element(module, variable->type), 32U - (unsigned)__builtin_clz(array.used));
        ir_refresh_module(module);
        return;
    }
    remove_stage_variable(reader, variable);
    for (uint32_t index = 0; index < COUNT_OF(array.elements); index++)
        if (array.used >> index & 1)
            array.elements[index] = declare_element(reader, variable, (Storage)variable->storage, index);
    array.walk.enter = use_element;
    ir_rewrite_module(&array.walk);
}
