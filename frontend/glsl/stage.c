// Works out which stage a file is, from what it uses, and holds its code to that stage.
#include "base/files.h"
#include "frontend/glsl/reader.h"
#include "ir/walk.h"

void glsl_imply_stage(GlslReader *reader, Stage stage, const char *what) {
    Checker *checker = &reader->checker;
    if (reader->stage == STAGE_UNKNOWN) {
        reader->stage = stage;
        reader->stage_pos = checker->module->pos;
    } else if (reader->stage != stage) {
        check_error(checker, "'%s' belongs to a %s shader, and this is a %s shader", what, stage_name(stage),
                    stage_name(reader->stage));
        if (reader->stage_pos) report_note(checker->context, reader->stage_pos, "this makes it one");
    }
}

void glsl_refuse_stage(GlslReader *reader, SourcePos pos, const char *stage) {
    report_fatal(reader->checker.context, pos,
                 "this is a %s shader; only vertex, fragment and compute shaders can be converted", stage);
}

Stage glsl_stage_of_path(const char *path) {
    static const struct {
        const char *name;
        Stage stage;
    } hints[] = {
        {"vert", STAGE_VERTEX},   {"vs", STAGE_VERTEX},   {"vsh", STAGE_VERTEX},   {"vertex", STAGE_VERTEX},
        {"frag", STAGE_FRAGMENT}, {"fs", STAGE_FRAGMENT}, {"fsh", STAGE_FRAGMENT}, {"fragment", STAGE_FRAGMENT},
        {"comp", STAGE_COMPUTE},  {"cs", STAGE_COMPUTE},  {"csh", STAGE_COMPUTE},  {"compute", STAGE_COMPUTE},
    };
    Stage stage = STAGE_UNKNOWN;
    for (const char *part = path_name(path); *part;) {
        size_t length = strcspn(part, "._-");
        for (size_t index = 0; index < COUNT_OF(hints); index++)
            if (!strncmp(part, hints[index].name, length) && !hints[index].name[length]) stage = hints[index].stage;
        part += length + (part[length] != 0);
    }
    return stage;
}

static Stage guess_stage(const GlslReader *reader) {
    if (reader->likely_stage != STAGE_UNKNOWN) return reader->likely_stage;
    const Module *module = reader->checker.module;
    bool writes_memory = module->features & (FEATURE_ATOMIC | FEATURE_BARRIER);
    FOR_EACH (resource, reader->resources)
        writes_memory |= (*resource)->storage == STORAGE_BUFFER || type_kind(module, (*resource)->type) == KIND_IMAGE;
    if (!reader->stage_variables.count && writes_memory) return STAGE_COMPUTE;
    FOR_EACH (entry, reader->stage_variables)
        if (entry->undecided && entry->variable->flags & VARIABLE_WRITTEN) return STAGE_VERTEX;
    return STAGE_FRAGMENT;
}

static bool refuse_fragment_op(void *context, Inst *inst) {
    bool derivative = inst->op >= OP_DDX && inst->op <= OP_FWIDTH;
    if (derivative || inst->op == OP_DISCARD || inst->op == OP_QUERY_LEVEL)
        report_error(context, inst->pos, "only a fragment shader can %s",
                     inst->op == OP_DISCARD ? "discard" : "take derivatives");
    return true;
}

static bool can_be_color(const Module *module, TypeId type) {
    type = type_innermost(module, type);
    return type_is_numeric(type) && type_scalar(type) != SCALAR_DOUBLE;
}

void glsl_settle_stage(GlslReader *reader) {
    Module *module = reader->checker.module;
    if (reader->stage == STAGE_UNKNOWN) reader->stage = guess_stage(reader);
    bool changed = false;
    FOR_EACH (entry, reader->stage_variables) {
        Variable *variable = entry->variable;
        if (reader->stage == STAGE_COMPUTE && !variable->interface->builtin)
            report_error(module->context, variable->pos, "a compute shader has no inputs or outputs of its own");
        if (reader->stage == STAGE_FRAGMENT && !entry->undecided && variable->storage == STORAGE_OUTPUT &&
            !can_be_color(module, variable->type))
            report_error(module->context, variable->pos, "a fragment output cannot hold doubles or structs");
        if (!entry->undecided) continue;
        Storage storage = reader->stage == STAGE_VERTEX ? STORAGE_OUTPUT : STORAGE_INPUT;
        if (storage == STORAGE_INPUT && variable->flags & VARIABLE_WRITTEN)
            report_error(module->context, variable->pos, "a fragment shader cannot write the varying '%s'",
                         variable->name->text);
        changed |= variable->storage != storage;
        variable->storage = (uint8_t)storage;
    }
    for (uint32_t index = reader->first_function; index < module->functions.count; index++) {
        Inst *body = module->functions.items[index]->body;
        if (body && reader->stage != STAGE_FRAGMENT)
            ir_visit(body, FEATURE_DERIVATIVE | FEATURE_DISCARD, refuse_fragment_op, module->context);
    }
    if (changed) ir_refresh_module(module);
}
