// What the parts of the manifest writer share.
#ifndef SHX_BACKENDS_MANIFEST_RECORD_H
#define SHX_BACKENDS_MANIFEST_RECORD_H

#include "ir/layout.h"

// These add a key that the record does not have yet.
static inline Data *put(Data *record, const char *key, Data *value) {
    value->key = key;
    return data_append(record, value);
}
static inline void put_string(Arena *arena, Data *record, const char *key, const char *value) {
    put(record, key, data_string(arena, value));
}
static inline void put_number(Arena *arena, Data *record, const char *key, double value) {
    put(record, key, data_number(arena, value));
}

// Copies the fields of `extra`, which may be NULL, over those of the record.
void merge_fields(Arena *arena, Data *record, const Data *extra);
// Starts a record at the end of a list.
Data *add_named_record(Arena *arena, Data *list, const Name *name, const Name *code_name);
// Adds `type`, `components`, `vectors` and `count`.
void put_type(Module *module, Data *record, TypeId type);
// Adds a member record for each member of a buffer or struct. Those that are in no buffer get no offsets.
void add_members(Module *module, Data *list, const Layout *layout, bool in_buffer);
// The record of a buffer or a handle.
Data *add_resource(Module *module, Data *list, const Variable *variable);

#endif
