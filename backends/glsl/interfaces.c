// OpenGL links stages only if their varyings agree in type and interpolation and, without locations, in name.
#include "backends/glsl/glsl.h"
#include "ir/locations.h"
#include "ir/passes/edit.h"
#include "ir/passes/parts.h"
#include "ir/passes/resources.h"
#include "ir/passes/stages.h"
#include "ir/surround.h"

typedef VECTOR(Variable *) Variables;

bool glsl_writes_location(const Variable *variable, bool varying, Profile profile) {
    if (!varying) return profile != ESSL100;
    return profile == VULKAN || (profile & FROM_310 && !variable->interface->by_name);
}

typedef struct Indexing {
    const Module *module;
    bool *indexed; // for each variable
} Indexing;

static bool note_computed_index(void *state, Inst *inst) {
    Indexing *indexing = state;
    const Variable *variable =
        inst->op == OP_INDEX && !ir_is_constant(inst->first->next) ? ir_root_variable(indexing->module, inst) : NULL;
    if (variable) indexing->indexed[variable->id] = true;
    return true;
}

// The variable becomes private, and a new output takes its value at the end.
static Variable *write_at_exits(Module *module, const EntryPoint *entry_point, Variable *variable) {
    Variable *output = derive_variable(module, variable, variable->name, variable->type);
    declare_after(module, variable->declaration, ir_declare(module, output, NULL));
    variable->name = join_names(module, variable->name, "value");
    variable->storage = STORAGE_PRIVATE;
    variable->constant = NULL;
    InstList copies = {0};
    for (uint32_t part = 0; part < type_length(module, output->type); part++)
        list_append(&copies, ir_store(module, ir_part(module, ir_load(module, output), part),
                                      ir_part(module, ir_load(module, variable), part)));
    ir_run_at_exits(module, entry_point->function, copies);
    ir_refresh_module(module);
    return output;
}

void glsl_restrict_fragment_outputs(Module *module) {
    Indexing indexing = {module, NEW_ARRAY(module->arena, bool, module->variables.count)};
    FOR_DECLARATIONS (inst, module)
        if (inst->op == OP_FUNCTION && ir_function(module, inst)->body->features & FEATURE_STAGE)
            ir_visit(ir_function(module, inst)->body, FEATURE_DYNAMIC_INDEX, note_computed_index, &indexing);
    FOR_EACH (each, module->entry_points) {
        EntryPoint *entry_point = *each;
        if (entry_point->stage != STAGE_FRAGMENT) continue;
        FOR_EACH (output, entry_point->outputs)
            if (indexing.indexed[(*output)->id] && (*output)->storage == STORAGE_OUTPUT)
                *output = write_at_exits(module, entry_point, *output);
    }
    drop_untested_depth(module);
}

void glsl_read_clip_with_cull(Module *module) {
    const Variable *written = NULL;
    FOR_EACH (each, module->entry_points)
        if (!written) written = find_builtin((*each)->outputs, BUILTIN_CLIP_DISTANCE);
    FOR_EACH (each, module->entry_points) {
        VariableList inputs = (*each)->inputs;
        if (!written || !find_builtin(inputs, BUILTIN_CULL_DISTANCE) || find_builtin(inputs, BUILTIN_CLIP_DISTANCE))
            continue;
        Variable *clip = ir_builtin_variable(module, *each, BUILTIN_CLIP_DISTANCE, STORAGE_INPUT);
        clip->type = written->type;
        InstList first = {0};
        ir_pin(module, &first, ir_part(module, ir_load(module, clip), 0), "unused_distance");
        ir_run_at_start(module, (*each)->function, first);
    }
}

static Variables varyings_of(Module *module, Stage stage) {
    Variables varyings = {0};
    FOR_EACH (each, module->entry_points) {
        EntryPoint *entry_point = *each;
        if (entry_point->stage != stage) continue;
        Variable **variables = stage == STAGE_VERTEX ? entry_point->outputs.items : entry_point->inputs.items;
        uint32_t count = stage == STAGE_VERTEX ? entry_point->outputs.count : entry_point->inputs.count;
        for (uint32_t index = 0; index < count; index++)
            if (!variables[index]->interface->builtin) PUSH(module->arena, varyings, variables[index]);
    }
    return varyings;
}

static bool may_meet(const Variable *output, const Variable *input) {
    if (output->interface->location != input->interface->location) return false;
    bool vectors = type_is_numeric(output->type) && !type_is_matrix(output->type) && !type_is_matrix(input->type);
    return output->type == input->type || (vectors && type_scalar(output->type) == type_scalar(input->type));
}

static bool widen(Variable *variable, TypeId type) {
    if (variable->type >= type) return false;
    variable->type = type;
    return true;
}

void glsl_match_interface_types(Module *module, Profile profile) {
    Variables outputs = varyings_of(module, STAGE_VERTEX), inputs = varyings_of(module, STAGE_FRAGMENT);
    bool widened = false;
    for (bool changed = true; changed; widened |= changed) {
        changed = false;
        FOR_EACH (output, outputs)
            FOR_EACH (input, inputs)
                if (may_meet(*output, *input))
                    changed |= widen(*output, (*input)->type) || widen(*input, (*output)->type);
    }
    FOR_EACH (entry_point, module->entry_points) {
        if (profile != ESSL100 || (*entry_point)->stage != STAGE_FRAGMENT) continue;
        FOR_EACH (output, (*entry_point)->outputs)
            if (!(*output)->interface->builtin && type_is_float((*output)->type))
                widened |= widen(*output, TYPE_FLOAT4);
    }
    if (widened) ir_rewrite_all(module, FEATURE_STAGE, ir_narrow_load);
}

static Variable *shared_form(Variable *variable) {
    while (variable->scratch) variable = variable->scratch;
    return variable;
}

static bool same_interpolation(const Interface *a, const Interface *b) {
    return a->interpolation == b->interpolation && a->sampling == b->sampling;
}

// Only the fragment stage's interpolation has an effect, so an output takes that of its inputs.
static void take_interpolation(Variable *output, Variables inputs) {
    const Interface *wanted = NULL;
    FOR_EACH (input, inputs) {
        if (!may_meet(output, *input)) continue;
        if (same_interpolation(output->interface, (*input)->interface)) return;
        wanted = (*input)->interface;
    }
    if (!wanted) return;
    output->interface->interpolation = wanted->interpolation;
    output->interface->sampling = wanted->sampling;
}

static bool load_shared_form(void *module, Inst *inst) {
    if (inst->op == OP_LOAD) inst->immediate = shared_form(ir_variable(module, inst))->id;
    return true;
}

// The first declaration of any varying of a group declares them all.
static void merge_declarations(Module *module) {
    InstList kept = {0};
    FOR_EACH (variable, module->variables)
        if ((*variable)->scratch) shared_form(*variable)->declaration = NULL;
    for (Inst *inst = module->declarations.first, *next; inst; inst = next) {
        next = inst->next;
        if (inst->op == OP_FUNCTION) ir_visit(ir_function(module, inst)->body, FEATURE_STAGE, load_shared_form, module);
        if (inst->op == OP_DECLARE) {
            Variable *variable = shared_form(ir_variable(module, inst));
            if (!variable->declaration) variable->declaration = inst;
            if (variable->declaration != inst && variable->storage == STORAGE_OUTPUT) continue;
            inst->immediate = variable->id;
        }
        list_append(&kept, inst);
    }
    module->declarations = kept;
}

// Makes one variable of the varyings that meet by name, so that they are given one name. It is an output, and is
// written as an input in a fragment stage. No pass may follow.
void glsl_share_varyings(Module *module, Profile profile) {
    Variables outputs = varyings_of(module, STAGE_VERTEX), inputs = varyings_of(module, STAGE_FRAGMENT);
    bool merged = false;
    FOR_EACH (output, outputs) {
        take_interpolation(*output, inputs);
        FOR_EACH (input, inputs) {
            bool by_name = !glsl_writes_location(*input, true, profile) || (*input)->name == (*output)->name;
            if (!by_name || !may_meet(*output, *input) ||
                !same_interpolation((*output)->interface, (*input)->interface))
                continue;
            Variable *first = shared_form(*input), *second = shared_form(*output);
            if (first == second) continue;
            if (first->storage == STORAGE_INPUT)
                first->scratch = second;
            else
                second->scratch = first;
            merged = true;
        }
    }
    if (!merged) return;
    merge_declarations(module);
    FOR_EACH (entry_point, module->entry_points) {
        FOR_EACH (input, (*entry_point)->inputs) *input = shared_form(*input);
        FOR_EACH (output, (*entry_point)->outputs) *output = shared_form(*output);
    }
    FOR_EACH (variable, module->variables) (*variable)->scratch = NULL;
}

bool glsl_is_input(const Writer *writer, const Variable *variable) {
    if (writer->entry_point)
        FOR_EACH (input, writer->entry_point->inputs)
            if (*input == variable) return true;
    return variable->storage == STORAGE_INPUT;
}
