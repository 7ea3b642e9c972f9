#define _POSIX_C_SOURCE 200809L
#include "runtime/gl/settings.h"

#include <getopt.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { LARGEST_SIDE = 16384, MOST_FRAMES = 1000000 };

static const char help[] =
    "usage: shxlate render IN... -o OUT.png [options]   draw a shader, or a linked vertex and fragment pair\n"
    "       shxlate diff A B [-o DIFF.png] [options]    compare two shaders or pictures\n"
    "       shxlate diff A [-o DIFF.png] [options]      compare GLSL or a Shadertoy with its own conversion\n"
    "\n"
    "  --size WxH             by default that of the first picture given, or 1280x720\n"
    "  --time SECONDS         the first frame's time; 0 by default\n"
    "  --frames N             draw N frames, 1/60 s apart, and keep the last\n"
    "  --input [NAME=]IMAGE   the screen and the media that are missing, or the texture NAME; may be repeated\n"
    "  --depth IMAGE          the scene's depth\n"
    "  --set NAME=VALUE       a uniform: numbers with commas between them, true or false\n"
    "  --technique NAME       run this one; may be repeated\n"
    "  --original             render: draw GLSL or a Shadertoy from its own text, as diff does\n"
    "  --gpu-time             print the median time that the graphics device took for a frame\n"
    "  --threshold N          diff: a pixel differs if a channel is more than N/255 apart; 2 by default\n"
    "  --tolerance PERCENT    diff: exit with 1 if more pixels than this differ; 2 by default\n"
    "  -D -U -I -f -S -e -O --prelude --allow-read   as for converting\n";

enum {
    OPTION_SIZE = 256,
    OPTION_TIME,
    OPTION_FRAMES,
    OPTION_INPUT,
    OPTION_DEPTH,
    OPTION_SET,
    OPTION_TECHNIQUE,
    OPTION_ORIGINAL,
    OPTION_GPU_TIME,
    OPTION_THRESHOLD,
    OPTION_TOLERANCE,
    OPTION_PRELUDE,
    OPTION_ALLOW_READ,
};

static const struct option options[] = {
    {"size", required_argument, NULL, OPTION_SIZE},
    {"time", required_argument, NULL, OPTION_TIME},
    {"frames", required_argument, NULL, OPTION_FRAMES},
    {"input", required_argument, NULL, OPTION_INPUT},
    {"depth", required_argument, NULL, OPTION_DEPTH},
    {"set", required_argument, NULL, OPTION_SET},
    {"technique", required_argument, NULL, OPTION_TECHNIQUE},
    {"original", no_argument, NULL, OPTION_ORIGINAL},
    {"gpu-time", no_argument, NULL, OPTION_GPU_TIME},
    {"threshold", required_argument, NULL, OPTION_THRESHOLD},
    {"tolerance", required_argument, NULL, OPTION_TOLERANCE},
    {"prelude", required_argument, NULL, OPTION_PRELUDE},
    {"allow-read", required_argument, NULL, OPTION_ALLOW_READ},
    {"help", no_argument, NULL, 'h'},
    {0},
};

static double read_number(const char *option, const char *text, double lowest, double highest) {
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end || !(value >= lowest && value <= highest))
        fail(EXIT_USAGE, "%s takes a number from %g to %g, not '%s'", option, lowest, highest, text);
    return value;
}

static void read_size(Settings *settings, const char *text) {
    const char *cross = strchr(text, 'x');
    if (!cross) fail(EXIT_USAGE, "--size takes WIDTHxHEIGHT, not '%s'", text);
    settings->width = (int)read_number("--size", arena_string(&memory, text, (size_t)(cross - text)), 1, LARGEST_SIDE);
    settings->height = (int)read_number("--size", cross + 1, 1, LARGEST_SIDE);
}

static Picture read_picture(Settings *settings, const char *path) {
    PUSH(&memory, *settings->paths_read, path);
    return load_picture(path);
}

static void read_input(Settings *settings, const char *text) {
    const char *equals = !file_status(text, true).kind ? strchr(text, '=') : NULL;
    NamedPicture input = {.picture = read_picture(settings, equals ? equals + 1 : text)};
    if (equals) input.name = arena_string(&memory, text, (size_t)(equals - text));
    PUSH(&memory, settings->inputs, input);
}

static void read_value(Settings *settings, char *text) {
    char *value = strchr(text, '='), *rest;
    if (!value || !value[1]) fail(EXIT_USAGE, "--set takes NAME=VALUE, not '%s'", text);
    *value++ = 0;
    json_t *numbers = json_array();
    for (char *word = strtok_r(value, ", ", &rest); word; word = strtok_r(NULL, ", ", &rest)) {
        bool on = !strcmp(word, "true"), off = !strcmp(word, "false");
        json_array_append(numbers, json_real(on || off ? on : read_number("--set", word, -3.4e38, 3.4e38)));
    }
    json_object_set(settings->values, text, numbers);
}

static void pass_on(Settings *settings, int letter, const char *value) {
    PUSH(&memory, settings->converter_options,
         letter == OPTION_PRELUDE      ? "--prelude"
         : letter == OPTION_ALLOW_READ ? "--allow-read"
                                       : arena_format(&memory, "-%c", letter));
    if (value) PUSH(&memory, settings->converter_options, value);
    if (letter == 'I') PUSH(&memory, settings->include_folders, value);
    if (letter == OPTION_ALLOW_READ) PUSH(&memory, settings->allowed_folders, value);
    if (letter == 'D') PUSH(&memory, settings->macros, value);
    if (letter == OPTION_PRELUDE) settings->prelude = value;
}

static void read_option(Settings *settings, int option, char *value) {
    switch (option) {
    case 'o': settings->output = value; break;
    case OPTION_SIZE: read_size(settings, value); break;
    case OPTION_TIME: settings->time = read_number("--time", value, 0, 1e9); break;
    case OPTION_FRAMES: settings->frames = (int)read_number("--frames", value, 1, MOST_FRAMES); break;
    case OPTION_INPUT: read_input(settings, value); break;
    case OPTION_DEPTH: settings->depth = read_picture(settings, value); break;
    case OPTION_SET: read_value(settings, value); break;
    case OPTION_TECHNIQUE: PUSH(&memory, settings->techniques, value); break;
    case OPTION_ORIGINAL: settings->original = true; break;
    case OPTION_GPU_TIME: settings->gpu_time = true; break;
    case OPTION_THRESHOLD: settings->threshold = (int)read_number("--threshold", value, 0, UINT8_MAX); break;
    case OPTION_TOLERANCE: settings->tolerance = read_number("--tolerance", value, 0, 100); break;
    case 'h': fputs(help, stdout); exit(EXIT_SUCCESS);
    case '?': fail(EXIT_USAGE, "try 'shxlate render --help'");
    default: pass_on(settings, option, value);
    }
}

Settings read_command_line(int count, char **arguments) {
    if (count < 2 || (strcmp(arguments[1], "render") != 0 && strcmp(arguments[1], "diff") != 0)) {
        fputs(help, stderr);
        exit(EXIT_USAGE);
    }
    Settings settings = {.diff = !strcmp(arguments[1], "diff"),
                         .frames = 1,
                         .paths_read = NEW(&memory, Strings),
                         .values = json_object(),
                         .threshold = 2,
                         .tolerance = 2};
    optind = 2;
    for (int option; (option = getopt_long(count, arguments, "o:D:U:I:f:S:e:Oh", options, NULL)) != -1;)
        read_option(&settings, option, optarg);
    while (optind < count) PUSH(&memory, settings.files, arguments[optind++]);
    FOR_EACH (file, settings.files) PUSH(&memory, *settings.paths_read, *file);

    if (!settings.files.count || settings.files.count > 2)
        fail(EXIT_USAGE, "%s takes one or two files; try 'shxlate render --help'", arguments[1]);
    if (!settings.diff && !settings.output) fail(EXIT_USAGE, "render needs -o OUT.png");
    if (settings.output && !ends_with(settings.output, ".png"))
        fail(EXIT_USAGE, "the picture is a PNG, so its name must end in .png, unlike '%s'", settings.output);
    return settings;
}
