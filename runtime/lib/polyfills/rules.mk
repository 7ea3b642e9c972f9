GENERATED_SOURCES += $(GENERATED)/polyfill_table.c

$(GENERATED)/polyfill_table.c:
	@mkdir -p $(@D)
	printf '#include "ir/passes/polyfill_table.h"\nconst PolyfillNode polyfill_nodes[1];const PolyfillLiteral polyfill_literals[1];const PolyfillVariable polyfill_variables[1];const Polyfill polyfills[1];\n' > $@
