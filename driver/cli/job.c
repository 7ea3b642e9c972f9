// Converts one input, or one linked program, for each target, and writes what it gives.
#include "driver/cli/cli.h"

#include <errno.h>

void outcome_start(Outcome *outcome, const Settings *settings, jmp_buf *escape) {
    *outcome = (Outcome){.arena = pooled_arena(escape),
                         .settings = settings,
                         .code.arena = &outcome->arena,
                         .messages.arena = &outcome->arena,
                         .rule.arena = &outcome->arena};
}

static void free_results(Outcome *outcome) {
    while (outcome->results.count) shx_free(outcome->results.items[--outcome->results.count]);
}

void outcome_free(Outcome *outcome) {
    free_results(outcome);
    arena_free(&outcome->arena);
}

static IncludeReader reader_for(const Job *job, Outcome *outcome) {
    const Settings *settings = outcome->settings;
    return (IncludeReader){.arena = &outcome->arena,
                           .inputs = job->paths,
                           .include_folders = settings->include_folders,
                           .allowed_folders = settings->allowed_folders,
                           .tree = job->tree,
                           .prelude = settings->prelude,
                           .missed = settings->watch ? &outcome->missed : NULL};
}

// Gives NULL, or why it cannot. A link that was found in a folder, and not named, reaches no further than an include.
static const char *read_input(const Job *job, Outcome *outcome, const char *path, shx_file *input) {
    if (job->tree && file_status(path, false).kind == FILE_LINK) {
        IncludeReader reader = reader_for(job, outcome);
        const char *refusal = NULL;
        return read_named_file(&reader, path, input, &refusal) ? refusal : strerror(ENOENT);
    }
    return read_whole_file(&outcome->arena, path, LIMIT_FILE_BYTES, input) ? NULL : strerror(errno);
}

static Files read_inputs(const Job *job, Outcome *outcome) {
    Files inputs = {0};
    FOR_EACH (path, job->paths) {
        shx_file input;
        const char *failure = read_input(job, outcome, *path, &input);
        if (failure)
            add_error(outcome, EXIT_BAD_USE, NULL, "cannot read '%s': %s", *path, failure);
        else
            PUSH(&outcome->arena, inputs, input);
        if (strcmp(*path, "-") != 0) PUSH(&outcome->arena, outcome->read, *path);
    }
    return inputs;
}

static bool read_include(void *user, const char *path, shx_file *file, const char **refusal) {
    return read_named_file(&((JobHost *)user)->includes, path, file, refusal);
}

static shx_options options_for(const Plan *plan, const Job *job, Outcome *outcome) {
    const Settings *settings = plan->settings;
    shx_options options = settings->options;
    options.name = job->name;
    options.prelude = settings->prelude ? &plan->prelude : NULL;
    options.read = read_include;
    options.run_tool = run_tool;
    const Allocator *pool = &outcome->arena.allocator;
    options.allocator = (shx_allocator){pool->allocate, pool->release, pool->user};
    JobHost *host = options.user = NEW(&outcome->arena, JobHost);
    *host = (JobHost){outcome, reader_for(job, outcome)};
    return options;
}

unsigned stages_of(const Plan *plan, const Job *job, jmp_buf *escape) {
    Outcome outcome;
    outcome_start(&outcome, plan->settings, escape);
    Files inputs = read_inputs(job, &outcome);
    shx_options options = options_for(plan, job, &outcome);
    const shx_result *result = shx_convert(inputs.items, inputs.count, &options);
    unsigned stages = result->stages;
    shx_free(result);
    outcome_free(&outcome);
    return stages;
}

static bool has_read(const Outcome *outcome, const char *path) {
    FOR_EACH (earlier, outcome->read)
        if (!strcmp(*earlier, path)) return true;
    return false;
}

static void keep_result(Outcome *outcome, const shx_result *result) {
    bool first = !outcome->results.count;
    PUSH(&outcome->arena, outcome->results, result);
    for (size_t i = 0; i < result->diagnostic_count && (first || result->status); i++)
        add_diagnostic(outcome, &result->diagnostics[i]);
    for (size_t i = 0; i < result->dependency_count; i++)
        if (first || !has_read(outcome, result->dependencies[i]))
            PUSH(&outcome->arena, outcome->read,
                 arena_string(&outcome->arena, result->dependencies[i], strlen(result->dependencies[i])));
    if (result->status) outcome->status = result->status == SHX_INVALID_INPUT ? EXIT_BAD_INPUT : EXIT_BAD_USE;
}

typedef struct Sources {
    const Plan *plan;
    const Outcome *outcome;
} Sources;

static bool was_read(const void *user, FileIdentity file) {
    const Sources *sources = user;
    if (is_input(sources->plan, file)) return true;
    FOR_EACH (path, sources->outcome->read) {
        FileIdentity included = file_status(*path, true).identity;
        if (!compare_files(&included, &file)) return true;
    }
    return false;
}

void write_files(const Plan *plan, Outcome *outcome, Files files) {
    const char *failure =
        write_whole_files(&outcome->arena, files, outcome->workshop, was_read, &(Sources){plan, outcome});
    if (failure) add_error(outcome, EXIT_BAD_USE, NULL, "%s", failure);
}

static void add_file(Outcome *outcome, Files *files, const char *folder, const char *name, shx_file contents) {
    Text path = {.arena = &outcome->arena};
    text_string(&path, folder);
    text_string(&path, name);
    PUSH(&outcome->arena, *files, (shx_file){text_finish(&path), contents.bytes, contents.size});
}

static shx_file manifest_of(const shx_result *result) {
    return (shx_file){.bytes = result->manifest, .size = strlen(result->manifest)};
}

static void add_to_folder(Outcome *outcome, Files *files, const Job *job, const char *target,
                          const shx_result *result) {
    const Settings *settings = outcome->settings;
    bool several = settings->targets.count > 1;
    const char *folder = arena_format(&outcome->arena, "%s%s%s%s", settings->output, several ? target : "",
                                      several ? "/" : "", job->subfolder);
    for (const shx_file *file = result->files; file < result->files + result->file_count; file++) {
        if (*file->path == '/' || strpbrk(file->path, "/\\"))
            add_error(outcome, EXIT_BAD_INPUT, job->paths.items[0], "'%s' cannot be the name of an output", file->path);
        add_file(outcome, files, folder, file->path, *file);
    }
    if (result->manifest)
        add_file(outcome, files, folder, arena_format(&outcome->arena, "%s.manifest.json", job->name),
                 manifest_of(result));
}

static void add_to_standard_output(Outcome *outcome, const shx_result *result, bool labelled) {
    for (const shx_file *file = result->files; file < result->files + result->file_count; file++) {
        if (labelled || result->file_count > 1) {
            text_string(&outcome->code, "// file: ");
            add_printable(&outcome->code, file->path);
            text_char(&outcome->code, '\n');
        }
        text_add(&outcome->code, file->bytes, file->size);
    }
}

static void place_result(const Plan *plan, const Job *job, Outcome *outcome, Files *files, uint32_t index) {
    const Settings *settings = plan->settings;
    const shx_result *result = outcome->results.items[index];
    if (names_folder(settings->output))
        add_to_folder(outcome, files, job, settings->targets.items[index], result);
    else if (settings->output && result->file_count != 1)
        add_error(
            outcome, EXIT_BAD_USE, job->paths.items[0],
            "the target needs %u files for this input; choose one entry point with -e, or write them all with -o DIR/",
            (unsigned)result->file_count);
    else if (settings->output)
        add_file(outcome, files, "", settings->output, *result->files);
    else if (!settings->header && !settings->module)
        add_to_standard_output(outcome, result, plan->jobs.count > 1 || settings->targets.count > 1);
    if (settings->manifest && !result->manifest)
        add_error(outcome, EXIT_BAD_USE, NULL, "the target '%s' has no manifest", settings->targets.items[index]);
    else if (settings->manifest)
        add_file(outcome, files, "", settings->manifest, manifest_of(result));
}

static void embed(Outcome *outcome, Files *files, const char *path, shx_embedding form) {
    if (!path || outcome->status) return;
    const shx_result *result = shx_embed(form, outcome->results.items, outcome->settings->targets.count);
    keep_result(outcome, result);
    if (!result->status) add_file(outcome, files, "", path, *result->files);
}

const shx_value *lint_job(const Plan *plan, const Job *job, Outcome *outcome) {
    Files inputs = read_inputs(job, outcome);
    if (outcome->status) return NULL;
    shx_options options = options_for(plan, job, outcome);
    options.lint = true;
    keep_result(outcome, shx_convert(inputs.items, inputs.count, &options));
    return outcome->results.items[0]->reflection;
}

void run_job(const Plan *plan, const Job *job, Outcome *outcome) {
    const Settings *settings = plan->settings;
    Files inputs = read_inputs(job, outcome), files = {0};
    if (settings->prelude) PUSH(&outcome->arena, outcome->read, settings->prelude);
    shx_options options = options_for(plan, job, outcome);
    for (uint32_t i = 0; i < settings->targets.count && !outcome->status; i++) {
        options.target = settings->targets.items[i];
        keep_result(outcome, shx_convert(inputs.items, inputs.count, &options));
    }
    for (uint32_t i = 0; i < settings->targets.count && !outcome->status && settings->validate; i++)
        validate(outcome, inputs.items->path, settings->targets.items[i], outcome->results.items[i]);
    embed(outcome, &files, settings->header, SHX_C_HEADER);
    embed(outcome, &files, settings->module, SHX_TYPESCRIPT_MODULE);
    for (uint32_t i = 0; i < settings->targets.count && !outcome->status; i++)
        place_result(plan, job, outcome, &files, i);
    if (settings->depfile && !outcome->status) set_dependency_rule(outcome, files);
    if (settings->depfile && plan->jobs.count == 1) PUSH(&outcome->arena, files, depfile_of(outcome));
    if (!outcome->status) write_files(plan, outcome, files);
    if (outcome->status) outcome->code.next = outcome->code.start;
    free_results(outcome); // the outcome may have to wait for earlier jobs
}
