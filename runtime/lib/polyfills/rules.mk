POLYFILLS := $(wildcard runtime/lib/polyfills/*.hlsl)
GENERATED_SOURCES += $(GENERATED)/polyfill_table.c

# The HLSL front end, without the table that it is about to make.
$(BUILD)/front_ends.a: $(call program_objects_of,$(filter-out backends/% driver/% %/polyfill_table.c,$(LIBRARY_SOURCES)))
	@$(RM) $@
	@$(AR) rcsT $@ $^

$(BUILD)/compile_polyfills: $(call program_objects_of,tools/compile_polyfills.c) $(BUILD)/front_ends.a
	$(link_program)

$(GENERATED)/polyfill_table.c: $(BUILD)/compile_polyfills $(POLYFILLS)
	$< $(POLYFILLS) > $@
