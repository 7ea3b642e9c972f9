#include "frontend/spirv/spirv.h"

#include "base/files.h"
#include "frontend/spirv/instructions.h"

enum { MAGIC = 0x07230203 };
enum { MODEL_VERTEX = 0, MODEL_FRAGMENT = 4, MODEL_COMPUTE = 5, MODE_ORIGIN_LOWER_LEFT = 8 };

typedef VECTOR(const SourceFile *) Stages;

bool is_spirv(const void *bytes, size_t size) {
    return size >= SPV_HEADER_BYTES && bytes_u32((Bytes){bytes, size}, 0) == MAGIC;
}

static void add_stage(Context *context, const SourceFile *file, Bytes instruction, SourcePos pos, Stages *stages) {
    uint32_t model = bytes_u32(instruction, 4);
    const char *name = bytes_string(instruction, 12);
    if (!name) report_fatal(context, pos, "this entry point has no name");
    if (context->options.entry_point && strcmp(name, context->options.entry_point) != 0) return;
    const char *stage = model == MODEL_VERTEX     ? "vert"
                        : model == MODEL_FRAGMENT ? "frag"
                        : model == MODEL_COMPUTE  ? "comp"
                                                  : NULL;
    if (!stage)
        report_fatal(context, pos, "'%s' is no vertex, fragment or compute shader, and only those are converted", name);
    FOR_EACH (earlier, *stages)
        if (!strcmp(path_extension((*earlier)->path) + 1, stage))
            report_fatal(context, pos, "there are several entry points of this stage; choose one with -e");
    const SourceHost *host = context->sources.host;
    Text module = prepare_for_spirv_cross(&context->arena, (Bytes){file->bytes, file->length});
    Text glsl = host->translate(host->user, (HostTranslation){false, stage, name, module.start, text_length(&module)});
    if (text_length(&glsl) > LIMIT_FILE_BYTES)
        report_fatal(context, pos, "as GLSL this is larger than the limit of %d MB", LIMIT_FILE_BYTES >> 20);
    const char *path = arena_format(&context->arena, "%s.as-glsl.%s", file->path, stage);
    const SourceFile *text = source_add_file(&context->sources, path, glsl.start, (uint32_t)text_length(&glsl), 0);
    PUSH(&context->arena, *stages, text);
}

// Returns whether the module puts the origin at the bottom, as OpenGL's do.
static bool add_stages(Context *context, const SourceFile *file, Stages *stages) {
    Bytes bytes = {file->bytes, file->length};
    bool lower_left = false;
    for (uint32_t at = SPV_HEADER_BYTES, size; at < bytes.size && bytes_u16(bytes, at) != SPV_FUNCTION; at += size) {
        Bytes instruction = spirv_instruction(bytes, at);
        size = (uint32_t)instruction.size;
        if (!size) report_fatal(context, file->start + at, "the SPIR-V is cut short or damaged here");
        if (bytes_u16(instruction, 0) == SPV_ENTRY_POINT)
            add_stage(context, file, instruction, file->start + at, stages);
        lower_left |=
            bytes_u16(instruction, 0) == SPV_EXECUTION_MODE && bytes_u32(instruction, 8) == MODE_ORIGIN_LOWER_LEFT;
    }
    return lower_left;
}

void read_spirv(Program *program, Inputs inputs) {
    Context *context = program->context;
    Options *options = &context->options;
    Stages stages = {0};
    bool for_opengl = false;
    for (uint32_t i = 0; i < inputs.count; i++) for_opengl |= add_stages(context, inputs.files[i], &stages);
    if (context->error_count) return;
    if (!stages.count)
        report_fatal(context, 0, "there is no entry point%s", options->entry_point ? " of that name" : "");
    if (!options->origin.given) options->origin = (Choice){true, for_opengl ? ORIGIN_BOTTOM : ORIGIN_TOP};
    if (!options->clip_space.given) options->clip_space = (Choice){true, for_opengl ? CLIP_GL : CLIP_VULKAN};
    options->entry_point = NULL; // in GLSL it is `main`
    context->sources.host->prelude = NULL;
    context->sources.host->macros.count = 0;
    read_glsl(program, (Inputs){stages.items, stages.count});
    program->language = "spirv";
}
