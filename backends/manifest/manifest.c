#include "backends/manifest/manifest.h"

#include "backends/manifest/record.h"
#include "ir/constant.h"
#include "ir/usage.h"
#include "ir/walk.h"

enum { MANIFEST_VERSION = 1 };

typedef struct Describer {
    Arena *arena;
    Data *entry_points, *resources, *uniforms, *constants, *features, *limits, *renamed;
    uint32_t entry_point_count, resource_count, module_number;
} Describer;

// Marks the records that were added to a list after `last`.
static void put_module(const Describer *describer, Data *list, Data *last) {
    if (!describer->module_number) return;
    for (Data *record = last ? last->next : list->first; record; record = record->next)
        put_number(describer->arena, record, "module", describer->module_number);
}

static void add_constant(Module *module, Data *list, const Variable *variable) {
    Data *record = add_named_record(module->arena, list, variable->resource->source_name, variable->name);
    put_number(module->arena, record, "id", variable->resource->binding);
    put_type(module, record, variable->type);
    const Inst *initial = variable->declaration->first;
    Data *value = data_list(module->arena);
    if (initial && ir_evaluate_into(module, initial, value)) put(record, "default", value);
    merge_fields(module->arena, record, variable->resource->data);
}

// Gives those that became `resources`, in their order.
static VariableList describe_globals(Describer *describer, Module *module) {
    VariableList bound = {0};
    FOR_DECLARATIONS (inst, module) {
        if (inst->op != OP_DECLARE) continue;
        Variable *variable = ir_variable(module, inst);
        if (variable->storage == STORAGE_OVERRIDE) add_constant(module, describer->constants, variable);
        if (variable->storage < STORAGE_UNIFORM) continue;
        if (variable->resource->loose && variable->resource->binding == UNASSIGNED) {
            add_members(module, describer->uniforms, layout_of_buffer(module, variable), false);
        } else {
            add_resource(module, describer->resources, variable);
            PUSH(module->arena, bound, variable);
        }
    }
    return bound;
}

static void put_stage_values(Module *module, Data *entry, const char *key, Variable *const *values, uint32_t count) {
    if (!count) return;
    Arena *arena = module->arena;
    Data *list = put(entry, key, data_list(arena));
    for (Variable *const *value = values; value < values + count; value++) {
        const Interface *interface = (*value)->interface;
        Data *record = add_named_record(arena, list, interface->source_name, (*value)->name);
        put_type(module, record, (*value)->type);
        if (interface->semantic) put_string(arena, record, "semantic", interface->semantic->text);
        if (interface->builtin)
            put_string(arena, record, "builtin", builtin_name(interface->builtin));
        else if (interface->location != UNASSIGNED)
            put_number(arena, record, "location", interface->location);
    }
}

// The scratch of each of `bound` is its place in that list.
static void describe_entry_point(Describer *describer, Module *module, EntryPoint *entry_point, VariableList bound,
                                 Usage *usage) {
    Arena *arena = describer->arena;
    Data *record = add_named_record(arena, describer->entry_points, entry_point->function->name, NULL);
    if (entry_point->source_name) put_string(arena, record, "source_name", entry_point->source_name->text);
    put_string(arena, record, "stage", stage_name(entry_point->stage));
    put_string(arena, record, "file", entry_point->file ? entry_point->file : "");
    put_stage_values(module, record, "inputs", entry_point->inputs.items, entry_point->inputs.count);
    put_stage_values(module, record, "outputs", entry_point->outputs.items, entry_point->outputs.count);
    if (entry_point->stage == STAGE_COMPUTE) {
        Data *size = put(record, "workgroup_size", data_list(arena));
        for (int axis = 0; axis < 3; axis++) data_append(size, data_number(arena, entry_point->workgroup_size[axis]));
    }

    if (bound.count) ir_mark_entry_point(module, entry_point, usage);
    VariableList used = ir_globals_by_scratch(module, usage);
    Data *numbers = put(record, "resources", data_list(arena));
    FOR_EACH (resource, used)
        data_append(numbers, data_number(arena, describer->resource_count +
                                                    (uint32_t)((Variable **)(*resource)->scratch - bound.items)));
    entry_point->function->scratch = data_number(arena, describer->entry_point_count++);
}

static bool holds_string(const Data *list, const char *string) {
    for (const Data *item = list->first; item; item = item->next)
        if (!strcmp(item->string, string)) return true;
    return false;
}

static void describe_device(Describer *describer, Module *module) {
    Arena *arena = describer->arena;
    FOR_DATA (feature, data_get(module->device, "features"))
        if (!holds_string(describer->features, feature->string))
            data_append(describer->features, data_copy(arena, feature));
    FOR_DATA (limit, data_get(module->device, "limits"))
        if (limit->number > data_get_number(describer->limits, limit->key, 0))
            data_set(describer->limits, limit->key, data_copy(arena, limit));
    FOR_DATA (pair, data_get(module->device, "renamed")) data_append(describer->renamed, data_copy(arena, pair));
}

static void describe_module(Describer *describer, Module *module) {
    Data *lists[] = {describer->entry_points, describer->resources, describer->uniforms, describer->constants,
                     describer->renamed};
    Data *lasts[COUNT_OF(lists)];
    for (size_t i = 0; i < COUNT_OF(lists); i++) lasts[i] = lists[i]->last;
    VariableList bound = describe_globals(describer, module);
    FOR_EACH (resource, bound) (*resource)->scratch = resource;
    Usage usage = {0};
    FOR_EACH (entry_point, module->entry_points) describe_entry_point(describer, module, *entry_point, bound, &usage);
    FOR_EACH (resource, bound) (*resource)->scratch = NULL;
    describe_device(describer, module);
    for (size_t i = 0; i < COUNT_OF(lists); i++) put_module(describer, lists[i], lasts[i]);
    describer->resource_count += bound.count;
    describer->module_number++;
}

// Puts its index in the place of each entry point. False if one is not in the output, as after -e.
static bool number_entry_points(Data *data) {
    if (data->kind == DATA_ENTRY_POINT) {
        const Data *index = data->entry_point->function->scratch;
        data->kind = DATA_NUMBER;
        data->number = index ? index->number : 0;
        return index;
    }
    bool whole = true;
    if (data->kind == DATA_LIST || data->kind == DATA_OBJECT)
        for (Data *item = data->first; item; item = item->next) whole &= number_entry_points(item);
    return whole;
}

static void keep_whole_techniques(Data *techniques) {
    Data *technique = techniques->first;
    techniques->first = techniques->last = NULL;
    for (Data *next; technique; technique = next) {
        next = technique->next;
        if (number_entry_points(technique)) data_append(techniques, technique);
    }
}

static void put_unless_empty(Data *manifest, const char *key, Data *value) {
    if (value->first) data_set(manifest, key, value);
}

Data *describe_program(const Program *program, const char *target) {
    Arena *arena = &program->context->arena;
    Describer describer = {.arena = arena,
                           .entry_points = data_list(arena),
                           .resources = data_list(arena),
                           .uniforms = data_list(arena),
                           .constants = data_list(arena),
                           .features = data_list(arena),
                           .limits = data_object(arena),
                           .renamed = data_list(arena)};
    FOR_EACH (module, program->modules) describe_module(&describer, *module);

    Data *manifest = data_object(arena);
    put_number(arena, manifest, "version", MANIFEST_VERSION);
    put_string(arena, manifest, "name", program->name);
    put_string(arena, manifest, "language", program->language);
    put_string(arena, manifest, "target", target);
    put_unless_empty(manifest, "features", describer.features);
    put_unless_empty(manifest, "limits", describer.limits);
    put(manifest, "entry_points", describer.entry_points);
    put(manifest, "resources", describer.resources);
    put_unless_empty(manifest, "uniforms", describer.uniforms);
    put_unless_empty(manifest, "constants", describer.constants);
    merge_fields(arena, manifest, program->data);
    put_unless_empty(manifest, "renamed", describer.renamed);

    Data *techniques = data_get(manifest, "techniques");
    if (techniques) keep_whole_techniques(techniques);
    FOR_EACH (module, program->modules)
        FOR_EACH (entry_point, (*module)->entry_points) (*entry_point)->function->scratch = NULL;
    return manifest;
}
