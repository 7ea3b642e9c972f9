# Converts each shader to WGSL, and again whenever it or a file that it includes changes.
SHXLATE ?= shxlate
SHADERS := $(wildcard shaders/*.frag)
OUTPUTS := $(SHADERS:shaders/%=out/%.wgsl)

all: $(OUTPUTS)

out/%.wgsl: shaders/%
	$(SHXLATE) $< -t wgsl -o $@ --manifest out/$*.manifest.json --depfile out/$*.d

-include $(OUTPUTS:.wgsl=.d)
