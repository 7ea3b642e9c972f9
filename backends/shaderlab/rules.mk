$(GENERATED)/unity_script.c: runtime/unity/Runner.cs.in
	@mkdir -p $(@D)
	$(call embed,unity_script_template)

GENERATED_SOURCES += $(GENERATED)/unity_script.c
