// Converts again whenever a file that was read changes, or the inputs' folders gain or lose a shader.
#include "driver/cli/cli.h"
#include "driver/naming.h"

#include <stdio.h>

enum { POLL_MILLISECONDS = 100 };

static void watch_folder(NameTable *watched, const char *folder) {
    const char *path = arena_format(watched->arena, "%s/", *folder ? folder : ".");
    names_intern(watched, path, strlen(path));
}

static uint64_t stamp_of(Arena *arena, const Name *path) {
    if (!names_folder(path->text)) {
        FileStatus status = file_status(path->text, true);
        return names_mix(names_mix(status.changed) + status.size) + status.number;
    }
    // A folder's own time would also change with every output that is written into it.
    NameTable names = {.arena = arena};
    Strings listing = list_folder(arena, path->text);
    uint64_t stamp = 0;
    FOR_EACH (name, listing)
        if (is_shader_name(*name) || is_header_name(*name)) stamp += names_intern(&names, *name, strlen(*name))->hash;
    return stamp;
}

// Keeps each path's stamp in its mark, and returns whether one that had a stamp has changed.
static bool has_changed(NameTable *watched) {
    Arena scratch = arena_like(watched->arena);
    bool changed = false;
    for (Name **slot = watched->slots; slot < watched->slots + watched->capacity; slot++) {
        if (!*slot) continue;
        uint32_t stamp = names_hash(names_mix(stamp_of(&scratch, *slot))) | 1;
        changed |= (*slot)->mark && (*slot)->mark != stamp;
        (*slot)->mark = stamp;
    }
    arena_free(&scratch);
    return changed;
}

void watch(Arena *arena, const Settings *settings) {
    NameTable watched = {.arena = arena};
    FOR_EACH (input, settings->inputs) {
        if (**input == '@') names_intern(&watched, *input + 1, strlen(*input + 1));
        if (file_status(*input, true).kind == FILE_FOLDER) watch_folder(&watched, *input);
    }
    for (;;) {
        Arena round = arena_like(arena);
        const Plan *plan = make_plan(&round, settings);
        FOR_EACH (job, plan->jobs) {
            watch_folder(&watched, path_folder(&round, job->paths.items[0]));
            FOR_EACH (path, job->paths) names_intern(&watched, *path, strlen(*path));
        }
        has_changed(&watched); // stamped before the run, so that a change during it is not missed
        ExitStatus status = run_plan(&round, plan, &watched);
        arena->escape = round.escape;
        arena_free(&round);
        bool changed = has_changed(&watched);
        if (!settings->quiet && settings->form != MESSAGES_JSON)
            fprintf(stderr, "shxlate: %s; watching for changes\n", status ? "failed" : "done");
        for (; !changed; changed = has_changed(&watched)) pause_for(POLL_MILLISECONDS);
    }
}
