POLYFILLS := $(wildcard runtime/lib/polyfills/*.hlsl)
GENERATED_SOURCES += $(GENERATED)/polyfill_table.c

# The HLSL front end, without the table that it is about to make.
$(BUILD)/objects/front_ends.a: $(filter-out %/polyfill_table.o $(call objects_of,$(shell find backends driver -name '*.c')),$(OBJECTS))
	@$(RM) $@
	@$(AR) rcsT $@ $^

$(BUILD)/compile_polyfills: $(call objects_of,tools/compile_polyfills.c) $(BUILD)/objects/front_ends.a
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(GENERATED)/polyfill_table.c: $(BUILD)/compile_polyfills $(POLYFILLS)
	$< $(POLYFILLS) > $@
