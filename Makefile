# MODE is release, debug (unoptimised, with the IR verifier) or sanitize (debug, under AddressSanitizer and UBSan).
MODE ?= release
BUILD ?= $(if $(filter release,$(MODE)),build,build/$(MODE))
GENERATED := $(BUILD)/generated

FLAGS_release := -O2 -flto=auto
FLAGS_debug := -O0 -g -DSHX_VERIFY
FLAGS_sanitize := -O1 -g -DSHX_VERIFY -fsanitize=address,undefined -fno-sanitize-recover=all
# Without NDEBUG a lemon parser has globals.
ALL_CFLAGS = -std=c11 -Wall -Wextra -Werror -DNDEBUG -I. -I$(GENERATED) $(FLAGS_$(MODE)) $(CFLAGS)
LDLIBS += -l:libjansson.a -lm

SOURCE_FOLDERS := $(wildcard base ir frontend backends driver)
find_sources = $(sort $(shell find $(SOURCE_FOLDERS) -name '$(1)'))
GRAMMARS := $(patsubst %.y,$(GENERATED)/%.c,$(call find_sources,*.y))
LEXERS := $(patsubst %.re,$(GENERATED)/%.c,$(call find_sources,*.re))
objects_of = $(patsubst %.c,$(BUILD)/objects/%.o,$(1))
OBJECTS = $(call objects_of,$(call find_sources,*.c) $(GRAMMARS) $(LEXERS) $(GENERATED_SOURCES))

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all clean
all: $(BUILD)/shxlate

# A folder's own rules add to GENERATED_SOURCES, or add targets.
include $(sort $(shell find . -name rules.mk -not -path './build/*' -not -path '*/node_modules/*'))

$(BUILD)/shxlate: $(OBJECTS)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS)

$(BUILD)/objects/%.o: %.c | $(GRAMMARS)
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(GENERATED)/%.c: %.y
	@mkdir -p $(@D)
	lemon -q -d$(@D) $<

$(GENERATED)/%.c: %.re
	@mkdir -p $(@D)
	re2c -W -Werror --no-generation-date -o $@ $<

clean:
	$(RM) -r build

-include $(OBJECTS:.o=.d)
