// The stand-in headers of runtime/lib, as tools/index_stand_ins.c splits them at build time.
//
// Only the conditions, includes, pragmas and errors at a file's top level are run when it is included. Each is a step.
// The definitions and declarations between two steps are a segment, which has the number of the step that follows it,
// and they are found by name once their segment has been passed.
#ifndef SHX_FRONTEND_STAND_IN_INDEX_H
#define SHX_FRONTEND_STAND_IN_INDEX_H

#include <stdint.h>

enum { MOST_STAND_IN_SEGMENTS = 1 << 14 };

// Strings are offsets into stand_in_text, which keeps the tables free of relocations.
typedef struct StandInFile {
    uint32_t family, path, path_length, text, length;
    uint32_t first_step;
} StandInFile;

typedef struct StandInStep {
    uint32_t after_hash;      // in the file; 0 for the last step, which is the file's end
    uint32_t follows_segment; // 0 if nothing stands before it
} StandInStep;

typedef enum StandInKind { STAND_IN_DEFINE, STAND_IN_UNDEFINE, STAND_IN_DECLARATION } StandInKind;

typedef struct StandInItem {
    uint32_t start, end;          // in the file; a definition starts at its name
    uint32_t open, opened, close; // the `namespace N {` around a declaration, and its `}`; all 0 if there is none
    uint16_t file, segment;
    uint8_t kind;
} StandInItem;

typedef struct StandInName {
    uint32_t hash, text, item; // only the STAND_IN_HASH_BITS of the hash, so that the table compresses
} StandInName;
#define STAND_IN_HASH_BITS 0xFF000000U

typedef struct StandInCounts {
    uint32_t files, steps, items, buckets;
} StandInCounts;

extern const StandInCounts stand_in_counts;
extern const char stand_in_text[];
extern const StandInFile stand_in_files[];
extern const StandInStep stand_in_steps[];
extern const StandInItem stand_in_items[];
// The names with `hash % buckets == b` are those from stand_in_buckets[b] up to stand_in_buckets[b + 1].
extern const uint16_t stand_in_buckets[];
extern const StandInName stand_in_names[];

#endif
