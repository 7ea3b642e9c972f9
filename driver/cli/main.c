// Chooses the command.
#include "driver/cli/cli.h"

// Drawing needs EGL and libpng, which every conversion would otherwise have to load.
static int run_renderer(Arena *arena, int count, char **arguments) {
    const char **passed = NEW_ARRAY(arena, const char *, count + 2);
    memcpy(passed + 1, arguments, (size_t)count * sizeof *passed);
    const char *folder = own_folder(arena), *name = "shxlate-render";
    passed[0] = folder ? arena_format(arena, "%s%s", folder, name) : name;
    if (!file_status(passed[0], true).kind) passed[0] = name;
    int status = run_program(arena, passed, NULL);
    if (status == PROGRAM_NOT_FOUND) refuse_usage("%s is not installed; it needs EGL and libpng to build", name);
    return status;
}

// clang-format off
const Command commands[] = {
    {"render", "draw a shader into a PNG file", run_renderer},
    {"diff", "compare what two shaders draw", run_renderer},
    {"lint", "report what is slow or unportable", run_lint},
    {"scan", "find the shaders inside any files", run_scan},
    {0},
};
// clang-format on

static int run(Arena *arena, int count, char **arguments) {
    for (const Command *command = commands; count > 1 && command->name; command++)
        if (!strcmp(arguments[1], command->name)) return command->run(arena, count - 1, arguments + 1);
    const Settings *settings = parse_arguments(arena, count, arguments, false);
    if (settings->watch) watch(arena, settings);
    return (int)run_plan(arena, make_plan(arena, settings), NULL);
}

int main(int count, char **arguments) {
    static jmp_buf escape;
    static Arena arena;
    if (setjmp(escape)) exit_without_memory();
    prepare_process();
    pool_json();
    arena = pooled_arena(&escape);
    return run(&arena, count, arguments);
}
