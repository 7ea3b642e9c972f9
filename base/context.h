// All the state that the phases of one conversion share.
#ifndef SHX_BASE_CONTEXT_H
#define SHX_BASE_CONTEXT_H

#include "base/diagnostics.h"
#include "base/limits.h"
#include "base/options.h"
#include "base/text.h"

typedef struct Context {
    Arena arena;
    Options options;
    NameTable names;
    SourceMap sources;
    VECTOR(Diagnostic) diagnostics;
    uint32_t error_count, warning_count;
    uint32_t noted_count; // their sum when a diagnostic was last kept
    uint64_t steps;       // see spend_steps
    jmp_buf escape;       // the driver calls setjmp on it; see ESCAPE_OUT_OF_MEMORY
} Context;

// The context must not move afterwards. arena_free(&context->arena) frees everything.
static inline void context_init(Context *context) {
    *context = (Context){.arena.escape = &context->escape, .names.arena = &context->arena};
    context->sources.arena = &context->arena;
}

// Counts the steps of a search whose cost can grow faster than the input. `cause` says what makes it long.
static inline void spend_steps(Context *context, SourcePos pos, uint32_t steps, const char *cause) {
    if (UNLIKELY((context->steps += steps) > LIMIT_STEPS))
        report_fatal(context, pos, "%s: searching takes more steps than the limit of %d", cause, LIMIT_STEPS);
}

static inline Name *intern(Context *context, const char *text) {
    return names_intern(&context->names, text, strlen(text));
}

static inline Text text_new(Context *context) { return (Text){.arena = &context->arena}; }

#endif
