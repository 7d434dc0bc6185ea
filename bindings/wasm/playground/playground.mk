# make playground           build/playground.html, one file that works offline
# make playground-test      its tests, in chromium and firefox-esr, or those in BROWSERS
# make playground-picture   the README's screenshot

PLAYGROUND_DIR := bindings/wasm/playground
PLAYGROUND     := build/playground.html

.PHONY: playground playground-test playground-picture
playground: $(PLAYGROUND)

$(PLAYGROUND): $(WASM) $(NODE_TOOLS) $(wildcard bindings/wasm/*.js docs/samples/tower.*) \
               $(shell find $(PLAYGROUND_DIR) -type f)
	node $(PLAYGROUND_DIR)/build.js $@

BROWSERS ?= chromium firefox-esr
playground-test: $(PLAYGROUND)
	node --test --test-reporter=dot tests/playground/rules.js
	for browser in $(BROWSERS); do \
	  BROWSER=$$browser node --test --test-reporter=spec tests/playground/all.js || exit; \
	done

playground-picture: $(PLAYGROUND)
	node tests/playground/picture.js docs/playground.png
