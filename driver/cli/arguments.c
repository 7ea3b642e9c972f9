// Reads the arguments of a conversion, and explains them.
#include "base/spelling.h"
#include "driver/cli/cli.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>

typedef enum Keeping {
    KEEP_FLAG,
    KEEP_STRING,
    KEEP_LIST,
    KEEP_NUMBER,
    KEEP_CHOICE,
    KEEP_TARGETS,
    KEEP_DEFINE,
    KEEP_UNDEFINE,
    KEEP_SIZE,
    KEEP_SHIFT,
    KEEP_BINDING,
    KEEP_HELP,
    KEEP_VERSION
} Keeping;

typedef struct Row {
    char name[20], value[24], letter;
    uint8_t keeping;
    uint16_t offset;
} Row;

static const Row rows[] = {
#define HEADING(title)
#define OPTION(name, letter, value, keeping, field, help)                                                              \
    {name, value, letter, KEEP_##keeping, offsetof(Settings, field)},
#include "driver/cli/options.def"
#undef HEADING
#undef OPTION
};

enum { FIRST_LONG_OPTION = 256, HELP_COLUMN = 34, LARGEST_NUMBER = 1000000 };

void refuse_usage(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("shxlate: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_BAD_USE);
}

static void show_option(const char *name, char letter, const char *value, const char *help) {
    int width = letter ? printf("  -%c, --%s %s", letter, name, value) : printf("      --%s %s", name, value);
    printf("%s%*s%s\n", width < HELP_COLUMN ? "" : "\n", width < HELP_COLUMN ? HELP_COLUMN - width : HELP_COLUMN, "",
           help);
}

static void show_names(const char *title, const char *(*name_at)(size_t)) {
    printf("\n%s:\n ", title);
    for (size_t i = 0; name_at(i); i++) printf(" %s", name_at(i));
    putchar('\n');
}

static void show_help(void) {
    puts("Usage: shxlate IN... -t TARGET [-o FILE | -o DIR/] [options]\n\n"
         "Converts shaders between languages. An input is a file, a folder, @LIST (a file with one path\n"
         "on each line) or - for standard input. Inputs with the same folder and stem are linked.\n\n"
         "Examples:\n"
         "  shxlate bloom.fx -t wgsl                         print a ReShade effect as WGSL\n"
         "  shxlate sky.vert sky.frag -t msl -o out/         link two stages; write code and a manifest\n"
         "  shxlate sea.glsl -t html -o sea.html             make a page that runs a Shadertoy\n"
         "  shxlate shaders/ -t essl300 -o out/ --watch      convert a folder, and again on each change\n"
         "  shxlate lit.hlsl -t wgsl,msl,hlsl --header lit.h --depfile lit.d");
#define HEADING(title) printf("\n%s:\n", title);
#define OPTION(name, letter, value, keeping, field, help) show_option(name, letter, value, help);
#include "driver/cli/options.def"
    show_names("Targets", shx_target_name);
    show_names("Languages", shx_language_name);
    puts("\nOther commands, each with its own --help:");
    for (const Command *command = commands; command->name; command++)
        printf("  shxlate %-*s%s\n", HELP_COLUMN - 10, command->name, command->summary);
    puts("\nExit status:\n  0 done; 1 the input has errors, or a check failed; 2 a wrong command line, or a file "
         "error.");
}

// Reads a number that ends at `terminator`, and moves past both.
static uint32_t read_number(const Row *row, const char **at, char terminator) {
    char *end;
    unsigned long number = strtoul(*at, &end, 10);
    if (**at < '0' || **at > '9' || *end != terminator || number > LARGEST_NUMBER)
        refuse_usage("--%s takes %s, not '%s'", row->name, row->value, optarg);
    *at = end + 1;
    return (uint32_t)number;
}

static unsigned read_choice(const Row *row, const char *value) {
    unsigned index = 0;
    for (const char *word = row->value;; index++) {
        size_t length = strcspn(word, "|");
        if (length == strlen(value) && !strncmp(word, value, length)) return index;
        if (!word[length]) refuse_usage("--%s takes %s, not '%s'", row->name, row->value, value);
        word += length + 1;
    }
}

static void keep_pair(Arena *arena, Settings *settings, const Row *row, const char *value) {
    const char *equals = strchr(value, '='), *at = equals ? equals + 1 : "";
    const char *name = equals ? arena_string(arena, value, (size_t)(equals - value)) : value;
    if (row->keeping == KEEP_DEFINE) {
        if (!*name || is_digit(*name)) refuse_usage("-D takes %s, not '%s'", row->value, value);
        PUSH(arena, settings->macros, (shx_macro){name, equals ? at : "1"});
    } else if (row->keeping == KEEP_BINDING) {
        uint32_t group = strchr(at, ':') ? read_number(row, &at, ':') : 0;
        PUSH(arena, settings->bindings, (shx_binding){name, group, read_number(row, &at, 0)});
    } else {
        settings->options.binding_shifts[read_choice(&(Row){.name = "shift", .value = "b|t|s|u"}, name)] =
            read_number(row, &at, 0);
    }
}

static void keep(Arena *arena, Settings *settings, const Row *row, const char *value) {
    void *field = (char *)settings + row->offset;
    switch ((Keeping)row->keeping) {
    case KEEP_FLAG: *(bool *)field = true; break;
    case KEEP_STRING: *(const char **)field = value; break;
    case KEEP_LIST: PUSH(arena, *(Strings *)field, value); break;
    case KEEP_NUMBER: *(uint32_t *)field = read_number(row, &value, 0); break;
    case KEEP_CHOICE: *(unsigned *)field = read_choice(row, value); break;
    case KEEP_UNDEFINE: PUSH(arena, settings->macros, (shx_macro){value, NULL}); break;
    case KEEP_DEFINE:
    case KEEP_SHIFT:
    case KEEP_BINDING: keep_pair(arena, settings, row, value); break;
    case KEEP_TARGETS:
        for (size_t length; *value; value += length + (value[length] != 0)) {
            length = strcspn(value, ",");
            PUSH(arena, settings->targets, arena_string(arena, value, length));
        }
        break;
    case KEEP_SIZE:
        settings->options.width = read_number(row, &value, 'x');
        settings->options.height = read_number(row, &value, 0);
        if (!settings->options.width) refuse_usage("--size needs a width of at least 1");
        break;
    case KEEP_HELP: show_help(); exit(EXIT_DONE);
    case KEEP_VERSION: printf("shxlate %s\n", shx_version()); exit(EXIT_DONE);
    }
}

static _Noreturn void refuse_option(Arena *arena, int found, const char *argument) {
    if (found == ':') refuse_usage("%s needs a value", argument);
    if (optopt >= FIRST_LONG_OPTION) refuse_usage("--%s takes no value", rows[optopt - FIRST_LONG_OPTION].name);
    if (optopt) refuse_usage("there is no option -%c; see shxlate --help", optopt);
    Suggestion suggestion = {.written = arena_string(arena, argument + 2, strcspn(argument + 2, "="))};
    for (size_t i = 0; i < COUNT_OF(rows); i++) suggestion_offer(&suggestion, rows[i].name);
    if (suggestion.best)
        refuse_usage("there is no option --%s; did you mean --%s?", suggestion.written, suggestion.best);
    refuse_usage("there is no option --%s; see shxlate --help", suggestion.written);
}

static void read_options(Arena *arena, Settings *settings, int count, char **arguments) {
    struct option long_options[COUNT_OF(rows) + 1] = {{0}};
    char letters[2 * COUNT_OF(rows) + 3] = "-:", *next = letters + 2;
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        long_options[i] = (struct option){rows[i].name, *rows[i].value != 0, NULL, FIRST_LONG_OPTION + (int)i};
        if (rows[i].letter) *next++ = rows[i].letter;
        if (rows[i].letter && *rows[i].value) *next++ = ':';
    }
    while (optind < count) {
        // musl's getopt_long would stop at it.
        if (!strcmp(arguments[optind], "-")) {
            PUSH(arena, settings->inputs, arguments[optind++]);
            continue;
        }
        const char *argument = arguments[optind];
        int found = getopt_long(count, arguments, letters, long_options, NULL);
        if (found == -1) break;
        if (found == '?' || found == ':') refuse_option(arena, found, argument);
        if (found == 1) PUSH(arena, settings->inputs, optarg);
        for (size_t i = 0; i < COUNT_OF(rows); i++)
            if (found == rows[i].letter || found == FIRST_LONG_OPTION + (int)i) keep(arena, settings, &rows[i], optarg);
    }
    while (optind < count) PUSH(arena, settings->inputs, arguments[optind++]);
}

static void check(const Settings *settings, bool lint) {
    if (!settings->inputs.count) refuse_usage("there is no input; see shxlate --help");
    bool writes = settings->targets.count || settings->output || settings->manifest || settings->depfile ||
                  settings->header || settings->module;
    if (lint && (writes || settings->watch))
        refuse_usage("lint runs once and writes only its report, to standard output");
    if (!lint && (settings->report_form || settings->stats || settings->all_findings))
        refuse_usage("--format, --stats and --all belong to shxlate lint");
    if (!lint && !settings->targets.count)
        refuse_usage("say what to write with -t TARGET, such as -t wgsl; see shxlate --help");
    if (settings->output && !*settings->output) refuse_usage("-o needs a name");
    if (settings->targets.count > 1 && (settings->manifest || (settings->output && !names_folder(settings->output))))
        refuse_usage("several targets need -o DIR/, --header or --module");
    if (settings->depfile && !settings->output && !settings->header && !settings->module && !settings->manifest)
        refuse_usage("--depfile needs an output to name: -o, --header or --module");
    FOR_EACH (input, settings->inputs)
        if (settings->watch && !strcmp(*input, "-")) refuse_usage("standard input cannot be watched");
}

Settings *parse_arguments(Arena *arena, int count, char **arguments, bool lint) {
    Settings *settings = NEW(arena, Settings);
    read_options(arena, settings, count, arguments);
    check(settings, lint);
    if (settings->output && !strcmp(settings->output, "-")) settings->output = NULL;
    shx_options *options = &settings->options;
    options->macros = settings->macros.items;
    options->macro_count = settings->macros.count;
    options->include_folders = settings->include_folders.items;
    options->include_folder_count = settings->include_folders.count;
    options->bindings = settings->bindings.items;
    options->binding_count = settings->bindings.count;
    options->no_manifest = !names_folder(settings->output) && !settings->manifest && !settings->header &&
                           !settings->module && !settings->validate;
    return settings;
}
