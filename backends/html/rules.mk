# The page's script is the web runtime's modules joined into one, so their top-level names must all differ.
PAGE := runtime/web/page
PAGE_MODULES := $(filter-out %/main.js,$(sort $(wildcard runtime/web/*.js $(PAGE)/*.js))) $(PAGE)/main.js

$(GENERATED)/page.html: $(PAGE)/page.html $(PAGE)/page.css $(PAGE_MODULES) backends/html/without_types.awk
	@mkdir -p $(@D)
	sed -e '/^import /d' -e 's/^export //' $(PAGE_MODULES) | awk -f backends/html/without_types.awk > $@.js
	sed -e '/^@STYLE@$$/{r $(PAGE)/page.css' -e 'd;}' -e '/^@SCRIPT@$$/{r $@.js' -e 'd;}' $< > $@

$(GENERATED)/page.c: $(GENERATED)/page.html
	$(call embed,page_template)

GENERATED_SOURCES += $(GENERATED)/page.c
