VERSION := $(shell sed -n 's/.*define SHX_VERSION "\(.*\)"/\1/p' driver/shxlate.h)
# Until 1.0 a minor version may change the structs of shxlate.h.
SONAME := libshxlate.so.$(basename $(VERSION))
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
DATADIR ?= $(PREFIX)/share
OBJCOPY ?= objcopy

.PHONY: libraries install uninstall dist windows npm
libraries: $(BUILD)/libshxlate.a $(BUILD)/libshxlate.so

$(BUILD)/objects/whole.o: $(OBJECTS)
	$(CC) $(ALL_CFLAGS) -r -nostdlib $(if $(findstring clang,$(shell $(CC) --version)),,-flinker-output=nolto-rel) -o $@ $^

# One object, with Jansson in it, in which only the shx_ symbols can be seen.
$(BUILD)/libshxlate.a: $(BUILD)/objects/whole.o
	$(CC) $(LDFLAGS) -r -nostdlib -o $(<D)/shxlate.o $< -l:libjansson.a
	$(OBJCOPY) --wildcard --keep-global-symbol='shx_*' $(<D)/shxlate.o
	$(RM) $@
	$(AR) rcs $@ $(<D)/shxlate.o

$(BUILD)/libshxlate.so: $(BUILD)/objects/whole.o
	$(CC) $(FLAGS_$(MODE)) $(LDFLAGS) -shared -Wl,-soname,$(SONAME) -o $@ $< -ljansson -lm
	ln -sf libshxlate.so $(BUILD)/$(SONAME)

# The manual page and the completions are made from the program's own --help.
DESCRIPTIONS := $(addprefix $(BUILD)/,shxlate.1 shxlate.bash shxlate.fish shxlate.zsh)
$(DESCRIPTIONS): $(BUILD)/shxlate packaging/unix/describe.awk
	$< --help | awk -v form=$(suffix $@) -v version=$(VERSION) -f packaging/unix/describe.awk > $@

# $(call put,MODE,FILE,DESTINATION) and $(call fill,TEMPLATE,DESTINATION)
put = install -D -m $(1) $(2) "$(DESTDIR)$(3)"
fill = mkdir -p "$$(dirname "$(DESTDIR)$(2)")" && sed -e 's|@VERSION@|$(VERSION)|' -e 's|@SONAME@|$(SONAME)|' \
	-e 's|@BINDIR@|$(BINDIR)|' -e 's|@LIBDIR@|$(LIBDIR)|' -e 's|@INCLUDEDIR@|$(INCLUDEDIR)|' $(1) > "$(DESTDIR)$(2)"
CMAKEDIR = $(LIBDIR)/cmake/shxlate

install: all libraries $(DESCRIPTIONS)
	$(call put,755,$(BUILD)/shxlate,$(BINDIR)/shxlate)
	[ ! -f $(BUILD)/shxlate-render ] || $(call put,755,$(BUILD)/shxlate-render,$(BINDIR)/shxlate-render)
	$(call put,644,driver/shxlate.h,$(INCLUDEDIR)/shxlate.h)
	$(call put,644,$(BUILD)/libshxlate.a,$(LIBDIR)/libshxlate.a)
	$(call put,755,$(BUILD)/libshxlate.so,$(LIBDIR)/$(SONAME))
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libshxlate.so"
	$(call fill,packaging/unix/shxlate.pc.in,$(LIBDIR)/pkgconfig/shxlate.pc)
	$(call fill,packaging/unix/shxlate-config.cmake.in,$(CMAKEDIR)/shxlate-config.cmake)
	$(call fill,packaging/unix/shxlate-config-version.cmake.in,$(CMAKEDIR)/shxlate-config-version.cmake)
	$(call put,644,$(BUILD)/shxlate.1,$(DATADIR)/man/man1/shxlate.1)
	$(call put,644,$(BUILD)/shxlate.bash,$(DATADIR)/bash-completion/completions/shxlate)
	$(call put,644,$(BUILD)/shxlate.fish,$(DATADIR)/fish/vendor_completions.d/shxlate.fish)
	$(call put,644,$(BUILD)/shxlate.zsh,$(DATADIR)/zsh/site-functions/_shxlate)
	$(call put,644,-t,$(DATADIR)/doc/shxlate) LICENSE $(wildcard docs/*.*)

uninstall:
	$(RM) $(foreach file,shxlate shxlate-render,"$(DESTDIR)$(BINDIR)/$(file)") "$(DESTDIR)$(INCLUDEDIR)/shxlate.h" \
		$(foreach file,libshxlate.a libshxlate.so $(SONAME) pkgconfig/shxlate.pc,"$(DESTDIR)$(LIBDIR)/$(file)") \
		$(foreach file,man/man1/shxlate.1 bash-completion/completions/shxlate fish/vendor_completions.d/shxlate.fish \
			zsh/site-functions/_shxlate,"$(DESTDIR)$(DATADIR)/$(file)")
	$(RM) -r "$(DESTDIR)$(CMAKEDIR)" "$(DESTDIR)$(DATADIR)/doc/shxlate"

# Of the last commit.
dist:
	@mkdir -p $(BUILD)
	git archive --prefix=shxlate-$(VERSION)/ -o $(BUILD)/shxlate-$(VERSION).tar.gz HEAD

# Windows and WebAssembly share the native build's generated sources, and compile Jansson themselves.
JANSSON ?= $(or $(SHXLATE_TOOLS),$(HOME)/.cache/shxlate-tools)/jansson
# OPTIMIZE=-O0 builds them faster.
JANSSON_PARTS := dump error hashtable hashtable_seed load memory pack_unpack strbuffer strconv utf value
CROSS_SOURCES = $(filter-out base/wide_text.c,$(LIBRARY_SOURCES)) $(JANSSON_PARTS:%=$(BUILD)/jansson/%.c)
CROSS_CFLAGS = $(BASE_CFLAGS) -I$(BUILD)/jansson -DHAVE_CONFIG_H -w

$(BUILD)/jansson/jansson.h:
	@[ -d $(JANSSON)/src ] || { echo "Set JANSSON to Jansson's source, or run tests/install.sh packaging." >&2; exit 1; }
	mkdir -p $(@D)
	sed -e 's/@json_inline@/inline/; s/@json_have_[a-z_]*@/1/' $(JANSSON)/src/jansson_config.h.in > $(@D)/jansson_config.h
	echo '#define HAVE_STDINT_H 1' > $(@D)/jansson_private_config.h
	cp $(JANSSON)/LICENSE $(filter-out %/jansson_config.h,$(wildcard $(JANSSON)/src/*.[ch])) $(@D)
$(JANSSON_PARTS:%=$(BUILD)/jansson/%.c): $(BUILD)/jansson/jansson.h ;

MINGW ?= x86_64-w64-mingw32-
WINDOWS_OBJECTS = $(patsubst %.c,$(BUILD)/windows/%.o,$(CROSS_SOURCES) $(filter-out %/system.c,$(COMMAND_SOURCES)) \
	$(wildcard packaging/windows/*.c))
windows: $(BUILD)/shxlate.exe

$(BUILD)/windows/%.o: %.c | $(GRAMMARS) $(BUILD)/jansson/jansson.h
	@mkdir -p $(@D)
	$(MINGW)gcc $(CROSS_CFLAGS) $(or $(OPTIMIZE),-O2) -MMD -MP -c -o $@ $<

$(BUILD)/shxlate.exe: $(WINDOWS_OBJECTS) packaging/windows/shxlate.manifest
	echo '1 24 "packaging/windows/shxlate.manifest"' | $(MINGW)windres -o $(BUILD)/windows/manifest.o
	$(MINGW)gcc -static -s -pthread -Wl,--stack,8388608 -o $@ $(WINDOWS_OBJECTS) $(BUILD)/windows/manifest.o

npm: $(BUILD)/shxlate-$(VERSION).tgz

# What every conversion runs through is compiled for speed, and the rest for size.
WASM_HOT := base/% $(foreach folder,frontend/preprocessor frontend/c_family,$(folder)/% $(GENERATED)/$(folder)/%) backends/printer/% \
	$(addprefix ir/,build.c features.c module.c types.c walk.c passes/sequence%)
WASM_SOURCES = $(CROSS_SOURCES) packaging/npm/bridge.c
WASM_CFLAGS = $(foreach flag,$(CROSS_CFLAGS),$(if $(filter -I%,$(flag)),-I$(abspath $(flag:-I%=%)),$(flag))) \
	-msimd128 -mbulk-memory -msign-ext -mnontrapping-fptoint
wasm_sources_in = $(foreach source,$(WASM_SOURCES),$(if $(filter $(1),$(dir $(source))),$(source)))
# $(call compile_wasm,LEVEL,SOURCES)
compile_wasm = $(if $(2),cd $(@D) && emcc -c $(WASM_CFLAGS) $(or $(OPTIMIZE),$(1) -flto) $(abspath $(2)))

# A folder at a time, since starting emcc takes longer than compiling a file. The native objects stand for the headers.
.SECONDEXPANSION:
$(BUILD)/wasm/%/compiled: $$(call objects_of,$$(filter $$(LIBRARY_SOURCES),$$(call wasm_sources_in,$$*/))) $$(call wasm_sources_in,$$*/) \
		driver/shxlate.h $(BUILD)/jansson/jansson.h
	@mkdir -p $(@D)
	$(call compile_wasm,-O2,$(filter $(WASM_HOT),$(call wasm_sources_in,$*/)))
	$(call compile_wasm,-Oz,$(filter-out $(WASM_HOT),$(call wasm_sources_in,$*/)))
	@touch $@

# Debian's Emscripten needs modules from a folder that only Debian's own Node.js searches.
$(BUILD)/npm/core.js: $(patsubst %,$(BUILD)/wasm/%compiled,$(sort $(dir $(WASM_SOURCES)))) packaging/npm/imports.cjs
	@mkdir -p $(@D)
	NODE_PATH=/usr/share/nodejs emcc $(or $(OPTIMIZE),-Oz) -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sENVIRONMENT=web -sASSERTIONS=0 -sFILESYSTEM=0 \
		-sALLOW_MEMORY_GROWTH -sMALLOC=emmalloc -sEXPORTED_FUNCTIONS=_bridge_convert,_shx_free,_malloc,_free --js-library packaging/npm/imports.cjs \
		-o $@ $(WASM_SOURCES:%.c=$(BUILD)/wasm/%.o)

NPM_FILES := $(addprefix packaging/npm/,index.js index.d.ts disk.js disk.d.ts vite.js vite.d.ts client.d.ts playground)
$(BUILD)/shxlate-$(VERSION).tgz: $(BUILD)/npm/core.js $(NPM_FILES) $(wildcard packaging/npm/playground/* packaging/npm/*.in)
	cp -r $(NPM_FILES) LICENSE $(<D)
	cp docs/javascript.md $(<D)/README.md
	cp $(BUILD)/jansson/LICENSE $(<D)/LICENSE.jansson
	mkdir -p $(<D)/runtime && cp runtime/web/*.js runtime/web/*.d.ts $(<D)/runtime
	node $$(node -p 'require.resolve("typescript/bin/tsc")') --allowJs --declaration --emitDeclarationOnly --noCheck \
		--target es2023 --module nodenext --types @webgpu/types --outDir $(<D)/runtime runtime/web/effect.js
	sed -i 's|\.\./\.\./runtime/web/|./runtime/|' $(<D)/*.d.ts
	sed 's/@VERSION@/$(VERSION)/' packaging/npm/package.json.in > $(<D)/package.json
	cd $(<D) && npm pack --silent --pack-destination ..

-include $(wildcard $(WINDOWS_OBJECTS:.o=.d))
