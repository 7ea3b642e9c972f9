// What the stages of one program share, and the locations of their inputs and outputs.
#include "frontend/glsl/reader.h"
#include "ir/locations.h"
#include "ir/walk.h"

#include <stdlib.h>

static bool same_type(const Module *module, TypeId a, TypeId b) {
    const Type *left = type_info(module, a), *right = type_info(module, b);
    if (a == b || left->kind != right->kind) return a == b;
    if (left->kind == KIND_ARRAY)
        return left->count == right->count && same_type(module, left->element, right->element);
    if (left->kind != KIND_STRUCT || left->record->name != right->record->name ||
        left->record->block != right->record->block || left->record->members.count != right->record->members.count)
        return false;
    const Member *other = right->record->members.items;
    FOR_EACH (member, left->record->members) {
        if (member->name != other->name || member->offset != other->offset || member->order != other->order ||
            !same_type(module, member->type, other->type))
            return false;
        other++;
    }
    return true;
}

TypeId glsl_linked_type(GlslReader *reader, TypeId type) {
    Module *module = reader->checker.module;
    const Type *info = type_info(module, type);
    if (info->kind == KIND_ARRAY) return type_array(module, glsl_linked_type(reader, info->element), info->count);
    if (info->kind != KIND_STRUCT || info->record->block || !info->record->name) return type;
    for (TypeId earlier = TYPE_FIRST_COMPOUND; earlier < type; earlier++) {
        if (!same_type(module, earlier, type)) continue;
        Symbol *symbol = check_lookup(&reader->checker, info->record->name);
        if (symbol && symbol->kind == SYMBOL_TYPE && symbol->type == type) symbol->type = earlier;
        return earlier;
    }
    return type;
}

Variable *glsl_linked_resource(GlslReader *reader, Name *name, TypeId type, LayoutQualifiers layout) {
    Checker *checker = &reader->checker;
    int32_t group = layout.set == UNASSIGNED ? 0 : layout.set;
    for (const GlslReader *other = reader->earlier; other; other = other->earlier) {
        spend_steps(checker->context, checker->module->pos, 2 * other->resources.count, "there are too many resources");
        FOR_EACH (each, other->resources) {
            Resource *resource = (*each)->resource;
            if ((*each)->storage == STORAGE_OVERRIDE || resource->push_constant != layout.push_constant) continue;
            bool both_bound = resource->binding != UNASSIGNED && layout.binding != UNASSIGNED;
            if (both_bound ? resource->binding != layout.binding || resource->group != group
                           : resource->source_name != name)
                continue;
            if (both_bound && resource->source_name != name && !reader->vulkan && !other->vulkan) continue;
            if (same_type(checker->module, (*each)->type, type)) {
                if (resource->binding == UNASSIGNED && layout.binding != UNASSIGNED) {
                    resource->binding = layout.binding;
                    resource->group = group;
                }
                return *each;
            }
            if (both_bound || layout.push_constant) continue;
            check_error(checker, "'%s' is declared differently in the other stage", name->text);
            report_note(checker->context, (*each)->pos, "it is declared here");
        }
    }
    return NULL;
}

typedef VECTOR(StageVariable *) StageVariables;

typedef struct Locations {
    Module *module;
    VECTOR(bool) taken;
    uint32_t first_free;
} Locations;

static void occupy(Locations *locations, const Variable *variable) {
    Module *module = locations->module;
    uint32_t first = (uint32_t)variable->interface->location, end = first + type_location_count(module, variable->type);
    if (end > LIMIT_LOCATIONS)
        report_fatal(module->context, variable->pos, "more than %d locations are needed", LIMIT_LOCATIONS);
    if (variable->interface->blend_source) return;
    while (locations->taken.count < end) PUSH(module->arena, locations->taken, false);
    for (uint32_t location = first; location < end; location++) {
        if (locations->taken.items[location]) {
            report_error(module->context, variable->pos, "'%s' is at location %u, which is taken", variable->name->text,
                         location);
            return;
        }
        locations->taken.items[location] = true;
    }
}

// Each variable with no location takes the lowest range that is free.
static void assign(Locations *locations, StageVariables variables) {
    FOR_EACH (entry, variables)
        if ((*entry)->variable->interface->location != UNASSIGNED) occupy(locations, (*entry)->variable);
    FOR_EACH (entry, variables) {
        Variable *variable = (*entry)->variable;
        if (variable->interface->location != UNASSIGNED) continue;
        while (locations->first_free < locations->taken.count && locations->taken.items[locations->first_free])
            locations->first_free++;
        uint32_t first = locations->first_free, count = type_location_count(locations->module, variable->type);
        for (uint32_t at = first; at < first + count && at < locations->taken.count; at++)
            if (locations->taken.items[at]) first = at + 1;
        variable->interface->location = (int32_t)first;
        occupy(locations, variable);
    }
}

static int compare_names(const void *a, const void *b) {
    const StageVariable *left = *(StageVariable *const *)a, *right = *(StageVariable *const *)b;
    int order = strcmp(left->link_name->text, right->link_name->text);
    return order ? order : left < right ? -1 : left > right;
}

// Varyings are in the order of their names, so that two stages that are converted apart agree.
static StageVariables located_variables(GlslReader *reader, Storage storage) {
    StageVariables variables = {0};
    FOR_EACH (entry, reader->stage_variables)
        if (entry->variable->storage == storage && !entry->variable->interface->builtin)
            PUSH(reader->checker.module->arena, variables, entry);
    bool varyings = (storage == STORAGE_OUTPUT) == (reader->stage == STAGE_VERTEX);
    if (varyings && variables.count > 1)
        qsort(variables.items, variables.count, sizeof *variables.items, compare_names);
    return variables;
}

static StageVariable *output_for(StageVariables outputs, const StageVariable *input) {
    const Interface *wanted = input->variable->interface;
    FOR_EACH (output, outputs) {
        const Interface *interface = (*output)->variable->interface;
        if (wanted->by_name || interface->by_name ? (*output)->link_name == input->link_name
                                                  : interface->location == wanted->location)
            return *output;
    }
    return NULL;
}

static bool note_load(void *module, Inst *inst) {
    if (inst->op == OP_LOAD) ir_variable(module, inst)->scratch = inst;
    return true;
}

// An input that nothing writes stops being one.
static void drop_inputs(Module *module, StageVariables inputs) {
    if (!inputs.count) return;
    FOR_EACH (function, module->functions)
        if ((*function)->body) ir_visit((*function)->body, FEATURE_STAGE, note_load, module);
    FOR_EACH (input, inputs) {
        Variable *variable = (*input)->variable;
        if (variable->scratch && !(*input)->optional) {
            report_error(module->context, variable->pos, "the vertex shader has no output for the input '%s'",
                         variable->name->text);
            report_note(module->context, variable->pos, "if another stage stands between the two, convert them apart");
        }
        variable->storage = STORAGE_PRIVATE;
        variable->constant = NULL;
    }
    FOR_EACH (variable, module->variables) (*variable)->scratch = NULL;
    ir_refresh_module(module);
}

static bool can_feed(const Module *module, const Variable *output, const Variable *input) {
    bool vectors = type_is_vector(output->type) && !type_is_matrix(input->type) && !input->interface->by_name;
    return same_type(module, output->type, input->type) ||
           (vectors && type_scalar(output->type) == type_scalar(input->type) && input->type < output->type);
}

static void link_varyings(GlslReader *vertex, GlslReader *fragment) {
    Module *module = vertex->checker.module;
    StageVariables outputs = located_variables(vertex, STORAGE_OUTPUT),
                   inputs = located_variables(fragment, STORAGE_INPUT), unfed = {0};
    StageVariable **sources = NEW_ARRAY(module->arena, StageVariable *, inputs.count);
    for (uint32_t index = 0; index < inputs.count; index++) {
        Variable *input = inputs.items[index]->variable;
        sources[index] = output_for(outputs, inputs.items[index]);
        if (!sources[index]) {
            PUSH(module->arena, unfed, inputs.items[index]);
            continue;
        }
        Variable *output = sources[index]->variable;
        if (!can_feed(module, output, input)) {
            report_error(module->context, input->pos, "the input '%s' has another type than the output that feeds it",
                         input->name->text);
            report_note(module->context, output->pos, "that output is %s",
                        check_type_name(&fragment->checker, output->type));
        }
        if (output->interface->by_name) output->interface->location = input->interface->location;
        output->interface->by_name = input->interface->by_name &= output->interface->by_name;
        output->interface->interpolation = input->interface->interpolation;
        output->interface->sampling = input->interface->sampling;
    }
    assign(&(Locations){.module = module}, outputs);
    for (uint32_t index = 0; index < inputs.count; index++)
        if (sources[index])
            inputs.items[index]->variable->interface->location = sources[index]->variable->interface->location;
    drop_inputs(module, unfed);
}

void glsl_assign_locations(GlslReader *last) {
    Module *module = last->checker.module;
    GlslReader *of_stage[STAGE_UNKNOWN + 1] = {0};
    unsigned drawing_stages = 0;
    for (GlslReader *reader = last; reader; reader = reader->earlier) {
        of_stage[reader->stage] = reader;
        drawing_stages += reader->stage <= STAGE_FRAGMENT;
    }
    if (drawing_stages == 2 && of_stage[STAGE_VERTEX] && of_stage[STAGE_FRAGMENT])
        link_varyings(of_stage[STAGE_VERTEX], of_stage[STAGE_FRAGMENT]);
    for (GlslReader *reader = last; reader; reader = reader->earlier) {
        assign(&(Locations){.module = module}, located_variables(reader, STORAGE_INPUT));
        assign(&(Locations){.module = module}, located_variables(reader, STORAGE_OUTPUT));
        if (!reader->entry_point) continue;
        FOR_EACH (entry, reader->stage_variables) {
            if (entry->variable->storage == STORAGE_INPUT)
                PUSH(module->arena, reader->entry_point->inputs, entry->variable);
            if (entry->variable->storage == STORAGE_OUTPUT)
                PUSH(module->arena, reader->entry_point->outputs, entry->variable);
        }
    }
}
