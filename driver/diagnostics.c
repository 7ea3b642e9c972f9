// Gives each diagnostic its file, line and column, and the macros and includes that it came through.
#include "driver/conversion.h"

enum { EXCERPT_REACH = 100, MOST_STEPS = 6 };

typedef VECTOR(shx_diagnostic) Described;

static bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

static void set_excerpt(Arena *arena, shx_diagnostic *diagnostic, SourceLocation location) {
    uint32_t start = location.byte_in_line > EXCERPT_REACH ? location.byte_in_line - EXCERPT_REACH : 0;
    uint32_t end = location.line_length - location.byte_in_line > EXCERPT_REACH ? location.byte_in_line + EXCERPT_REACH
                                                                                : location.line_length;
    while (continues_character(location.line_text[start])) start++;
    while (continues_character(location.line_text[end])) end++;
    diagnostic->excerpt = arena_string(arena, location.line_text + start, end - start);
    diagnostic->caret = location.byte_in_line - start;
}

static void add(Context *context, Described *described, shx_severity severity, SourcePos pos, const char *message) {
    SourceLocation location = source_locate(&context->sources, pos);
    shx_diagnostic diagnostic = {.severity = severity, .message = message, .offset = -1};
    if (location.file) diagnostic.path = location.file->path;
    if (location.file && !location.file->text) diagnostic.offset = pos - location.file->start;
    if (location.line_text) {
        diagnostic.line = location.line;
        diagnostic.column = location.column;
        set_excerpt(&context->arena, &diagnostic, location);
    }
    PUSH(&context->arena, *described, diagnostic);
}

static void add_origins(Context *context, Described *described, SourcePos pos) {
    const SourceMap *map = &context->sources;
    int steps = 0;
    for (const Expansion *expansion; (expansion = source_expansion_at(map, pos)); pos = expansion->used_at)
        if (steps++ < MOST_STEPS)
            add(context, described, SHX_NOTE, pos,
                arena_format(&context->arena, "in the macro '%s'", expansion->macro->text));
    steps = 0;
    for (const SourceFile *file = source_file_at(map, pos); file && file->included_at && steps++ < MOST_STEPS;
         file = source_file_at(map, file->included_at))
        add(context, described, SHX_NOTE, file->included_at,
            arena_format(&context->arena, "'%s' is included here", path_name(file->path)));
}

// Text that is read once for each stage, pass or variant gives the same diagnostic each time.
static bool repeats(const Described *described) {
    const shx_diagnostic *last = &described->items[described->count - 1];
    for (const shx_diagnostic *earlier = described->items; earlier < last; earlier++)
        if (earlier->line == last->line && earlier->column == last->column && earlier->offset == last->offset &&
            !strcmp(earlier->message, last->message) &&
            !strcmp(earlier->path ? earlier->path : "", last->path ? last->path : ""))
            return true;
    return false;
}

void describe_diagnostics(Conversion *conversion) {
    static const shx_severity severities[] = {
        [SEVERITY_ERROR] = SHX_ERROR, [SEVERITY_WARNING] = SHX_WARNING, [SEVERITY_NOTE] = SHX_NOTE};
    Context *context = &conversion->context;
    Described described = {0};
    bool repeated = false;
    FOR_EACH (diagnostic, context->diagnostics) {
        bool is_note = diagnostic->severity == SEVERITY_NOTE;
        if (is_note && repeated) continue;
        add(context, &described, severities[diagnostic->severity],
            source_outside_macros(&context->sources, diagnostic->pos), diagnostic->message);
        if (is_note) continue;
        shx_diagnostic *added = &described.items[described.count - 1];
        if (!added->path) added->path = conversion->host.input;
        repeated = repeats(&described);
        if (repeated)
            described.count--;
        else
            add_origins(context, &described, diagnostic->pos);
    }
    conversion->result.diagnostics = described.items;
    conversion->result.diagnostic_count = described.count;
}
