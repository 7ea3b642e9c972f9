// One page that runs the effect: runtime/web/page, with the manifest, the WGSL and the images as JSON inside it.
#include "backends/backend.h"
#include "backends/manifest/images.h"
#include "backends/manifest/manifest.h"
#include "base/encoding.h"

extern const unsigned char page_template[];

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

static const char *in_base64(Arena *arena, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    Text text = {.arena = arena};
    for (size_t bit = 0; bit < 8 * size; bit += 6) {
        unsigned pair = (unsigned)bytes[bit / 8] << 8 | (bit / 8 + 1 < size ? bytes[bit / 8 + 1] : 0);
        text_char(&text, digits[pair >> (10 - bit % 8) & 63]);
    }
    return text_finish(&text);
}

// Nothing else is embedded, whichever file a shader names.
static bool is_web_image(const HostFile *file) {
    static const char *const signatures[] = {"\x89PNG", "\xff\xd8\xff", "BM"};
    for (size_t i = 0; i < COUNT_OF(signatures); i++)
        if (file->size > strlen(signatures[i]) && !memcmp(file->bytes, signatures[i], strlen(signatures[i])))
            return true;
    return false;
}

static const HostFile *find_image(Context *context, const char *name) {
    const SourceHost *host = context->sources.host;
    const HostFile *file = NULL;
    for (unsigned i = 0; i < IMAGE_PLACE_COUNT + host->include_folders.count && !file; i++)
        file = files_open(context, "", image_path(&context->arena, host->input, host->include_folders.items, name, i));
    return file;
}

static Data *embed_images(Context *context, const Data *textures) {
    Arena *arena = &context->arena;
    Data *images = data_object(arena);
    FOR_DATA (texture, textures) {
        const char *name = data_get_string(texture, "file", NULL);
        if (!name || !data_is(texture, "role", "image")) continue;
        const HostFile *file = find_image(context, name);
        const char *obstacle = !file ? "it was not found" : file->refusal;
        if (!obstacle && !is_web_image(file)) obstacle = "it is no PNG, JPEG or BMP file";
        if (obstacle) {
            report_warning(context, 0, "the page has a generated stand-in for '%s': %s", name, obstacle);
            continue;
        }
        const char *digits = in_base64(arena, (const uint8_t *)file->bytes, file->size);
        data_set(images, data_get_string(texture, "name", ""), data_string(arena, digits));
    }
    return images;
}

static Data *convert_modules(Program *program, const char *stem) {
    Arena *arena = &program->context->arena;
    OutputFiles files = {0};
    FOR_EACH (module, program->modules) {
        const char *name = (*module)->name ? arena_format(arena, "%s.%s", stem, (*module)->name) : stem;
        target_wgsl.write(&target_wgsl, *module, name, &files);
    }
    Data *code = data_object(arena);
    FOR_EACH (file, files)
        data_set(code, decode_text(arena, file->name, strlen(file->name)).start,
                 data_string(arena, arena_string(arena, file->bytes, file->size)));
    return code;
}

static Data *screen_size(Context *context, const Data *manifest) {
    Arena *arena = &context->arena;
    if (data_get(manifest, "size")) return data_copy(arena, data_get(manifest, "size"));
    Data *size = data_list(arena);
    data_append(size, data_number(arena, context->options.width ? context->options.width : DEFAULT_WIDTH));
    data_append(size, data_number(arena, context->options.height ? context->options.height : DEFAULT_HEIGHT));
    return size;
}

// With no `<` in it, no text can end the script element or open a comment.
static void add_script_json(Text *page, const Data *data) {
    Text json = {.arena = page->arena};
    write_json(&json, data, false);
    for (const char *at = json.start; at < json.next; at++) {
        if (*at == '<')
            text_string(page, "\\u003c");
        else
            text_char(page, *at);
    }
}

static void write_page(const Target *target, Program *program, const char *stem, OutputFiles *files) {
    Context *context = program->context;
    Arena *arena = &context->arena;
    Data *shader = data_object(arena);
    data_set(shader, "code", convert_modules(program, stem));
    if (context->error_count) return;
    const Data *manifest = data_set(shader, "manifest", describe_program(program, target_wgsl.name));
    data_set(shader, "size", screen_size(context, manifest));
    data_set(shader, "images", embed_images(context, data_get(manifest, "textures")));

    const char *template = (const char *)page_template, *mark = "@SHADER@", *gap = strstr(template, mark);
    Text page = text_new(context);
    text_add(&page, template, (size_t)(gap - template));
    add_script_json(&page, shader);
    text_string(&page, gap + strlen(mark));
    PUSH(arena, *files,
         (OutputFile){arena_format(arena, "%s.%s", stem, target->extension), page.start, text_length(&page)});
}

const Target target_html = {.name = "html", .extension = "html", .write_program = write_page};
