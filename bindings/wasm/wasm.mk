# make wasm            the extension for SQLite's WebAssembly package; it needs clang and lld
# make bench-wasm      its speed in Node
# make deps-web        install those, and the tools of the playground

WASM_CC     ?= clang
WASM_CFLAGS ?= -Os
WASM        := build/wasm/dungeon.mjs
WASM_C      := $(wildcard bindings/wasm/*.c)
# See stack.c.
STACK_A_CALL := 393216

WASM_TARGET := --target=wasm32-unknown-emscripten -msimd128 -mbulk-memory -std=c11 -nostdlibinc \
               -isystem bindings/wasm/include -isystem build/wasm/include \
               -DSQLITE_CORE -DSTACK_A_CALL=$(STACK_A_CALL)
WASM_COMPILE = $(WASM_CC) $(WASM_TARGET) $(WARNINGS) $(WASM_CFLAGS) -fPIC -fvisibility=hidden \
               -fstack-usage -c
WASM_OBJECTS := $(patsubst %.c,build/wasm/%.o,dungeon.c $(notdir $(WASM_C)))

.PHONY: wasm bench-wasm deps-web
wasm: $(WASM)

# Of the system's headers, only SQLite's two suit this target.
build/wasm/include:
	mkdir -p $@.new
	cp $$(echo '#include <sqlite3ext.h>' | $(WASM_CC) $(CPPFLAGS) -M -x c - | grep -o '[^ ]*/sqlite3[a-z]*\.h') $@.new
	mv $@.new $@

build/wasm/dungeon.o: $(BUILD)/dungeon.c | build/wasm/include
	$(WASM_COMPILE) $< -o $@

# Without -fno-builtin, a routine of libc may be compiled into a call to itself.
build/wasm/%.o: bindings/wasm/%.c | build/wasm/include
	$(WASM_COMPILE) -fno-builtin $< -o $@

build/wasm/dungeon.wasm: $(WASM_OBJECTS)
	@awk -F '\t' '{ sum += $$2 } $$3 != "static" { sum = 1e9 } END { exit sum >= $(STACK_A_CALL) }' \
	  $(^:.o=.su) || { echo "The frames together may not fit STACK_A_CALL." >&2; false; }
	"$$($(WASM_CC) -print-prog-name=wasm-ld)" --experimental-pic -shared -Bsymbolic --allow-undefined \
	  --strip-debug --export=sqlite3_dungeon_init $^ -o $@

$(WASM): build/wasm/dungeon.wasm
	printf 'export const base64 = "%s";\n' "$$(base64 < $< | tr -d '\n')" > $@

# These stay out of package.json, or an install from a git URL would fetch them all.
# From 1.65 on, Playwright sends a command that Firefox ESR does not know.
NODE_PACKAGES := @sqlite.org/sqlite-wasm@3.55.0-build1 esbuild@0.28 playwright-core@1.64 acorn@8 \
                 eslint@9 @eslint/js@9 globals@15 typescript@5 @types/node@20
NODE_TOOLS    := node_modules/.package-lock.json
$(NODE_TOOLS): bindings/wasm/wasm.mk
	npm install --silent --no-audit --no-fund --no-package-lock --ignore-scripts --no-save \
	  --save-prod $(NODE_PACKAGES)
	@touch $@

bench-wasm: $(WASM) $(NODE_TOOLS)
	@node tests/bench/webassembly.js

deps-web:
	@sh tests/checks/deps.sh test web
	@$(MAKE) -s $(NODE_TOOLS)

-include bindings/wasm/playground/playground.mk
