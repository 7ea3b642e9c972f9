#include "driver/generate/embed.h"

typedef struct Request {
    shx_embedding form;
    const shx_result *const *results;
    size_t count;
} Request;

// Of C, C++ and TypeScript, and macros of common headers, each between spaces.
static const char reserved[] =
    " alignas alignof and any asm auto await bitand bitor bool boolean break case catch char class compl concept const"
    " constexpr continue debugger decltype default delete do double else enum errno explicit export extends extern "
    "false far"
    " finally float for friend function goto if implements import in inline instanceof int int32_t interface let linux "
    "long"
    " mutable namespace near never new noexcept not NULL null nullptr number object operator or package private "
    "protected public"
    " register requires restrict return short signed sizeof small static string struct super switch symbol template "
    "this throw"
    " true try typedef typeid typename typeof uint16_t uint32_t uint8_t undefined union unix unknown unsigned using "
    "var virtual void"
    " volatile while with xor yield ";

// True the first time that it is asked about a text.
static bool claim(Embedder *embedder, const char *text) { return !intern(embedder->context, text)->mark++; }

const char *unique_identifier(Embedder *embedder, const char *scope, const char *words) {
    Text text = text_new(embedder->context);
    if (!*words || is_digit(*words)) text_char(&text, 'n');
    for (const char *at = words; *at; at++) {
        bool fits = is_digit(*at) || is_letter(*at);
        if (fits || !text_length(&text) || text.next[-1] != '_') text_char(&text, (char)(fits ? *at : '_'));
    }
    if (strstr(reserved, arena_format(embedder->arena, " %s ", text_finish(&text)))) text_char(&text, '_');
    const char *plain = text_finish(&text), *identifier = plain;
    Name *key = intern(embedder->context, arena_format(embedder->arena, "%s %s", scope, plain));
    while (!claim(embedder, arena_format(embedder->arena, "%s %s", scope, identifier)))
        identifier = arena_format(embedder->arena, "%s_%u", plain, key->mark++);
    return identifier;
}

const char *label_of(Embedder *embedder, const Data *record) {
    uint32_t module = number_in(record, "module", 0);
    return module ? arena_format(embedder->arena, "module%u_%s", module, name_of(record)) : name_of(record);
}

static void add_layout(Text *text, const Data *record) {
    static const char keys[][20] = {"size",  "offset", "components",    "vectors",
                                    "count", "stride", "vector_stride", "component_stride"};
    text_format(text, "(%s %s", name_of(record), data_get_string(record, "type", ""));
    for (size_t i = 0; i < COUNT_OF(keys); i++) text_format(text, " %u", number_in(record, keys[i], 0));
    FOR_ITEMS (member, record, "members") add_layout(text, member);
    text_char(text, ')');
}

bool is_new_buffer(Embedder *embedder, const shx_result *result, const Data *resource, const char **label) {
    if (!first_item(resource, "members")) return false;
    *label = label_of(embedder, resource);
    Text layout = text_new(embedder->context);
    text_format(&layout, "<%s>", *label);
    bool new_name = claim(embedder, text_finish(&layout));
    add_layout(&layout, resource);
    if (!new_name) *label = arena_format(embedder->arena, "%s_%s", target_of(result), *label);
    return claim(embedder, text_finish(&layout));
}

void add_words(Text *text, const shx_file *file) {
    for (size_t at = 0; at + sizeof(uint32_t) <= file->size; at += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)file->bytes + at, sizeof word);
        text_format(text, "%s0x%08x,", at % 32 ? " " : "\n    ", word);
    }
    text_char(text, '\n');
}

static void embed(Conversion *conversion, const void *argument) {
    const Request *request = argument;
    Context *context = &conversion->context;
    if (!request->count) refuse_options(conversion, 0, "there is nothing to embed");
    Embedder embedder = {context, &context->arena, request->results, request->count, text_new(context)};
    for (size_t i = 0; i < request->count; i++) {
        if (!request->results[i]->reflection)
            refuse_options(conversion, 0, "only a target that has a manifest can be embedded");
        if (!claim(&embedder, target_of(request->results[i])))
            refuse_options(conversion, 0, "the target '%s' is given twice", target_of(request->results[i]));
    }
    bool header = request->form == SHX_C_HEADER;
    (header ? write_c_header : write_typescript_module)(&embedder);
    const char *name = conversion->result.name = arena_format(&context->arena, "%s", request->results[0]->name);
    const char *path = arena_format(&context->arena, "%s.%s", name, header ? "h" : "ts");
    PUSH(&context->arena, conversion->outputs,
         (OutputFile){path, text_finish(&embedder.text), text_length(&embedder.text)});
}

const shx_result *shx_embed(shx_embedding form, const shx_result *const *results, size_t result_count) {
    return run_conversion((Allocator){0}, embed, &(Request){form, results, result_count});
}
