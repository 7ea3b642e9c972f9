// Makes, reads and frees results.
#include "driver/conversion.h"

static const shx_diagnostic no_memory_error = {.severity = SHX_ERROR, .message = "out of memory", .offset = -1};
static const shx_result no_memory = {
    .status = SHX_OUT_OF_MEMORY, .diagnostics = &no_memory_error, .diagnostic_count = 1};

void refuse_options(Conversion *conversion, SourcePos pos, const char *format, ...) {
    Text message = text_new(&conversion->context);
    va_list arguments;
    va_start(arguments, format);
    text_vformat(&message, format, arguments);
    va_end(arguments);
    conversion->result.status = SHX_INVALID_OPTIONS;
    report_fatal(&conversion->context, pos, "%s", text_finish(&message));
}

static void finish(Conversion *conversion) {
    Arena *arena = &conversion->context.arena;
    shx_result *result = &conversion->result;
    describe_diagnostics(conversion);
    const char **dependencies = NEW_ARRAY(arena, const char *, conversion->host.files.count);
    FOR_EACH (file, conversion->host.files)
        if (!(*file)->refusal) dependencies[result->dependency_count++] = (*file)->path;
    result->dependencies = dependencies;
    if (conversion->context.error_count) {
        if (!result->status) result->status = SHX_INVALID_INPUT;
        result->manifest = NULL;
        result->reflection = NULL;
        return;
    }
    shx_file *files = NEW_ARRAY(arena, shx_file, conversion->outputs.count);
    FOR_EACH (output, conversion->outputs)
        files[result->file_count++] = (shx_file){output->name, output->bytes, output->size};
    result->files = files;
}

static int run_guarded(Conversion *conversion, void (*work)(Conversion *, const void *), const void *request) {
    switch (setjmp(conversion->context.escape)) {
    case 0: work(conversion, request); break;
    case ESCAPE_FATAL_ERROR: break;
    case ESCAPE_OVER_ALLOWANCE:
        conversion->context.arena.allowance = 0;
        report_error(&conversion->context, 0,
                     "the shader expands past the limit of %d MB, and %d bytes for each of its own", LIMIT_MEMORY >> 20,
                     LIMIT_MEMORY_FOR_A_BYTE);
        break;
    case ESCAPE_COLLIDING_NAMES:
        report_error(&conversion->context, 0, "more names share a hash than the limit of %d", LIMIT_COLLISIONS);
        break;
    default: return ESCAPE_OUT_OF_MEMORY;
    }
    finish(conversion);
    return 0;
}

const shx_result *run_conversion(Allocator allocator, void (*work)(Conversion *conversion, const void *request),
                                 const void *request) {
    Conversion *conversion = allocate_block(&allocator, sizeof *conversion);
    if (!conversion) return &no_memory;
    *conversion = (Conversion){0};
    context_init(&conversion->context);
    conversion->context.arena.allocator = allocator;
    conversion->context.sources.host = &conversion->host;
    if (!run_guarded(conversion, work, request)) return &conversion->result;
    shx_free(&conversion->result);
    return &no_memory;
}

void shx_free(const shx_result *result) {
    if (!result || result == &no_memory) return;
    Conversion *conversion = (Conversion *)result;
    arena_free(&conversion->context.arena);
    release_block(&conversion->context.arena.allocator, conversion, sizeof *conversion);
}

static const Data *data_of(const shx_value *value) { return (const Data *)value; }
static bool is(const shx_value *value, DataKind kind) { return value && data_of(value)->kind == kind; }

const shx_value *shx_get(const shx_value *object, const char *key) {
    return is(object, DATA_OBJECT) ? (const shx_value *)data_get(data_of(object), key) : NULL;
}

const shx_value *shx_first(const shx_value *list_or_object) {
    bool holds_items = is(list_or_object, DATA_LIST) || is(list_or_object, DATA_OBJECT);
    return holds_items ? (const shx_value *)data_of(list_or_object)->first : NULL;
}

const shx_value *shx_next(const shx_value *item) { return item ? (const shx_value *)data_of(item)->next : NULL; }

const char *shx_key(const shx_value *item) { return item ? data_of(item)->key : NULL; }

const char *shx_string(const shx_value *value, const char *otherwise) {
    return is(value, DATA_STRING) ? data_of(value)->string : otherwise;
}

double shx_number(const shx_value *number_or_bool, double otherwise) {
    return is(number_or_bool, DATA_NUMBER) || is(number_or_bool, DATA_BOOL) ? data_of(number_or_bool)->number
                                                                            : otherwise;
}

const char *shx_version(void) { return SHX_VERSION; }
