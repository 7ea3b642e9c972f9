# Each of these installs what it needs first, so it calls make again to build.
.PHONY: test demo lint

test:
	tests/install.sh build test
	$(MAKE) all
	node tests/run.mjs --program $(BUILD)/shxlate $(TESTS)

demo:
	tests/install.sh build
	$(MAKE) all
	$(BUILD)/shxlate corpus/bloom.fx -t wgsl -o $(BUILD)/demo/
	@cat $(BUILD)/demo/bloom.wgsl
	@echo "Wrote $(BUILD)/demo/bloom.wgsl and $(BUILD)/demo/bloom.manifest.json"

lint:
	tests/install.sh build lint
	$(MAKE) $(GRAMMARS)
	.ci/lint
