// The parts of the command line.
#ifndef SHX_DRIVER_CLI_CLI_H
#define SHX_DRIVER_CLI_CLI_H

#include "driver/cli/disk.h"

typedef enum ExitStatus { EXIT_DONE, EXIT_BAD_INPUT, EXIT_BAD_USE } ExitStatus;
typedef enum MessageForm { MESSAGES_TEXT, MESSAGES_MSVC, MESSAGES_JSON } MessageForm;
typedef enum Colour { COLOUR_AUTO, COLOUR_ALWAYS, COLOUR_NEVER } Colour;

typedef enum ReportForm { REPORT_TABLE, REPORT_JSON, REPORT_SARIF } ReportForm;

// All that the arguments say. Its memory lasts as long as the process.
typedef struct Settings {
    shx_options options;
    Strings inputs, targets, include_folders, allowed_folders;
    VECTOR(shx_macro) macros;
    VECTOR(shx_binding) bindings;
    const char *output, *prelude, *manifest, *depfile, *header, *module;
    uint32_t threads;
    MessageForm form;
    Colour colour;
    ReportForm report_form;
    bool stats, all_findings;
    bool validate, watch, quiet, no_link;
} Settings;

// One input, or the inputs that are linked.
typedef struct Job {
    Strings paths;
    const char *subfolder; // under the output folder, where the input was found in a folder; "" or with a final slash
    const char *tree;      // the folder that was named, where the input was found in one; otherwise NULL
    const char *name;
} Job;

typedef struct Plan {
    const Settings *settings;
    VECTOR(Job) jobs;
    VECTOR(FileIdentity) inputs; // sorted; no output may be one of them
    shx_file prelude;
    bool fills_empty_folder;
    const char *refusal; // why it cannot be run, or NULL
} Plan;

// What a job leaves for the terminal and the depfile, which get it in the order of the jobs.
typedef struct Outcome {
    Arena arena;
    const Settings *settings;
    const char *workshop; // see write_whole_files
    ExitStatus status;
    Text code, messages, rule;
    Strings read;
    Strings missed;                     // includes that were looked for in vain, which --watch waits for
    VECTOR(const shx_result *) results; // one for each target
} Outcome;

typedef struct Command {
    const char *name, *summary;
    // The first argument is the command's name.
    int (*run)(Arena *arena, int count, char **arguments);
} Command;

// main.c
// Ended by a row with no name.
extern const Command commands[];

// arguments.c
// Exits after --help, --version or a mistake.
Settings *parse_arguments(Arena *arena, int count, char **arguments, bool lint);
__attribute__((format(printf, 1, 2))) _Noreturn void refuse_usage(const char *format, ...);
static inline bool names_folder(const char *path) { return path && *path && !*path_name(path); }

// plan.c
Plan *find_inputs(Arena *arena, const Settings *settings);
// Links a lone pair of stages, and checks that the outputs have a place each.
void finish_plan(Arena *arena, Plan *plan);
// Does both, and exits after a refusal.
Plan *make_plan(Arena *arena, const Settings *settings);
bool is_input(const Plan *plan, FileIdentity file);
// Orders two FileIdentity.
int compare_files(const void *a, const void *b);

// job.c
void outcome_start(Outcome *outcome, const Settings *settings, jmp_buf *escape);
void outcome_free(Outcome *outcome);
void run_job(const Plan *plan, const Job *job, Outcome *outcome);
// Writes all the files or, after an error, none.
void write_files(const Plan *plan, Outcome *outcome, Files files);
// The report of shx_options.lint, which lasts as long as the outcome; NULL after an error.
const shx_value *lint_job(const Plan *plan, const Job *job, Outcome *outcome);
// The SHX_VERTEX and other stages of an input; 0 if it has errors.
unsigned stages_of(const Plan *plan, const Job *job, jmp_buf *escape);

// batch.c
// `read`, if given, receives the path of every file that was read or missed. Its arena is left with no escape.
ExitStatus run_plan(Arena *arena, const Plan *plan, NameTable *read);
_Noreturn void exit_without_memory(void);
#define CLEAR_LINE "\r\x1B[K"
void add_bar(Text *line, uint32_t percent);

// pool.c
// Has Jansson take its memory from the pool too.
void pool_json(void);
// The threads of a batch are numbered from 1, and the main one is 0.
void use_shelf(unsigned thread);
Arena pooled_arena(jmp_buf *escape);

// scan.c
int run_scan(Arena *arena, int count, char **arguments);

// watch.c
_Noreturn void watch(Arena *arena, const Settings *settings);

// lint.c
int run_lint(Arena *arena, int count, char **arguments);

// messages.c
// A shader's text must not reach the terminal as control codes.
void add_printable(Text *text, const char *string);
// Writes to standard output, or ends the program.
void write_output(const char *bytes, size_t size);
void add_diagnostic(Outcome *outcome, const shx_diagnostic *diagnostic);
__attribute__((format(printf, 4, 5))) void add_error(Outcome *outcome, ExitStatus status, const char *path,
                                                     const char *format, ...);

// tools.c
// The `user` of a conversion's callbacks.
typedef struct JobHost {
    Outcome *outcome;
    IncludeReader includes;
} JobHost;
shx_run_tool run_tool;
// Has a reference compiler check the result, and says which one did.
void validate(Outcome *outcome, const char *input, const char *target, const shx_result *result);

// depfile.c
void set_dependency_rule(Outcome *outcome, Files outputs);
shx_file depfile_of(const Outcome *outcome);

#endif
