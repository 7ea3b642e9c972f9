# Each folder of runtime/lib that is named here is a family of stand-in headers.
STAND_INS := $(sort $(shell find $(wildcard runtime/lib/reshade runtime/lib/unity) /dev/null -type f -not -name '*.md'))
GENERATED_SOURCES += $(GENERATED)/stand_in_index.c

$(BUILD)/index_stand_ins: $(call objects_of,tools/index_stand_ins.c $(wildcard base/*.c) $(GENERATED)/frontend/preprocessor/lexer.c)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ -lm

$(GENERATED)/stand_in_index.c: $(BUILD)/index_stand_ins $(STAND_INS)
	$< runtime/lib/ $(STAND_INS) > $@
