// The libFuzzer target of every reader: $SHX_READER names the one to run. An input is a shader file as it stands, and
// its hash picks the targets and options. With $SHX_SHOW set, those are printed.
#include "base/arena.h"
#include "driver/shxlate.h"
#include "frontend/scan/scan.h"
#include "tests/fuzz/mutate.h"

#include <stdio.h>
#include <stdlib.h>

enum { CONVERSIONS_OF_AN_INPUT = 3 };

static const char *const BINARY_READERS[] = {"dxbc", "d3d9", "d3d-effect", "spirv", "scan"};
static const char *const STAGES[] = {NULL, NULL, NULL, NULL, NULL, "vertex", "fragment", "compute"};
static const char *const CLIP_SPACES[] = {NULL, NULL, "gl", "d3d", "vulkan"};
static const char *const ORIGINS[] = {NULL, NULL, "top", "bottom"};
static const char *const ALPHA_TESTS[] = {NULL, NULL, NULL, "never", "greater"};
static const char *const FOGS[] = {NULL, NULL, NULL, NULL, "exp", "exp2", "linear", "vertex"};

static const char *reader;
static bool is_binary;
static uint32_t target_count;

int LLVMFuzzerInitialize(const int *count, char ***arguments) {
    (void)count, (void)arguments;
    reader = getenv("SHX_READER");
    for (size_t i = 0; reader && i < COUNT_OF(BINARY_READERS); i++) is_binary |= !strcmp(reader, BINARY_READERS[i]);
    while (shx_target_name(target_count)) target_count++;
    return 0;
}

// Stands in for SPIRV-Cross, whose parser is not ours.
static const char *translate_to_nothing(void *user, const shx_tool_call *call, shx_file *output) {
    (void)user;
    static const char GLSL[] = "#version 450\nvoid main() {}\n";
    *output = (shx_file){"output", GLSL, sizeof GLSL - 1};
    return call->tool == SHX_SPIRV_TO_GLSL ? NULL : "there is no glslang";
}

#define PICK(random, words) (words)[random_below(random, COUNT_OF(words))]

static shx_options choose_options(uint64_t *random) {
    shx_options options = {.target = shx_target_name(random_below(random, target_count))};
    // The rest of the time the language is detected.
    if (!is_binary && random_below(random, 8)) options.language = reader;
    options.run_tool = translate_to_nothing;
    options.stage = PICK(random, STAGES);
    options.clip_space = PICK(random, CLIP_SPACES);
    options.origin = PICK(random, ORIGINS);
    options.alpha_test = is_binary ? PICK(random, ALPHA_TESTS) : NULL;
    options.fog = is_binary ? PICK(random, FOGS) : NULL;
    options.hlsl_version = random_below(random, 4) ? 0 : 2021;
    options.shader_model = random_below(random, 4) ? 0 : 6;
    options.optimize = !random_below(random, 3);
    options.approximate = !random_below(random, 8);
    options.keep_unused = !random_below(random, 4);
    options.f16 = !random_below(random, 4);
    options.variants = !random_below(random, 8);
    options.line_directives = !random_below(random, 8);
    options.lint = !random_below(random, 16);
    return options;
}

static void show_word(const char *option, const char *word) {
    if (word) fprintf(stderr, " %s %s", option, word);
}

static void show_options(const shx_options *options) {
    fputs(options->lint ? "shxlate lint" : "shxlate", stderr);
    show_word("-t", options->lint ? NULL : options->target);
    show_word("--from", options->language);
    show_word("--stage", options->stage);
    show_word("--clip-space", options->clip_space);
    show_word("--origin", options->origin);
    show_word("--alpha-test", options->alpha_test);
    show_word("--fog", options->fog);
    show_word("--hlsl-version", options->hlsl_version ? "2021" : NULL);
    show_word("--shader-model", options->shader_model ? "6" : NULL);
    fprintf(stderr, "%s%s%s%s%s%s\n", options->optimize ? " -O" : "", options->approximate ? " --approximate" : "",
            options->keep_unused ? " --keep-unused" : "", options->f16 ? " --f16" : "",
            options->variants ? " --variants" : "", options->line_directives ? " --line-directives" : "");
}

static void refuse_internal_errors(const shx_result *result) {
    for (size_t i = 0; i < result->diagnostic_count; i++) {
        const char *message = result->diagnostics[i].message;
        if (strncmp(message, "internal error", strlen("internal error")) != 0) continue;
        fprintf(stderr, "%s\n", message);
        abort();
    }
}

typedef struct ScannedMemory {
    ScanHost host;
    const uint8_t *bytes;
} ScannedMemory;

static bool read_memory(ScanHost *host, uint64_t offset, uint8_t *buffer, size_t size) {
    memcpy(buffer, ((ScannedMemory *)host)->bytes + offset, size);
    return true;
}

static void check_find(ScanHost *host, Arena *arena, const Find *find) {
    (void)arena;
    if (!find->size || find->offset + find->size > host->size) abort();
}

static void ignore_progress(ScanHost *host, uint64_t bytes) { (void)host, (void)bytes; }

static void scan(const uint8_t *bytes, size_t size) {
    static uint8_t buffer[SCAN_BUFFER_BYTES];
    jmp_buf out_of_memory;
    if (setjmp(out_of_memory)) abort();
    ScannedMemory memory = {{.size = size, .read = read_memory, .found = check_find, .progress = ignore_progress},
                            bytes};
    scan_file(&memory.host, buffer, &out_of_memory);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (reader && !strcmp(reader, "scan")) {
        scan(bytes, size);
        return 0;
    }
    uint64_t random = size;
    for (size_t i = 0; i < size; i++) random = random * 31 + bytes[i];
    for (int i = 0; i < CONVERSIONS_OF_AN_INPUT; i++) {
        shx_options options = choose_options(&random);
        if (getenv("SHX_SHOW")) show_options(&options);
        const shx_result *result = shx_convert(&(shx_file){"input", bytes, size}, 1, &options);
        refuse_internal_errors(result);
        if (result->status == SHX_OK && !random_below(&random, 4))
            shx_free(shx_embed(random_below(&random, 2) ? SHX_C_HEADER : SHX_TYPESCRIPT_MODULE, &result, 1));
        bool was_read = result->stages;
        shx_free(result);
        if (!was_read) break;
    }
    return 0;
}

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed) {
    uint64_t random = seed;
    if (!size || !random_below(&random, is_binary ? 3 : 12)) return LLVMFuzzerMutate(bytes, size, capacity);
    Sample sample = {bytes, size, capacity};
    (is_binary ? mutate_words : mutate_tokens)(&sample, &random);
    return sample.size;
}
