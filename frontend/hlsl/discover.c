// Finds the entry points of a file that has no technique, from attributes and semantics.
#include "frontend/hlsl/entry.h"
#include "frontend/hlsl/parts.h"

// What the semantics of some parameters say.
typedef struct Evidence {
    bool incomplete; // something has no semantic
    bool position, target, other, system_value, fragment_only;
} Evidence;

static void gather(const Module *module, Evidence *evidence, const Declaration *declaration, TypeId type) {
    const Struct *record = type_struct(module, type_innermost(module, type));
    if (!declaration->semantic) {
        if (!record)
            evidence->incomplete |= !find_attribute(declaration->specifier.attributes, "vk::location");
        else if (record->scalar_count > 1024)
            evidence->incomplete = true;
        else
            FOR_EACH (member, record->members) gather(module, evidence, member->declared, member->type);
        return;
    }
    Semantic semantic = semantic_parse(declaration->semantic->text);
    bool position = semantic_is(&semantic, "SV_POSITION") || (semantic_is(&semantic, "POSITION") && !semantic.index);
    bool target = semantic_is_target(&semantic) || semantic_is(&semantic, "SV_STENCILREF") ||
                  semantic_builtin(&semantic, STAGE_FRAGMENT, STORAGE_OUTPUT);
    evidence->position |= position;
    evidence->target |= target;
    evidence->other |= !position && !target;
    evidence->system_value |= !strncmp(semantic.name, "SV_", 3);
    evidence->fragment_only |= semantic_builtin(&semantic, STAGE_FRAGMENT, STORAGE_INPUT) != BUILTIN_NONE;
}

static const char *shader_attribute(Checker *checker, const Overload *overload) {
    const Attribute *attribute = find_attribute(overload->declaration->specifier.attributes, "shader");
    return attribute && attribute->arguments ? check_string(checker, attribute->arguments) : NULL;
}

const char *hlsl_other_stage(Checker *checker, const Overload *overload) {
    static const struct Row {
        const char *attribute, *stage;
    } rows[] = {{"maxvertexcount", "geometry"},
                {"patchconstantfunc", "hull"},
                {"domain", "domain"},
                {"outputtopology", "mesh"}};
    const Attribute *attributes = overload->declaration->specifier.attributes;
    if (!attributes) return NULL;
    for (size_t i = 0; i < COUNT_OF(rows); i++)
        if (find_attribute(attributes, rows[i].attribute)) return rows[i].stage;
    const char *stage = shader_attribute(checker, overload);
    return stage && strcmp(stage, "vertex") != 0 && strcmp(stage, "pixel") != 0 && strcmp(stage, "compute") != 0 ? stage
                                                                                                                 : NULL;
}

void hlsl_refuse_stage(Checker *checker, SourcePos pos, const char *stage, const char *name) {
    report_error(checker->context, pos, "'%s' is a %s shader; only vertex, pixel and compute shaders are translated",
                 name, stage);
    if (!checker->context->options.entry_point)
        report_note(checker->context, pos, "-e NAME converts another entry point of the file");
}

typedef struct Candidate {
    Overload *overload;
    Stage stage;
    bool complete, direct3d9;
} Candidate;

static Candidate examine(Checker *checker, Overload *overload) {
    Module *module = checker->module;
    Evidence in = {0}, out = {0};
    if (overload->function->result != TYPE_VOID)
        gather(module, &out, overload->declaration, overload->function->result);
    for (const Declaration *parameter = overload->parameters; parameter; parameter = parameter->next) {
        if (entry_parameter_is_uniform(module, parameter)) continue;
        uint32_t direction = parameter->specifier.qualifiers & (QUALIFIER_IN | QUALIFIER_OUT);
        if (direction != QUALIFIER_OUT) gather(module, &in, parameter, parameter->specifier.type);
        if (direction & QUALIFIER_OUT) gather(module, &out, parameter, parameter->specifier.type);
    }
    const char *declared = shader_attribute(checker, overload);
    Candidate candidate = {overload, STAGE_UNKNOWN, !in.incomplete && !out.incomplete, false};
    if (find_attribute(overload->declaration->specifier.attributes, "numthreads"))
        candidate.stage = STAGE_COMPUTE;
    else if (declared)
        candidate.stage = *declared == 'v' ? STAGE_VERTEX : *declared == 'p' ? STAGE_FRAGMENT : STAGE_COMPUTE;
    else if (out.position)
        candidate.stage = STAGE_VERTEX;
    else if (!out.other && (out.target || (in.fragment_only && overload->function->result == TYPE_VOID)))
        candidate.stage = STAGE_FRAGMENT;
    candidate.complete |= candidate.stage == STAGE_COMPUTE || declared;
    candidate.direct3d9 = (out.position || out.target) && !out.system_value && !in.system_value;
    return candidate;
}

static Stage stage_of_extension(const SourceFile *file) {
    static const struct Row {
        const char *extension;
        Stage stage;
    } rows[] = {{".vert", STAGE_VERTEX}, {".vs", STAGE_VERTEX},    {".vsh", STAGE_VERTEX},  {".frag", STAGE_FRAGMENT},
                {".ps", STAGE_FRAGMENT}, {".psh", STAGE_FRAGMENT}, {".comp", STAGE_COMPUTE}};
    const char *extension = strrchr(file->path, '.');
    const struct Row *row = extension ? FIND_WORD_IGNORING_CASE(rows, extension) : NULL;
    return row ? row->stage : STAGE_UNKNOWN;
}

// A function that -e names, or that is called `main`, is an entry point whatever its semantics say.
static bool is_wanted(Checker *checker, Candidate *candidate, const SourceFile *file) {
    const Options *options = &checker->context->options;
    const Function *function = candidate->overload->function;
    bool is_named = !strcmp(function->name->text, options->entry_point ? options->entry_point : "main");
    if (!is_named)
        return !options->entry_point && !candidate->overload->called && candidate->complete &&
               candidate->stage != STAGE_UNKNOWN && (!options->stage.given || candidate->stage == options->stage.value);
    if (hlsl_find_entry_function(checker, function->name, function->pos) != candidate->overload) return false;
    if (options->stage.given) candidate->stage = (Stage)options->stage.value;
    if (candidate->stage == STAGE_UNKNOWN) candidate->stage = stage_of_extension(file);
    if (candidate->stage == STAGE_UNKNOWN)
        report_error(checker->context, function->pos, "the semantics of '%s' do not show its stage; give it with -S",
                     function->name->text);
    return candidate->stage != STAGE_UNKNOWN;
}

void hlsl_discover_entries(HlslReader *reader, const SourceFile *file, EntryRequests *requests) {
    Checker *checker = &reader->checker;
    const char *only = checker->context->options.entry_point;
    FOR_EACH (item, checker->overloads) {
        Overload *overload = *item;
        const Function *function = overload->function;
        if (!function->body || overload->owner) continue;
        const char *other = hlsl_other_stage(checker, overload);
        if (other) {
            if (!only || !strcmp(only, function->name->text))
                hlsl_refuse_stage(checker, function->pos, other, function->name->text);
            continue;
        }
        Candidate candidate = examine(checker, overload);
        if (function->stand_in || !is_wanted(checker, &candidate, file)) continue;
        PUSH(checker->module->arena, *requests,
             (EntryRequest){overload, candidate.stage, function->pos, .direct3d9 = candidate.direct3d9});
    }
}
