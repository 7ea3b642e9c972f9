// shxlate-render: the `render` and `diff` commands. It is apart from shxlate so that converting needs no OpenGL.
#include "runtime/gl/runner.h"

#include <stdio.h>
#include <stdlib.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

static void *allocate(size_t size) { return arena_take(&memory, size); }
static void keep(void *allocation) { (void)allocation; }

static void choose_size(Settings *settings) {
    Picture first = {.width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT};
    FOR_EACH (file, settings->files)
        if (!first.pixels && is_picture_file(*file)) first = load_picture(*file);
    FOR_EACH (input, settings->inputs)
        if (!first.pixels && !input->name) first = input->picture;
    settings->width = first.width;
    settings->height = first.height;
}

static void check_names(const Settings *settings, const json_t *known) {
    const char *name;
    json_t *value;
    json_object_foreach(settings->values, name, value) {
        if (!field(known, name)) fail(EXIT_USAGE, "--set: no uniform named '%s' is in use", name);
    }
    FOR_EACH (input, settings->inputs)
        if (input->name && !field(known, input->name))
            fail(EXIT_USAGE, "--input: no texture named '%s' is in use", input->name);
}

typedef enum Wording { CONVERTED, OWN_TEXT_IF_ANY, OWN_TEXT } Wording;

static Picture picture_of(const Settings *settings, Strings files, Wording wording, json_t *known_names) {
    static bool has_context;
    if (settings->diff && is_picture_file(files.items[0])) return load_picture(files.items[0]);
    Shader shader = convert_shader(settings, files);
    if (wording != CONVERTED && !use_original_text(&shader, settings, files) && wording == OWN_TEXT)
        fail(EXIT_USAGE, "only GLSL and Shadertoy can be drawn from their own text, and %s is %s", shader.path,
             text_field(shader.manifest, "language", ""));
    if (!has_context) open_gl_context();
    has_context = true;
    return draw_shader(settings, &shader, known_names);
}

static int render(const Settings *settings) {
    json_t *known_names = json_object();
    Picture picture = picture_of(settings, settings->files, settings->original ? OWN_TEXT : CONVERTED, known_names);
    check_names(settings, known_names);
    save_picture(picture, settings->output, settings->paths_read);
    return EXIT_SUCCESS;
}

static int diff(const Settings *settings) {
    bool alone = settings->files.count == 1;
    if (alone && is_picture_file(settings->files.items[0]))
        fail(EXIT_USAGE, "a picture needs something to be compared with");
    json_t *known_names = json_object();
    Strings first = {settings->files.items, 1, 1}, second = {settings->files.items + !alone, 1, 1};
    Picture left = picture_of(settings, first, alone ? OWN_TEXT : OWN_TEXT_IF_ANY, known_names);
    Picture right = picture_of(settings, second, alone ? CONVERTED : OWN_TEXT_IF_ANY, known_names);
    check_names(settings, known_names);
    if (left.width != right.width || left.height != right.height)
        fail(EXIT_CHECK_FAILED, "the pictures differ in size: %dx%d and %dx%d", left.width, left.height, right.width,
             right.height);

    Difference difference = compare_pictures(left, right, settings->threshold);
    printf("%.2f%% of pixels differ by more than %d/255; the largest error is %d/255\n", 100 * difference.share,
           settings->threshold, difference.largest);
    if (settings->output) save_picture(difference.sides_and_heat, settings->output, settings->paths_read);
    return 100 * difference.share > settings->tolerance ? EXIT_CHECK_FAILED : EXIT_SUCCESS;
}

int main(int count, char **arguments) {
    static jmp_buf out_of_memory;
    memory.escape = &out_of_memory;
    if (setjmp(out_of_memory)) fail(EXIT_USAGE, "out of memory");
    prepare_process();
    json_set_alloc_funcs(allocate, keep);

    Settings settings = read_command_line(count, arguments);
    if (!settings.width) choose_size(&settings);
    return settings.diff ? diff(&settings) : render(&settings);
}
