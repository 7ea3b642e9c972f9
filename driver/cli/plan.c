// Turns the inputs that were named into jobs.
#include "base/encoding.h"
#include "driver/cli/cli.h"
#include "driver/naming.h"

#include <errno.h>
#include <stdlib.h>

enum { LARGEST_LIST_BYTES = 1 << 30 };

typedef struct Planner {
    Arena *arena;
    Arena scratch; // for one file, so that a large batch keeps little for each
    Plan *plan;
    NameTable programs; // a name's mark is the number of its job, from 1
    FileIdentity output_folder;
} Planner;

static void protect(Planner *planner, FileStatus status) {
    if (status.kind == FILE_REGULAR) PUSH(planner->arena, planner->plan->inputs, status.identity);
}

// Empties the scratch arena, in which the arguments may be.
static Name *key_of(Arena *scratch, NameTable *table, const char *folder, const char *name) {
    const char *text = path_join(scratch, folder, name);
    Name *key = names_intern(table, text, strlen(text));
    arena_free(scratch);
    return key;
}

static void add_file(Planner *planner, const char *path, const char *tree, const char *subfolder) {
    Arena *arena = planner->arena;
    Plan *plan = planner->plan;
    const char *program = plan->settings->no_link ? path_name(path) : output_name(&planner->scratch, path, true);
    Name *key = key_of(&planner->scratch, &planner->programs, path_folder(&planner->scratch, path), program);
    if (!key->mark) {
        PUSH(arena, plan->jobs, (Job){.subfolder = subfolder, .tree = tree});
        key->mark = plan->jobs.count;
    }
    Job *job = &plan->jobs.items[key->mark - 1];
    FOR_EACH (earlier, job->paths)
        if (!strcmp(path_name(*earlier), path_name(path))) return;
    PUSH(arena, job->paths, path);
    job->name = !strcmp(path, "-") ? "stdin" : output_name(arena, path, job->paths.count > 1);
}

// The listing is kept with the table of programs, only while the plan is made.
static void add_folder(Planner *planner, const char *tree, const char *subfolder) {
    const char *folder = path_join(planner->arena, tree, subfolder);
    Strings names = list_folder(planner->programs.arena, folder);
    FOR_EACH (name, names) {
        if (**name == '.') continue;
        const char *path = path_join(&planner->scratch, folder, *name);
        FileStatus status = file_status(path, false);
        if (status.kind == FILE_FOLDER && compare_files(&status.identity, &planner->output_folder)) {
            add_folder(planner, tree, arena_format(planner->arena, "%s%s/", subfolder, *name));
        } else if (is_shader_name(path)) {
            if (status.kind == FILE_LINK) status = file_status(path, true);
            if (status.kind != FILE_REGULAR) continue;
            protect(planner, status);
            add_file(planner, arena_string(planner->arena, path, strlen(path)), tree, subfolder);
        }
    }
}

static void add_path(Planner *planner, const char *path) {
    FileStatus status = file_status(path, true);
    protect(planner, status);
    if (status.kind == FILE_FOLDER)
        add_folder(planner, path, "");
    else
        add_file(planner, path, NULL, "");
}

static shx_file read_or_refuse(Planner *planner, const char *path, size_t most) {
    shx_file file;
    if (read_whole_file(planner->arena, path, most, &file)) {
        protect(planner, file_status(path, true));
        return file;
    }
    if (!planner->plan->refusal)
        planner->plan->refusal = arena_format(planner->arena, "cannot read '%s': %s", path, strerror(errno));
    return (shx_file){.bytes = ""};
}

// Without the spaces around it, and the quotes that Windows puts around a path that it copies.
static const char *bare_path(char *line, char *end) {
    line += strspn(line, " \t");
    while (end > line && (end[-1] == ' ' || end[-1] == '\t')) end--;
    if (end - line >= 2 && *line == '"' && end[-1] == '"') line++, end--;
    *end = 0;
    return line;
}

static void add_list(Planner *planner, const char *path) {
    shx_file list = read_or_refuse(planner, path, LARGEST_LIST_BYTES);
    for (char *line = decode_text(planner->arena, list.bytes, list.size).start, *next; *line; line = next) {
        char *end = line + strcspn(line, "\n");
        next = end + (*end != 0);
        const char *named = bare_path(line, end);
        if (*named) add_path(planner, named);
    }
}

Plan *find_inputs(Arena *arena, const Settings *settings) {
    Plan *plan = NEW(arena, Plan);
    plan->settings = settings;
    Arena tables = arena_like(arena);
    Planner planner = {.arena = arena, .scratch = arena_like(arena), .plan = plan, .programs.arena = &tables};
    if (names_folder(settings->output)) planner.output_folder = file_status(settings->output, true).identity;
    if (settings->prelude) plan->prelude = read_or_refuse(&planner, settings->prelude, LIMIT_FILE_BYTES);
    FOR_EACH (input, settings->inputs) {
        if (**input == '@')
            add_list(&planner, *input + 1);
        else
            add_path(&planner, *input);
    }
    arena_free(&tables);
    arena_free(&planner.scratch);
    return plan;
}

static void link_lone_pair(Arena *arena, Plan *plan) {
    Job *jobs = plan->jobs.items;
    if (plan->jobs.count != 2 || plan->settings->no_link) return;
    for (int i = 0; i < 2; i++) // a pipe cannot be read twice
        if (jobs[i].paths.count != 1 || file_status(jobs[i].paths.items[0], true).kind != FILE_REGULAR) return;
    unsigned first = stages_of(plan, &jobs[0], arena->escape);
    if (first != SHX_VERTEX && first != SHX_FRAGMENT) return;
    if (stages_of(plan, &jobs[1], arena->escape) != (first ^ (SHX_VERTEX | SHX_FRAGMENT))) return;
    jobs[0].name = output_name(arena, jobs[first == SHX_VERTEX].paths.items[0], true);
    PUSH(arena, jobs[0].paths, jobs[1].paths.items[0]);
    plan->jobs.count = 1;
}

static const char *find_collision(Arena *arena, const Plan *plan) {
    Arena table = arena_like(arena), scratch = arena_like(arena);
    NameTable outputs = {.arena = &table};
    const char *refusal = NULL;
    for (uint32_t i = 0; i < plan->jobs.count && !refusal; i++) {
        const Job *job = &plan->jobs.items[i];
        Name *key = key_of(&scratch, &outputs, job->subfolder, job->name);
        if (key->mark)
            refusal =
                arena_format(arena,
                             "'%s' and '%s' would have outputs of the same name; name the folder that holds both, or "
                             "convert them apart",
                             plan->jobs.items[key->mark - 1].paths.items[0], job->paths.items[0]);
        key->mark = i + 1;
    }
    arena_free(&table);
    return refusal;
}

static const char *check_outputs(Arena *arena, const Plan *plan) {
    const Settings *settings = plan->settings;
    if (!plan->jobs.count) return arena_format(arena, "no shader was found in '%s'", settings->inputs.items[0]);
    if (plan->jobs.count == 1) return NULL;
    if (settings->output && !names_folder(settings->output))
        return "these inputs convert apart, so they need a folder: -o DIR/";
    if (settings->manifest || settings->header || settings->module)
        return "--manifest, --header and --module take one input, or one linked program";
    return settings->output ? find_collision(arena, plan) : NULL;
}

int compare_files(const void *a, const void *b) {
    const FileIdentity *left = a, *right = b;
    if (left->device != right->device) return left->device < right->device ? -1 : 1;
    return (left->number > right->number) - (left->number < right->number);
}

bool is_input(const Plan *plan, FileIdentity file) {
    return plan->inputs.count && bsearch(&file, plan->inputs.items, plan->inputs.count, sizeof file, compare_files);
}

void finish_plan(Arena *arena, Plan *plan) {
    if (plan->refusal) return;
    link_lone_pair(arena, plan);
    plan->refusal = check_outputs(arena, plan);
    const char *output = plan->settings->output;
    if (!plan->refusal && plan->jobs.count > 1 && names_folder(output)) {
        make_folders_of(arena, output); // first, since `missing/../` need not be empty
        plan->fills_empty_folder = is_empty_folder(output);
    }
    if (plan->inputs.count > 1)
        qsort(plan->inputs.items, plan->inputs.count, sizeof *plan->inputs.items, compare_files);
}

Plan *make_plan(Arena *arena, const Settings *settings) {
    Plan *plan = find_inputs(arena, settings);
    finish_plan(arena, plan);
    if (plan->refusal) refuse_usage("%s", plan->refusal);
    return plan;
}
