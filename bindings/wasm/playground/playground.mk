# make playground           build/playground.html, one file that works offline
# make playground-test      its tests, in the chromium on PATH or in CHROMIUM
# make playground-picture   the README's screenshot

PLAYGROUND_DIR := bindings/wasm/playground
PLAYGROUND     := build/playground.html

.PHONY: playground playground-test playground-picture
playground: $(PLAYGROUND)

$(PLAYGROUND): $(WASM) $(NODE_TOOLS) $(wildcard bindings/wasm/*.js docs/samples/tower.*) \
               $(shell find $(PLAYGROUND_DIR) -type f)
	node $(PLAYGROUND_DIR)/build.js $@

playground-test: $(PLAYGROUND)
	node --test --test-reporter=spec tests/playground/all.js

playground-picture: $(PLAYGROUND)
	node tests/playground/picture.js docs/playground.png
