// Converts files on many threads at once, or with each allocation failing in turn. Link with --wrap=malloc.
// Usage: stress threads|memory FILE...
#include <shxlate.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 4, LARGEST_FILE = 1 << 16 };

static const char *const targets[] = {"wgsl", "hlsl", "msl", "glsl"};
static _Thread_local long allocations_left = -1;

// NOLINTBEGIN(bugprone-reserved-identifier)
void *__real_malloc(size_t size);
void *__wrap_malloc(size_t size) { return allocations_left-- ? __real_malloc(size) : NULL; }
// NOLINTEND(bugprone-reserved-identifier)

typedef struct Case {
    shx_file input;
    shx_options options;
    const shx_result *expected;
} Case;

static void require(bool holds, const Case *test, const char *what) {
    if (holds) return;
    fprintf(stderr, "%s to %s: %s\n", test->input.path, test->options.target, what);
    exit(1);
}

static void require_expected(const Case *test, const shx_result *result) {
    require(result->status == SHX_OK, test, "it did not convert");
    require(!strcmp(result->files->bytes, test->expected->files->bytes), test, "the code differs");
    require(!strcmp(result->manifest, test->expected->manifest), test, "the manifest differs");
}

static void *convert(void *argument) {
    const Case *test = argument;
    const shx_result *result = shx_convert(&test->input, 1, &test->options);
    require_expected(test, result);
    shx_free(result);
    return NULL;
}

static void convert_on_threads(Case *test) {
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) require(!pthread_create(&threads[i], NULL, convert, test), test, "no thread");
    for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
}

static void fail_each_allocation(const Case *test) {
    long failing = 0;
    for (bool failed = true; failed; failing++) {
        allocations_left = failing;
        const shx_result *result = shx_convert(&test->input, 1, &test->options);
        failed = allocations_left < 0;
        allocations_left = -1;
        if (result->status != SHX_OUT_OF_MEMORY) require_expected(test, result);
        shx_free(result);
    }
    require(failing > 1, test, "no allocation was seen");
}

static void *count_in(void *held, size_t size) {
    *(size_t *)held += size;
    return malloc(size);
}

static void count_out(void *held, void *block, size_t size) {
    *(size_t *)held -= size;
    free(block);
}

static void use_own_allocator(const Case *test) {
    size_t held = 0;
    shx_options options = test->options;
    options.allocator = (shx_allocator){count_in, count_out, &held};
    const shx_result *result = shx_convert(&test->input, 1, &options);
    require_expected(test, result);
    require(held > result->files->size, test, "the allocator does not hold the result");
    shx_free(result);
    require(held == 0, test, "the sizes released are not those allocated");
}

int main(int count, char **arguments) {
    static char bytes[LARGEST_FILE];
    for (int i = 2; i < count; i++) {
        FILE *file = fopen(arguments[i], "rb");
        if (!file) return 2;
        Case test = {.input = {arguments[i], bytes, fread(bytes, 1, sizeof bytes, file)}};
        fclose(file);
        for (size_t target = 0; target < sizeof targets / sizeof *targets; target++) {
            test.options.target = targets[target];
            test.expected = shx_convert(&test.input, 1, &test.options);
            require_expected(&test, test.expected);
            use_own_allocator(&test);
            if (!strcmp(arguments[1], "threads"))
                convert_on_threads(&test);
            else
                fail_each_allocation(&test);
            shx_free(test.expected);
        }
    }
    puts("ok");
}
