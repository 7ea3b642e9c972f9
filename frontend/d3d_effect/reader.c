// Each distinct pair of shaders that a pass uses becomes a module, and so does each shader that no pass uses.
#include "frontend/bytecode/kinds.h"
#include "frontend/d3d9/lift.h"
#include "frontend/d3d_effect/effect.h"
#include "frontend/dxbc/lift.h"
#include "frontend/hlsl/states.h"

// What the device holds after a pass has been applied, and the code for it.
typedef struct Pipeline {
    EffectShader *shaders[EFFECT_STAGES];
    D3d9Setting setting;
    Module *module;
} Pipeline;

typedef struct EffectReader {
    Program *program;
    Context *context;
    const SourceFile *file;
    Effect effect;
    VECTOR(Pipeline) pipelines;
    NameTable module_names; // in small letters, as some file systems see them; a mark counts the uses
    uint64_t lifted_bytes;
} EffectReader;

static void evaluate_expressions(EffectReader *reader) {
    Program scratch = {.context = reader->context};
    Machine machine = machine_new(&scratch, false);
    FOR_EACH (expression, reader->effect.expressions) {
        if (!expression->preshader.size) {
            report_warning(reader->context, reader->file->start,
                           "the host computes a pass's %s, so the manifest leaves it out", expression->state);
            continue;
        }
        machine.module->pos = file_position(reader->file, expression->preshader.data);
        double value = d3d9_evaluate_preshader(&machine, expression->preshader);
        const char *name = machine_name(&machine, expression->state)->text;
        if (expression->value) {
            expression->value->number = value;
        } else {
            if (!(value >= 0 && value < expression->choice_count))
                machine_fail(&machine, "'%s' has no shader for the default values", name);
            *expression->chosen = expression->choices[(size_t)value];
        }
        report_warning(reader->context, machine.module->pos,
                       "the host computes %s%s; the manifest has it for the default values",
                       expression->value ? "" : "a pass's index into ", name);
    }
}

static const char *module_name(EffectReader *reader, const Machine *machine, const char *wanted) {
    Arena *arena = &reader->context->arena;
    const char *stem = machine_name(machine, arena_format(arena, "%.128s", wanted))->text;
    for (const char *name = stem;;) {
        char *key = arena_string(arena, name, strlen(name));
        for (char *letter = key; *letter; letter++) *letter = to_lower(*letter);
        uint32_t uses = ++names_intern(&reader->module_names, key, strlen(key))->mark;
        if (uses == 1) return name;
        name = arena_format(arena, "%s_%u", name, uses);
    }
}

static Module *lift_pipeline(EffectReader *reader, const Pipeline *pipeline, const char *name, bool linked) {
    Machine machine = machine_new(reader->program, linked);
    machine.parameters = reader->effect.parameters;
    machine.module->name = module_name(reader, &machine, name);
    for (size_t i = 0; i < EFFECT_STAGES; i++) {
        EffectShader *shader = pipeline->shaders[i];
        if (!shader) continue;
        shader->used = true;
        reader->lifted_bytes += shader->bytes.size;
        if (reader->lifted_bytes > LIMIT_FILE_BYTES)
            report_fatal(reader->context, reader->file->start,
                         "the passes use more than %d MB of shaders; pick one with -e", LIMIT_FILE_BYTES >> 20);
        if (bytes_match(shader->bytes, 0, "DXBC"))
            dxbc_lift(&machine, reader->file, shader->bytes);
        else
            d3d9_lift(&machine, reader->file, shader->bytes, &pipeline->setting);
    }
    machine_finish(&machine);
    return machine.module;
}

static unsigned mode_of(const Data *states, const char *name, unsigned most, unsigned otherwise) {
    const Data *value = state_get(states, name);
    return value && value->number >= 0 && value->number <= most ? (unsigned)value->number : otherwise;
}

// The options stand for the state that the application sets around an effect.
static D3d9Setting setting_of(const EffectReader *reader, const Data *states) {
    D3d9Setting setting = d3d9_default_setting(reader->context);
    if (state_get(states, "AlphaTestEnable"))
        setting.alpha_test = mode_of(states, "AlphaTestEnable", 1, 1)
                                 ? mode_of(states, "AlphaFunc", ALPHA_ALWAYS, ALPHA_ALWAYS)
                                 : ALPHA_OFF;
    if (state_get(states, "FogEnable")) {
        setting.fog = mode_of(states, "FogTableMode", FOG_LINEAR, FOG_OFF);
        setting.fog = !mode_of(states, "FogEnable", 1, 1) ? FOG_OFF : setting.fog ? setting.fog : FOG_VERTEX;
    }
    if (setting.alpha_test || setting.fog) setting.states = states;
    return setting;
}

static Module *module_for(EffectReader *reader, Pipeline pipeline, const char *name) {
    if (pipeline.shaders[STAGE_VERTEX]) pipeline.shaders[STAGE_COMPUTE] = NULL;
    unsigned count = 0;
    for (size_t i = 0; i < EFFECT_STAGES; i++) count += pipeline.shaders[i] != NULL;
    if (!count) return NULL;
    FOR_EACH (known, reader->pipelines)
        if (!memcmp(known->shaders, pipeline.shaders, sizeof pipeline.shaders) && !known->setting.states &&
            !pipeline.setting.states)
            return known->module;
    pipeline.module = lift_pipeline(reader, &pipeline, name, count > 1);
    PUSH(&reader->context->arena, reader->pipelines, pipeline);
    return pipeline.module;
}

static void describe_pass(Arena *arena, const Module *module, const Data *states, Data *record) {
    unsigned targets = 0;
    for (uint32_t i = 0; module && i < module->entry_points.count; i++) {
        EntryPoint *entry = module->entry_points.items[i];
        data_set(record, stage_name(entry->stage), data_entry_point(arena, entry));
        if (entry->stage == STAGE_COMPUTE) {
            data_set(record, "kind", data_string(arena, "compute"));
            return;
        }
        FOR_EACH (output, entry->outputs)
            if (entry->stage == STAGE_FRAGMENT && (*output)->interface->location >= (int32_t)targets)
                targets = (unsigned)(*output)->interface->location + 1;
    }
    states_write_pass(arena, states, record, targets);
}

static void set_all(Arena *arena, Data *states, const Data *changes) {
    FOR_DATA (state, changes) data_set(states, state->key, data_copy(arena, state));
}

// A pass starts from what the one before it in its technique has set, as the device does.
static void read_passes(EffectReader *reader, const char *only) {
    Arena *arena = &reader->context->arena;
    EffectPass current = {0};
    FOR_EACH (item, reader->effect.passes) {
        const EffectPass *pass = *item;
        if (pass->is_first || !current.states) current = (EffectPass){.states = data_object(arena)};
        set_all(arena, current.states, pass->states);
        Data *states = data_copy(arena, current.states);
        for (size_t i = 0; i < STATE_GROUPS; i++) {
            if (pass->groups[i]) current.groups[i] = pass->groups[i];
            set_all(arena, states, current.groups[i]);
        }
        Pipeline pipeline = {.setting = setting_of(reader, states)};
        for (size_t i = 0; i < EFFECT_STAGES; i++)
            pipeline.shaders[i] = current.shaders[i] = pass->sets[i] ? pass->shaders[i] : current.shaders[i];
        if (!only || !strcmp(only, pass->name))
            describe_pass(arena, module_for(reader, pipeline, pass->name), states, pass->record);
    }
}

void read_d3d_effect(Program *program, Inputs inputs) {
    Context *context = program->context;
    EffectReader reader = {
        .program = program, .context = context, .file = inputs.files[0], .module_names.arena = &context->arena};
    program->language = "d3d-effect";
    if (inputs.count > 1)
        report_fatal(context, inputs.files[1]->start, "effects cannot be linked; convert them one at a time");
    const char *error = effect_open(&context->arena, file_bytes(reader.file), &reader.effect),
               *only = context->options.entry_point;
    if (error) report_fatal(context, reader.file->start, "%s", error);
    evaluate_expressions(&reader);
    read_passes(&reader, only);
    FOR_EACH (shader, reader.effect.shaders)
        if (!(*shader)->used && (!only || !strcmp(only, (*shader)->name)))
            lift_pipeline(&reader, &(Pipeline){.shaders = {*shader}, .setting = d3d9_default_setting(context)},
                          (*shader)->name, false);
    if (!program->modules.count)
        report_error(context, reader.file->start,
                     only ? "no pass or shader is called '%s'; `-t asm` shows their names"
                          : "the effect holds no shader%s",
                     only ? only : "");
    if (program->modules.count == 1) program->modules.items[0]->name = NULL;
    if (!only && reader.effect.techniques->first) data_set(program->data, "techniques", reader.effect.techniques);
}

bool is_d3d_effect(const void *bytes, size_t size) {
    Dxbc container;
    uint32_t version = bytes_u32((Bytes){bytes, size}, 0);
    return version == FX_2_0 || version == FX_5_0 ||
           (!dxbc_open((Bytes){bytes, size}, &container) && container.effect.size);
}
