// Puts converted code, with its bindings and buffer layouts, into the source of a host program.
#ifndef SHX_DRIVER_GENERATE_EMBED_H
#define SHX_DRIVER_GENERATE_EMBED_H

#include "driver/conversion.h"

typedef struct Embedder {
    Context *context;
    Arena *arena;
    const shx_result *const *results;
    size_t count;
    Text text;
} Embedder;

#define FOR_ITEMS(item, object, key) for (const Data *item = first_item(object, key); item; item = item->next)

static inline const Data *manifest_of(const shx_result *result) { return (const Data *)result->reflection; }
static inline const char *target_of(const shx_result *result) {
    return data_get_string(manifest_of(result), "target", "");
}
static inline const char *name_of(const Data *record) { return data_get_string(record, "name", ""); }

static inline uint32_t number_in(const Data *record, const char *key, uint32_t otherwise) {
    return (uint32_t)data_get_number(record, key, otherwise);
}

static inline const Data *first_item(const Data *object, const char *key) { return data_first(data_get(object, key)); }

static inline bool is_binary(const shx_file *file) { return !strcmp(path_extension(file->path), ".spv"); }

// The words as an identifier that no earlier call gave in this scope, and that no host language reserves.
const char *unique_identifier(Embedder *embedder, const char *scope, const char *words);
// A record's name, with its module's number where that is not 0.
const char *label_of(Embedder *embedder, const Data *record);
// Whether no earlier target had a buffer of this name and layout. If one had the name only, the label gains the target.
bool is_new_buffer(Embedder *embedder, const shx_result *result, const Data *resource, const char **label);
// The 32-bit words of a file, with commas between them.
void add_words(Text *text, const shx_file *file);

void write_c_header(Embedder *embedder);
void write_typescript_module(Embedder *embedder);

#endif
