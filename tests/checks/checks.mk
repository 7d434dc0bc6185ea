# The checks beyond `make test`; docs/testing.md says what each shows.
# `make deps-checks` installs their tools.

.PHONY: deps-bench deps-checks lint sanitize sanitize-queries coverage mutants fuzz fuzz-levels budgets small hosts platforms packages web

deps-bench deps-checks:
	@sh tests/checks/deps.sh test bench $(@:deps-%=%)

DRIVERS := $(addprefix $(BUILD)/,checks edits faults guards levels progress threads replay)
$(DRIVERS): $(BUILD)/%: tests/drivers/%.c $(wildcard tests/drivers/*.h)
	@mkdir -p $(@D)
	$(COMPILE) $(LDFLAGS) $< -o $@ -lsqlite3 -pthread

# These include the source. As whole programs, they compile only what they use.
WHOLE_PROGRAM = $(if $(findstring clang,$(shell $(CC) --version)),,-fwhole-program)
$(BUILD)/inside $(BUILD)/queries: $(BUILD)/%: tests/drivers/%.c tests/drivers/driver.h $(BUILD)/dungeon.c
	$(COMPILE) -O1 $(WHOLE_PROGRAM) -I$(BUILD) $(LDFLAGS) $< -o $@ -lsqlite3

$(BUILD)/copies: tests/drivers/copies.c tests/drivers/driver.h
	$(COMPILE) $(LDFLAGS) $< -o $@ -ldl
	cp "$$($(CC) -print-file-name=libsqlite3.$(SUFFIX))" $(BUILD)/first-sqlite.$(SUFFIX)
	cp $(BUILD)/first-sqlite.$(SUFFIX) $(BUILD)/other-sqlite.$(SUFFIX)

# See ext/base/call.h for the first, and ASSERT in ext/base/basics.h for the second.
STRESS := -DDUNGEON_STRESS -DDUNGEON_CHECKED
$(BUILD)/stress/dungeon.$(SUFFIX): $(BUILD)/dungeon.c
	@mkdir -p $(@D)
	$(COMPILE) $(STRESS) $(SHARED) $(LDFLAGS) $< -o $@

$(BUILD)/transcript: $(EXTENSION) $(wildcard tests/*.test tests/*/*.test tests/support/*.tcl)
	$(MAKE) test

C_FILES := $(SOURCES) $(wildcard tests/drivers/*.c)
.PHONY: lint-c lint-tidy lint-scripts lint-js
lint: lint-c lint-tidy lint-scripts lint-js

# cppcheck parts its definitions at semicolons, so the one that ends in one has to come last.
lint-c: $(BUILD)/dungeon.c
	clang-format --dry-run -Werror $(C_FILES) $(HEADERS) tests/drivers/*.h tests/bench/*.cpp \
	  $(WASM_C) bindings/wasm/include/*.h
	for cc in gcc clang; do $$cc -std=c11 $(WARNINGS) -Wpedantic -Werror -fsyntax-only $< || exit; done
	gcc -std=c11 $(WARNINGS) -Werror -I$(BUILD) -Iext -fsyntax-only $(C_FILES)
	sh tests/checks/circles.sh $(BUILD) $(SOURCES)
	cppcheck --quiet --error-exitcode=1 --enable=warning,style,performance,portability --inline-suppr \
	  -j 2 -Iext -D__GNUC__ -D__x86_64__ -DSQLITE_EXTENSION_INIT1= -DSQLITE_EXTENSION_INIT3= \
	  -DSTACK_A_CALL=$(STACK_A_CALL) '-DSQLITE_EXTENSION_INIT2(api)=(void)api;' $(C_FILES) $(WASM_C)

# The states that the analyser may visit from each function. This is its own default; CI allows fewer.
TIDY_NODES ?= 225000
TIDY = xargs -P 2 -I {} clang-tidy --quiet {} -- -I$(BUILD) -Iext $(WARNINGS) -fno-caret-diagnostics \
       -Xclang -analyzer-config -Xclang max-nodes=$(TIDY_NODES)
lint-tidy: $(BUILD)/dungeon.c | build/wasm/include
	printf '%s\n' $(C_FILES) | $(TIDY) -std=c11
	printf '%s\n' $(WASM_C) ext/dp/kernel/vector_*.c | $(TIDY) $(WASM_TARGET)
	clang-tidy --quiet tests/bench/peers.cpp -- -std=c++17 -fno-caret-diagnostics

lint-scripts:
	shellcheck .ci/run tests/checks/*.sh
	$(PYTHON) -m flake8 --max-line-length 100 setup.py bindings tests docs
	$(PYTHON) -m mypy --strict --allow-untyped-calls --cache-dir $(BUILD)/mypy \
	  bindings/python docs/examples/*.py

TSC := node_modules/.bin/tsc --noEmit --strict --checkJs --skipLibCheck --target es2022 --module node16
lint-js: $(NODE_TOOLS) $(WASM)
	node_modules/.bin/eslint -c tests/checks/eslint.config.cjs bindings tests
	$(TSC) --types node bindings/node/*.js bindings/wasm/*.js
	node_modules/.bin/tsc -p $(PLAYGROUND_DIR)

SANITIZERS := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -DDUNGEON_QUICK_BUILD
sanitize-queries: $(BUILD)/transcript
	$(MAKE) CC=gcc BUILD=$(BUILD)/asan CFLAGS='$(SANITIZERS) $(STRESS)' all $(BUILD)/asan/replay
	ASAN_OPTIONS=malloc_context_size=4:quarantine_size_mb=16 $(BUILD)/asan/replay $(BUILD)/asan/dungeon $<

# The sanitized suite is the longest check, so it runs in two halves that can share two cores.
.PHONY: sanitize-programs sanitize-searches sanitize-others
SEARCH_TOPICS := search analysis picture
OTHER_TOPICS  := $(filter-out $(SEARCH_TOPICS) slow,$(sort $(basename $(notdir \
  $(wildcard tests/*.test) $(patsubst %/,%,$(dir $(wildcard tests/*/*.test)))))))
sanitize-programs: sanitize-queries
	mkdir -p $(BUILD)/asan/stress && cp $(BUILD)/asan/dungeon.so $(BUILD)/asan/stress/
	$(MAKE) CC=gcc BUILD=$(BUILD)/asan CFLAGS='$(SANITIZERS) $(STRESS)' $(TEST_PROGRAMS:$(BUILD)/%=$(BUILD)/asan/%)

# tclsh is not built with the sanitizer, so its run-time library is preloaded. The C drivers check
# for leaks; Tcl leaves too many of its own.
SANITIZED_TESTS = env ASAN_OPTIONS=detect_leaks=0 LD_PRELOAD=$(shell gcc -print-file-name=libasan.so) \
                  $(TCLSH) tests/run.tcl $(BUILD)/asan
sanitize-searches: sanitize-programs
	$(SANITIZED_TESTS) $(SEARCH_TOPICS)
sanitize-others: sanitize-programs
	$(SANITIZED_TESTS) $(OTHER_TOPICS)

sanitize: sanitize-searches sanitize-others
	$(MAKE) CC=gcc BUILD=$(BUILD)/tsan CFLAGS='-O1 -g -fsanitize=thread' all $(BUILD)/tsan/threads
	$(TCLSH) tests/support/workout.tcl setarch -R $(BUILD)/tsan/threads $(BUILD)/tsan/dungeon

coverage:
	rm -rf $(BUILD)/coverage
	$(MAKE) CC=gcc BUILD=$(BUILD)/coverage CFLAGS='-O0 --coverage -DDUNGEON_STRESS'
	mkdir $(BUILD)/coverage/stress && cp $(BUILD)/coverage/dungeon.so $(BUILD)/coverage/stress/
	$(MAKE) test CC=gcc BUILD=$(BUILD)/coverage
	gcov --branch-probabilities --no-output $(BUILD)/coverage/*.gcda | awk -f tests/checks/coverage.awk

mutants:
	$(TCLSH) tests/checks/mutants.tcl $(BUILD)

# The suite's queries go past each limit that is quick to reach, and slow/budgets past the rest. A
# function has to refuse within these caps on memory and processor time, which only a runaway meets.
CAPPED := ulimit -v 3145728 && ulimit -t 600 &&
budgets: $(EXTENSION) $(BUILD)/replay $(BUILD)/transcript
	$(CAPPED) $(BUILD)/replay $(BUILD)/dungeon $(BUILD)/transcript
	$(CAPPED) $(TCLSH) tests/run.tcl $(BUILD) slow/budgets

# The build with only right/down play has to stay small, and to pass the tests of dungeon_min_hp.
SMALL := $(BUILD)/small/dungeon.$(SUFFIX)
small:
	$(MAKE) BUILD=$(BUILD)/small CPPFLAGS=-DDUNGEON_OMIT_LEVELS CFLAGS='-O2 -Werror'
	strip $(SMALL)
	@size=$$(wc -c < $(SMALL)); echo "$(SMALL) has $$size bytes"; test $$size -le 220000
	$(TCLSH) tests/run.tcl $(BUILD)/small min_hp slow/small

FUZZ_TARGETS ?= json jsonb packed csv cases map rules legend level design tiles tmx base64 inflate tmj ldtk bundle
FUZZ_OPTIONS ?= -max_total_time=600
$(BUILD)/fuzz: tests/drivers/fuzz.c tests/drivers/driver.h $(BUILD)/dungeon.c
	clang -std=c11 $(SANITIZERS) -fsanitize=fuzzer -fno-sanitize-coverage=trace-cmp $(STRESS) \
	  -DSQLITE_CORE -Iext $< $(BUILD)/dungeon.c -o $@ -lsqlite3
$(BUILD)/corpus: $(BUILD)/transcript
	$(TCLSH) tests/checks/seeds.tcl $< $@ && touch $@
fuzz: $(FUZZ_TARGETS:%=fuzz-%)
fuzz-%: $(BUILD)/fuzz $(BUILD)/corpus
	FUZZ_TARGET=$* ASAN_OPTIONS=quarantine_size_mb=8 $< $(FUZZ_OPTIONS) -max_len=5000 -timeout=10 \
	  -purge_allocator_interval=-1 -print_funcs=0 -artifact_prefix=$(BUILD)/$*- \
	  $(BUILD)/corpus/$* > $(BUILD)/fuzz-$*.log 2>&1 || { tail -n 50 $(BUILD)/fuzz-$*.log; false; }
	@echo "fuzz $*: $$(tail -n 1 $(BUILD)/fuzz-$*.log)"

# Other small levels than those of `make test`, and many more, against the oracle.
SEED ?= 1
LEVELS ?= 20000
LEVEL_KINDS := boss capped field spilling any linked corridors rooms loops towers diagonal raster mixture \
  ledges keeps streets doors market bazaar merchants tollgates giants marshes stations gates halls \
  wastes slopes
fuzz-levels: $(LEVEL_KINDS:%=levels-%)
levels-%: $(BUILD)/stress/dungeon.$(SUFFIX) $(BUILD)/levels $(BUILD)/edits $(BUILD)/checks
	$(BUILD)/levels $(BUILD)/stress/dungeon $* $(LEVELS) $(SEED)
	$(BUILD)/edits $(BUILD)/stress/dungeon $* $$(($(LEVELS) / 10)) $(SEED)
	$(BUILD)/checks $(BUILD)/stress/dungeon $* $$(($(LEVELS) / 10)) $(SEED)

hosts platforms: $(EXTENSION) $(BUILD)/replay $(BUILD)/transcript
	sh tests/checks/$@.sh $(BUILD)

web: playground-test $(BUILD)/transcript
	node --test --test-reporter=dot tests/wasm/load.test.js
	node tests/wasm/replay.js $(BUILD)/transcript

packages: dist
	PYTHON=$(PYTHON) sh tests/checks/packages.sh
