$(GENERATED)/frontend/c_family/grammar.c: frontend/c_family/grammar.y frontend/c_family/grammar.template | $(BUILD)/tools-found
	@mkdir -p $(@D)
	lemon -q -T$(word 2,$^) -d$(@D) $<
	sed -E 's,^ *case ([0-9]+):,RULE(\1),; s,^ */\* \(([0-9]+)\) ,RULE(\1) &,' $@ > $@.new && mv $@.new $@
