# `render` and `diff` are a program of their own, built where EGL, OpenGL and stb's image library are installed.
RENDER_PACKAGES := egl opengl stb
RENDER_OBJECTS := $(patsubst %.c,$(BUILD)/objects/%.o,$(wildcard runtime/gl/*.c base/*.c) driver/naming.c \
    $(addprefix driver/cli/,includes.c reading.c system.c writing.c))

$(BUILD)/shxlate-render: $(RENDER_OBJECTS)
	$(CC) $(ALL_CFLAGS) $(LDFLAGS) -o $@ $^ $(LDLIBS) $(shell pkg-config --libs $(RENDER_PACKAGES))

ifeq ($(shell pkg-config --exists $(RENDER_PACKAGES) 2>/dev/null && echo found),found)
all: $(BUILD)/shxlate-render
endif

-include $(RENDER_OBJECTS:.o=.d)
