$(GENERATED)/frontend/c_family/grammar.c: frontend/c_family/grammar.template
$(GENERATED)/frontend/c_family/grammar.c: LEMON_FLAGS = -Tfrontend/c_family/grammar.template
