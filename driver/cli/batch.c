// Runs the jobs on several threads, and shows what they say in the order of the jobs.
#include "driver/cli/cli.h"

#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

// How far the threads may run ahead of a slow job, which bounds the outcomes that are kept.
enum { WINDOW_FOR_EACH_THREAD = 16, STACK_BYTES = 8 << 20, BAR_WIDTH = 30, JOBS_WORTH_A_BAR = 20 };

typedef struct Slot {
    Outcome outcome;
    bool finished;
} Slot;

typedef struct Batch {
    const Plan *plan;
    pthread_mutex_t lock;
    pthread_cond_t room;
    Slot *slots;
    uint32_t window, started, shown, failed, percent;
    _Atomic unsigned helpers;
    bool has_bar;
    Outcome whole; // of the batch itself
    NameTable *read;
} Batch;

void exit_without_memory(void) {
    static const char message[] = "shxlate: error: out of memory\n";
    write_all(STDERR_FILENO, message, sizeof message - 1);
    _Exit(EXIT_BAD_USE);
}

static void show_messages(Batch *batch, Text *messages) {
    if (!text_length(messages)) return;
    if (batch->has_bar) write_all(STDERR_FILENO, CLEAR_LINE, strlen(CLEAR_LINE));
    batch->percent = 0;
    write_all(STDERR_FILENO, messages->start, text_length(messages));
    messages->next = messages->start;
}

void add_bar(Text *line, uint32_t percent) {
    text_char(line, '[');
    for (uint32_t i = 0; i < BAR_WIDTH; i++) text_char(line, i * 100 < percent * BAR_WIDTH ? '#' : ' ');
    text_char(line, ']');
}

static void show_bar(Batch *batch) {
    uint32_t total = batch->plan->jobs.count, percent = (uint32_t)((uint64_t)batch->shown * 100 / total);
    if (!batch->has_bar || percent == batch->percent) return;
    Text *line = &batch->whole.messages;
    add_bar(line, percent);
    text_format(line, " %u/%u", batch->shown, total);
    show_messages(batch, line);
    batch->percent = percent;
}

// A lone job writes the depfile itself, together with its other files.
static bool shares_depfile(const Batch *batch) { return batch->plan->settings->depfile && batch->plan->jobs.count > 1; }

static void keep_rule(Outcome *whole, const Outcome *outcome) {
    text_add(&whole->rule, outcome->rule.start, text_length(&outcome->rule));
    FOR_EACH (path, outcome->read) PUSH(&whole->arena, whole->read, arena_string(&whole->arena, *path, strlen(*path)));
}

static void show(Batch *batch, Outcome *outcome) {
    if (shares_depfile(batch) && !outcome->status) keep_rule(&batch->whole, outcome);
    show_messages(batch, &outcome->messages);
    if (!write_all(STDOUT_FILENO, outcome->code.start, text_length(&outcome->code))) {
        add_error(outcome, EXIT_BAD_USE, NULL, "cannot write to standard output: %s", strerror(errno));
        show_messages(batch, &outcome->messages);
        batch->started = batch->plan->jobs.count;
    }
    if (batch->read) {
        FOR_EACH (path, outcome->read) names_intern(batch->read, *path, strlen(*path));
        FOR_EACH (path, outcome->missed) names_intern(batch->read, *path, strlen(*path));
    }
    batch->failed += outcome->status != EXIT_DONE;
    if (outcome->status > batch->whole.status) batch->whole.status = outcome->status;
    outcome_free(outcome);
}

// With the lock held. Memory that runs out is reported through this thread's `escape`.
static void show_finished(Batch *batch, jmp_buf *escape) {
    batch->whole.arena.escape = escape;
    if (batch->read) batch->read->arena->escape = escape;
    for (Slot *slot; (slot = &batch->slots[batch->shown % batch->window])->finished; batch->shown++) {
        slot->outcome.arena.escape = escape;
        show(batch, &slot->outcome);
        slot->finished = false;
    }
    show_bar(batch);
    pthread_cond_broadcast(&batch->room);
}

// Threads that look for and create files in one folder wait for its lock, so each gets its own where that is safe.
static const char *workshop_for(Arena *arena, const Plan *plan, unsigned thread) {
    return plan->fills_empty_folder ? arena_format(arena, "%s.shxlate-%u/", plan->settings->output, thread) : NULL;
}

static void work(Batch *batch, unsigned thread) {
    use_shelf(thread);
    jmp_buf escape;
    if (setjmp(escape)) exit_without_memory();
    Arena arena = pooled_arena(&escape);
    const char *workshop = workshop_for(&arena, batch->plan, thread);
    pthread_mutex_lock(&batch->lock);
    while (batch->started < batch->plan->jobs.count) {
        if (batch->started == batch->shown + batch->window) {
            pthread_cond_wait(&batch->room, &batch->lock);
            continue;
        }
        uint32_t index = batch->started++;
        Slot *slot = &batch->slots[index % batch->window];
        pthread_mutex_unlock(&batch->lock);
        outcome_start(&slot->outcome, batch->plan->settings, &escape);
        slot->outcome.workshop = workshop;
        run_job(batch->plan, &batch->plan->jobs.items[index], &slot->outcome);
        pthread_mutex_lock(&batch->lock);
        slot->finished = true;
        show_finished(batch, &escape);
    }
    pthread_mutex_unlock(&batch->lock);
    if (workshop) rmdir(workshop);
    arena_free(&arena);
}

static void *help(void *argument) {
    Batch *batch = argument;
    work(batch, ++batch->helpers);
    return NULL;
}

static void run_threads(Arena *arena, Batch *batch, uint32_t count) {
    pthread_t *threads = NEW_ARRAY(arena, pthread_t, count);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    uint32_t running = 0;
    while (running + 1 < count && !pthread_create(&threads[running], &attributes, help, batch)) running++;
    pthread_attr_destroy(&attributes);
    work(batch, 0);
    while (running) pthread_join(threads[--running], NULL);
}

static void finish(Batch *batch) {
    const Settings *settings = batch->plan->settings;
    Outcome *whole = &batch->whole;
    shx_file depfile = depfile_of(whole);
    if (shares_depfile(batch) && !whole->status) write_files(batch->plan, whole, (Files){&depfile, 1, 1});
    uint32_t total = batch->plan->jobs.count;
    if (total > 1 && !settings->quiet && settings->form != MESSAGES_JSON)
        text_format(&whole->messages, "shxlate: %u of %u converted, %u failed\n", batch->shown - batch->failed, total,
                    batch->failed);
    show_messages(batch, &whole->messages);
}

ExitStatus run_plan(Arena *arena, const Plan *plan, NameTable *read) {
    const Settings *settings = plan->settings;
    jmp_buf *escape = arena->escape;
    uint32_t threads = plan->jobs.count == 1 ? 1 : settings->threads ? settings->threads : processor_count();
    if (threads > plan->jobs.count) threads = plan->jobs.count;
    Batch batch = {.plan = plan, .lock = PTHREAD_MUTEX_INITIALIZER, .room = PTHREAD_COND_INITIALIZER, .read = read};
    batch.window = threads == 1 ? 1 : threads * WINDOW_FOR_EACH_THREAD;
    batch.slots = NEW_ARRAY(arena, Slot, batch.window);
    batch.has_bar = plan->jobs.count >= JOBS_WORTH_A_BAR && settings->output && !settings->quiet &&
                    settings->form != MESSAGES_JSON && shows_colour(STDERR_FILENO);
    outcome_start(&batch.whole, settings, escape);
    run_threads(arena, &batch, threads);
    batch.whole.arena.escape = escape;
    finish(&batch);
    outcome_free(&batch.whole);
    return batch.whole.status;
}
