# MODE is release, debug (unoptimised, with the IR verifier) or sanitize (debug, under AddressSanitizer and UBSan).
MODE ?= release
BUILD ?= $(if $(filter release,$(MODE)),build,build/$(MODE))
GENERATED := $(BUILD)/generated

FLAGS_release := -O2 -flto=auto -fPIC -fvisibility=hidden $(if $(CI),-Werror)
FLAGS_debug := -O0 -g -Werror -DSHX_VERIFY
FLAGS_sanitize := -O1 -g -Werror -DSHX_VERIFY -DSHX_SANITIZE -fsanitize=address,undefined -fno-sanitize-recover=all
# Without NDEBUG a lemon parser has globals.
BASE_CFLAGS = -std=c11 -Wall -Wextra -DNDEBUG -I. -I$(GENERATED)
ALL_CFLAGS = $(BASE_CFLAGS) $(FLAGS_$(MODE)) $(CPPFLAGS) $(CFLAGS)
LDLIBS += -l:libjansson.a -lm
include packaging/linking.mk

find_sources = $(sort $(shell find base ir frontend backends driver -name '$(1)'))
objects_of = $(patsubst %.c,$(BUILD)/objects/%.o,$(1))
GRAMMARS := $(patsubst %.y,$(GENERATED)/%.c,$(call find_sources,*.y))
LEXERS := $(patsubst %.re,$(GENERATED)/%.c,$(call find_sources,*.re))
SOURCES := $(call find_sources,*.c)
LIBRARY_SOURCES = $(filter-out driver/cli/%,$(SOURCES)) $(GRAMMARS) $(LEXERS) $(GENERATED_SOURCES)
COMMAND_SOURCES := $(filter driver/cli/%,$(SOURCES))
OBJECTS = $(call objects_of,$(LIBRARY_SOURCES))

# A recipe that writes the first prerequisite as a zero-terminated C array with the name $(1).
embed = { echo 'const unsigned char $(1)[] = {'; od -An -v -tu1 $< | sed 's/[0-9][0-9]*/&,/g'; echo '0};'; } > $@

.DELETE_ON_ERROR:
.SECONDARY:
.PHONY: all clean
all: $(BUILD)/shxlate

# A folder's own rules add to GENERATED_SOURCES, or add targets.
include $(sort $(shell find base ir frontend backends driver runtime tests tools -name rules.mk -not -path '*/node_modules/*'))
include packaging/rules.mk

$(BUILD)/shxlate: $(call program_objects_of,$(COMMAND_SOURCES) $(LIBRARY_SOURCES))
	$(link_program)

$(BUILD)/objects/%.o: %.c | $(GRAMMARS) $(BUILD)/tools-found
	@mkdir -p $(@D)
	$(CC) $(ALL_CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/program/%.o: %.c | $(GRAMMARS) $(BUILD)/tools-found
	@mkdir -p $(@D)
	$(PROGRAM_CC) $(ALL_CFLAGS) -fno-pic -fno-pie -MMD -MP -c -o $@ $<

$(GENERATED)/%.c: %.y | $(BUILD)/tools-found
	@mkdir -p $(@D)
	lemon -q -d$(@D) $<

$(GENERATED)/%.c: %.re | $(BUILD)/tools-found
	@mkdir -p $(@D)
	re2c -W -Werror --no-generation-date -o $@ $<

$(BUILD)/tools-found:
	@missing=; \
	for tool in $(firstword $(CC)) re2c lemon; do command -v $$tool >/dev/null || missing="$$missing $$tool"; done; \
	echo '#include <jansson.h>' | $(CC) $(CPPFLAGS) $(CFLAGS) -E - >/dev/null 2>&1 || missing="$$missing libjansson-dev"; \
	[ -z "$$missing" ] || { echo "The build needs:$$missing. On Debian, 'make demo' installs them." >&2; exit 1; }
	@mkdir -p $(@D) && touch $@

clean:
	$(RM) -r build

-include $(shell find $(BUILD)/objects $(BUILD)/program -name "*.d" 2>/dev/null)
