.PHONY: bench
# BENCH picks tables, as in `make bench BENCH="start growth"`.
bench: $(BUILD)/shxlate $(BUILD)/measure $(BUILD)/empty
	node tools/bench.mjs $(BUILD) $(BENCH)

$(BUILD)/measure: $(call objects_of,tools/measure.c) $(BUILD)/libshxlate.a
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ -lm

$(BUILD)/empty:
	echo 'int main(void) { return 0; }' | $(CC) -O2 -x c -o $@ -
