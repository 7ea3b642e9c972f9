# How the program, and the tools that share its objects, are linked. Starting a process costs more than a conversion:
# loading libraries takes longest, and next glibc's questions to the processor, each of which traps in a virtual machine.
# So a release is static and uses musl, as far as the system allows. `make LINKING=` gives an ordinary dynamic program.
MUSL_CC = REALGCC=$(CC) musl-gcc -idirafter /usr/include
MUSL_LIBRARIES = $(wildcard packaging/musl/*.c) -Wl,--wrap=memcpy $(shell $(CC) -print-file-name=libjansson.a)

# $(call links,COMPILER,LIBRARIES) is not empty if they make a static program.
links = $(shell echo 'int main(void) { return !json_dumps(json_loads("", 0, 0), 0); }' | \
	$(1) $(CFLAGS) -Werror -include jansson.h -static -x c - -x none $(2) -o /dev/null 2>/dev/null && echo yes)

PROGRAM_CC := $(CC)
PROGRAM_LIBRARIES = $(LDLIBS)
ifeq ($(MODE) $(origin LINKING),release undefined)
ifneq ($(call links,$(MUSL_CC),$(MUSL_LIBRARIES)),)
PROGRAM_CC := $(MUSL_CC)
PROGRAM_LIBRARIES := $(MUSL_LIBRARIES)
LINKING := -static
else ifneq ($(call links,$(CC),$(LDLIBS)),)
LINKING := -static
endif
endif

# A static program has objects of its own, which are not position-independent.
program_objects_of = $(patsubst %.c,$(BUILD)/$(if $(LINKING),program,objects)/%.o,$(1))
link_program = $(PROGRAM_CC) $(ALL_CFLAGS) $(if $(LINKING),-fno-pic -fno-pie) $(LINKING) $(LDFLAGS) -pthread -o $@ $^ $(PROGRAM_LIBRARIES)
