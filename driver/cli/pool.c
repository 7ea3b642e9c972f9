// The blocks of every arena. They are used again, since fresh pages cost more than the work that is done in them.
#include "driver/cli/cli.h"

#include <jansson.h>
#include <pthread.h>
#include <stdlib.h>

// A block's size is rounded up to one of four steps between powers of two.
enum { LARGEST_BLOCK = 4 << 20, SMALLEST_BLOCK = 256, STEP_BITS = 2, CLASSES = 23 << STEP_BITS };
enum { REGION_BYTES = 32 << 20, SHELVES = 64 };

typedef struct Spare {
    struct Spare *next;
} Spare;

typedef struct Shelf {
    Spare *spares[CLASSES];
} Shelf;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static char *unused;
static size_t unused_bytes;
// A block returns to the shelf of the thread that took it, since it is in that core's cache.
static Shelf shelves[SHELVES];
static _Thread_local unsigned own_shelf;

void use_shelf(unsigned thread) { own_shelf = thread % SHELVES; }

static Spare **spares_for(Shelf *shelf, size_t *size) {
    unsigned last = (unsigned)(*size < SMALLEST_BLOCK ? SMALLEST_BLOCK : *size) - 1;
    unsigned shift = 31 - (unsigned)__builtin_clz(last) - STEP_BITS;
    *size = (size_t)((last >> shift) + 1) << shift;
    return &shelf->spares[(shift << STEP_BITS) + (last >> shift)];
}

static void *new_block(size_t size) {
    if (size > unused_bytes) {
        char *region = reserve_memory(REGION_BYTES);
        if (!region) return NULL;
        unused = region;
        unused_bytes = REGION_BYTES;
    }
    unused_bytes -= size;
    unused += size;
    return unused - size;
}

static void *take_block(void *shelf, size_t size) {
    if (size > LARGEST_BLOCK) return malloc(size);
    Spare **list = spares_for(shelf, &size);
    pthread_mutex_lock(&lock);
    Spare *spare = *list;
    if (spare) *list = spare->next;
    void *block = spare ? spare : new_block(size);
    pthread_mutex_unlock(&lock);
    if (block) ASAN_UNPOISON_MEMORY_REGION(block, size);
    return block;
}

static void return_block(void *shelf, void *block, size_t size) {
    if (size > LARGEST_BLOCK) {
        free(block);
        return;
    }
    Spare **list = spares_for(shelf, &size), *spare = block;
    ASAN_POISON_MEMORY_REGION(spare + 1, size - sizeof *spare);
    pthread_mutex_lock(&lock);
    spare->next = *list;
    *list = spare;
    pthread_mutex_unlock(&lock);
}

Arena pooled_arena(jmp_buf *escape) {
    return (Arena){.escape = escape, .allocator = {take_block, return_block, &shelves[own_shelf]}};
}

// A thread frees all its JSON values before it makes the next lot.
static _Thread_local Arena json_arena;
static _Thread_local size_t json_pieces;

static void *take_block_or_exit(void *shelf, size_t size) {
    void *block = take_block(shelf, size);
    if (!block) exit_without_memory();
    return block;
}

static void *take_for_json(size_t size) {
    if (!json_pieces++) json_arena.allocator = (Allocator){take_block_or_exit, return_block, &shelves[own_shelf]};
    return arena_take(&json_arena, size);
}

static void free_for_json(void *piece) {
    if (piece && !--json_pieces) arena_free(&json_arena);
}

void pool_json(void) { json_set_alloc_funcs(take_for_json, free_for_json); }
