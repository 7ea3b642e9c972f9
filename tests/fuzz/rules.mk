.PHONY: fuzz coverage

# Tracing comparisons would halve the speed, and the mutator knows the words.
FLAGS_fuzz = $(FLAGS_sanitize) -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp
FLAGS_coverage := -O0 --coverage -DSHX_VERIFY

# READERS picks some, as in `make fuzz READERS="hlsl dxbc" SECONDS=60`.
SECONDS ?= 900
fuzz:
	$(MAKE) MODE=fuzz CC=clang build/fuzz/fuzzer
	node tests/fuzz/fuzz.mjs build/fuzz $(SECONDS) $(READERS)

$(BUILD)/fuzzer: $(call objects_of,$(wildcard tests/fuzz/*.c)) $(OBJECTS)
	$(CC) $(ALL_CFLAGS) -fsanitize=fuzzer $(LDFLAGS) -o $@ $^ $(LDLIBS)

coverage:
	$(MAKE) MODE=coverage CC=gcc
	find build/coverage -name '*.gcda' -delete
	node tests/run.mjs --program build/coverage/shxlate --convert-only
	node tests/fuzz/coverage.mjs build/coverage
