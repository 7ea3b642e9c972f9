// Runs other compilers: for SPIR-V, and for --validate.
#include "driver/cli/cli.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_ARGUMENTS = 16, LONGEST_LOG = 2000 };

// Words split at spaces. Those in capitals are replaced: IN, OUT, ENTRY, STAGE (vert), PROFILE (vs_6_0) and
// VULKAN (vulkan1.0).
typedef struct Tool {
    char purpose[12], extension[8], command[88];
} Tool;

// The first that is on the PATH serves a purpose, which is a target's name or the start of one.
static const Tool tools[] = {
    {"to-spirv", "glsl", "glslangValidator --target-env VULKAN -S STAGE -o OUT IN"},
    {"to-spirv", "glsl", "glslang --target-env VULKAN -S STAGE -o OUT IN"},
    {"from-spirv", "spv", "spirv-cross IN -V --version 450 --no-es --stage STAGE --entry ENTRY --output OUT"},
    {"wgsl", "wgsl", "naga IN"},
    {"wgsl", "wgsl", "tint IN -o OUT --format wgsl"},
    {"hlsl", "hlsl", "dxc -T PROFILE -E ENTRY -Fo OUT IN"},
    {"msl", "metal", "xcrun metal -c IN -o OUT"},
    {"msl", "metal", "metal -c IN -o OUT"},
    {"glsl", "glsl", "glslangValidator -S STAGE IN"},
    {"glsl", "glsl", "glslang -S STAGE IN"},
    {"essl", "glsl", "glslangValidator -S STAGE IN"},
    {"essl", "glsl", "glslang -S STAGE IN"},
    {"vulkan", "glsl", "glslangValidator --target-env VULKAN -S STAGE -o OUT IN"},
    {"vulkan", "glsl", "glslang --target-env VULKAN -S STAGE -o OUT IN"},
    {"spirv", "spv", "spirv-val --target-env vulkan1.1 IN"},
};

typedef struct ToolRun {
    const Tool *tool; // the one that ran, or NULL
    const char *program, *failure;
    shx_file output;
} ToolRun;

static const char *profile_of(const char *stage) {
    return *stage == 'v' ? "vs_6_0" : *stage == 'f' ? "ps_6_0" : "cs_6_0";
}

// The lowest version that has what the GLSL uses.
static const char *vulkan_for(Arena *arena, const shx_file *glsl) {
    const char *text = arena_string(arena, glsl->bytes, glsl->size);
    return strstr(text, "#extension GL_KHR_shader_subgroup") ? "vulkan1.1" : "vulkan1.0";
}

static void try_tool(Arena *arena, const Tool *tool, const shx_tool_call *call, const char *folder, ToolRun *run) {
    const char *in = arena_format(arena, "%sshader.%s", folder, tool->extension),
               *out = path_join(arena, folder, "out"), *log = path_join(arena, folder, "log");
    const char *const replacements[][2] = {{"IN", in},
                                           {"OUT", out},
                                           {"ENTRY", call->entry_point},
                                           {"STAGE", call->stage},
                                           {"VULKAN", vulkan_for(arena, &call->input)},
                                           {"PROFILE", profile_of(call->stage)}};
    const char *arguments[MOST_ARGUMENTS] = {0}, **next = arguments;
    for (const char *at = tool->command; *at; at += strcspn(at, " "), at += *at == ' ', next++) {
        const char *word = *next = arena_string(arena, at, strcspn(at, " "));
        for (size_t i = 0; i < COUNT_OF(replacements); i++)
            if (!strcmp(word, replacements[i][0])) *next = replacements[i][1];
    }
    run->program = arguments[0];
    if (!fill_file(open_to_write(in, true), &call->input))
        run->failure = arena_format(arena, "cannot write '%s': %s", in, strerror(errno));
    int status = run->failure ? 0 : run_program(arena, arguments, log);
    if (status != PROGRAM_NOT_FOUND) run->tool = tool;
    shx_file said;
    if (status > 0)
        run->failure = read_whole_file(arena, log, LONGEST_LOG, &said) && said.size
                           ? said.bytes
                           : arena_format(arena, "exit status %d", status);
    read_whole_file(arena, out, LIMIT_INCLUDED_BYTES, &run->output);
    remove(in), remove(out), remove(log);
}

static ToolRun run_for(Arena *arena, const char *purpose, const shx_tool_call *call) {
    const char *folder = make_temporary_folder(arena);
    if (!folder)
        return (ToolRun){.failure = arena_format(arena, "cannot make a temporary folder: %s", strerror(errno))};
    ToolRun run = {0};
    Text tried = {.arena = arena};
    for (const Tool *tool = tools; tool < tools + COUNT_OF(tools) && !run.tool; tool++) {
        if (strncmp(purpose, tool->purpose, strlen(tool->purpose)) != 0) continue;
        try_tool(arena, tool, call, folder, &run);
        text_format(&tried, "%s%s", text_length(&tried) ? " or " : "", run.program);
    }
    rmdir(folder);
    if (!run.tool)
        run.failure = text_length(&tried) ? arena_format(arena, "there is no %s on the PATH", text_finish(&tried))
                                          : "no compiler is known for it";
    return run;
}

const char *run_tool(void *user, const shx_tool_call *call, shx_file *output) {
    ToolRun run =
        run_for(&((JobHost *)user)->outcome->arena, call->tool == SHX_GLSL_TO_SPIRV ? "to-spirv" : "from-spirv", call);
    *output = run.output;
    return run.failure;
}

static ToolRun validate_file(Arena *arena, const char *target, const shx_result *result, const shx_file *file) {
    ToolRun run = {0};
    for (const shx_value *entry = shx_first(shx_get(result->reflection, "entry_points")); entry;
         entry = shx_next(entry)) {
        if (strcmp(shx_string(shx_get(entry, "file"), ""), file->path) != 0) continue;
        const char *stage = arena_string(arena, shx_string(shx_get(entry, "stage"), "vertex"), 4);
        run = run_for(
            arena, target,
            &(shx_tool_call){.stage = stage, .entry_point = shx_string(shx_get(entry, "name"), ""), .input = *file});
        if (run.failure || !strstr(run.tool->command, "ENTRY")) break;
    }
    return run;
}

void validate(Outcome *outcome, const char *input, const char *target, const shx_result *result) {
    const char *checker = NULL;
    for (const shx_file *file = result->files; file < result->files + result->file_count; file++) {
        ToolRun run = validate_file(&outcome->arena, target, result, file);
        if (run.failure && run.tool)
            add_error(outcome, EXIT_BAD_INPUT, input, "%s rejects '%s': %s", run.program, file->path, run.failure);
        else if (run.failure)
            add_error(outcome, EXIT_BAD_INPUT, input, "the %s output was not validated: %s", target, run.failure);
        if (run.failure) return;
        if (run.tool) checker = run.program;
    }
    if (!checker)
        add_error(outcome, EXIT_BAD_INPUT, input, "the %s output was not validated: no compiler is known for it",
                  target);
    else if (!outcome->settings->quiet)
        add_diagnostic(outcome, &(shx_diagnostic){.severity = SHX_NOTE,
                                                  .message = arena_format(&outcome->arena, "%s accepts the %s output",
                                                                          checker, target),
                                                  .path = input,
                                                  .offset = -1});
}
