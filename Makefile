# make                 build/dungeon.so (.dylib on macOS, .dll for Windows); installs nothing
# make deps demo       install what is missing, then run the demo
# make deps test       install what is missing, then run the tests
# make bench           the benchmark; BENCH=main_job runs one part
# make install         with PREFIX and DESTDIR; `uninstall` undoes it
# make deps dist       the source, the single file, the wheel and the npm package, in dist/
# make deps-web playground   build/playground.html, the extension in one page
# tests/checks/checks.mk has the deeper checks.

VERSION := $(shell sed -n 's/.*DUNGEON_VERSION "\(.*\)"/\1/p' ext/dungeon.h)
BUILD   ?= build
PREFIX  ?= /usr/local
LIBDIR  ?= $(PREFIX)/lib
CFLAGS  ?= -O2
TCLSH   ?= tclsh
SQLITE3 ?= sqlite3
# The system's Python, since others often cannot load extensions.
PYTHON  ?= $(firstword $(wildcard /usr/bin/python3) python3)

WARNINGS := -Wall -Wextra -Wshadow -Wvla -Wstrict-prototypes
# Without the alignment, a tiny grid takes up to a tenth longer, as code elsewhere happens to fall.
COMPILE   = $(CC) -std=c11 -falign-functions=64 $(WARNINGS) $(CPPFLAGS) $(CFLAGS)
SOURCES  := ext/dungeon.c $(sort $(wildcard ext/*/*.c ext/*/*/*.c))
HEADERS  := $(wildcard ext/*.h ext/*/*.h ext/*/*/*.h)

# If loading fails half way, SQLite unloads the library under the functions that it has already
# registered; `nodelete` prevents that.
TARGET := $(shell $(CC) -dumpmachine 2>/dev/null)
ifneq ($(findstring darwin,$(TARGET)),)
  SUFFIX := dylib
  SHARED := -dynamiclib
else ifneq ($(findstring mingw,$(TARGET))$(findstring windows,$(TARGET)),)
  SUFFIX := dll
  # Clang does not find the libgcc of Debian's MinGW by itself.
  LIBGCC := $(shell $(TARGET:%-windows-gnu=%-mingw32)-gcc -print-libgcc-file-name 2>/dev/null)
  SHARED := -shared -static-libgcc $(if $(LIBGCC),-L'$(LIBGCC:%/libgcc.a=%)')
else
  SUFFIX := so
  SHARED := -shared -fPIC -Wl,-z,nodelete
endif
EXTENSION := $(BUILD)/dungeon.$(SUFFIX)

.PHONY: all deps demo test bench picture install uninstall dist clean
.DELETE_ON_ERROR:

TEST_PROGRAMS := $(EXTENSION) $(BUILD)/stress/dungeon.$(SUFFIX) \
  $(addprefix $(BUILD)/,inside checks copies edits faults guards levels queries progress threads)

# Installing has to come before building. Half of `make test` is compiling, so that gets two jobs.
ifeq ($(MAKELEVEL) $(filter-out deps,$(MAKECMDGOALS)),0 test)
MAKEFLAGS += -j2
$(TEST_PROGRAMS): | $(filter deps,$(MAKECMDGOALS))
else ifneq ($(filter deps%,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

all: $(EXTENSION)

# Everything is built from one file, so that what is tested is what is shipped.
$(BUILD)/dungeon.c: $(SOURCES) $(HEADERS) ext/amalgamate.awk
	@mkdir -p $(@D)
	@awk -v lines=1 -f ext/amalgamate.awk $(SOURCES) > $@

$(EXTENSION): $(BUILD)/dungeon.c
	$(COMPILE) -fvisibility=hidden $(SHARED) $(LDFLAGS) $< -o $@

$(BUILD)/libdungeon.a: $(BUILD)/dungeon.c
	$(COMPILE) -DSQLITE_CORE -fPIC -c $< -o $(BUILD)/dungeon.o
	$(AR) rcs $@ $(BUILD)/dungeon.o

deps:
	@sh tests/checks/deps.sh test $(filter dist,$(MAKECMDGOALS))

demo: $(EXTENSION)
	@$(SQLITE3) -bail -init /dev/null -cmd '.load $(BUILD)/dungeon' :memory: < sql/demo.sql

test: $(TEST_PROGRAMS)
	$(TCLSH) tests/run.tcl $(BUILD) $(TESTS)

$(BUILD)/peers.$(SUFFIX): tests/bench/peers.cpp
	$(CXX) -std=c++17 -O3 -march=native -Wall -Wextra $(SHARED) $< -o $@ -lsimdjson

bench: $(EXTENSION) $(BUILD)/peers.$(SUFFIX)
	@$(PYTHON) -B tests/bench $(BENCH)

picture: $(EXTENSION)
	$(SQLITE3) -bail -init /dev/null -cmd '.load $(BUILD)/dungeon' :memory: < docs/crypt.sql
	$(SQLITE3) -bail -init /dev/null -cmd '.load $(BUILD)/dungeon' :memory: < docs/tower.sql
	$(SQLITE3) -bail -init /dev/null -cmd '.load $(BUILD)/dungeon' :memory: < docs/pictures.sql

clean:
	rm -rf $(BUILD) dist

-include bindings/wasm/wasm.mk
include bindings/packaging.mk
# The packages come without the tests.
-include tests/checks/checks.mk
