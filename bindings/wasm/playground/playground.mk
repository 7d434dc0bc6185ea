# make playground           build/playground.html, one file that works offline
# make playground-test      its tests, in the chromium on PATH or in CHROMIUM
# make playground-lint      its types and style
# make playground-picture   the README's screenshot

PLAYGROUND_DIR := bindings/wasm/playground
PLAYGROUND     := build/playground.html

.PHONY: playground playground-test playground-lint playground-picture
playground: $(PLAYGROUND)

$(PLAYGROUND): $(WASM) $(NODE_TOOLS) $(wildcard bindings/wasm/*.js docs/samples/tower.*) \
               $(shell find $(PLAYGROUND_DIR) -type f)
	node $(PLAYGROUND_DIR)/build.js $@

playground-test: $(PLAYGROUND)
	node --test --test-reporter=spec tests/playground/all.mjs

playground-lint: $(WASM) $(NODE_TOOLS)
	node_modules/.bin/tsc -p $(PLAYGROUND_DIR)
	node_modules/.bin/eslint -c $(PLAYGROUND_DIR)/eslint.config.js $(PLAYGROUND_DIR) tests/playground

playground-picture: $(PLAYGROUND)
	node tests/playground/picture.mjs docs/playground.png
