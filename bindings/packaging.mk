# Installing, and the files of a release. The version is that of ext/dungeon.h.

INCLUDEDIR ?= $(PREFIX)/include
RELEASE    := sqlite-dungeon-$(VERSION)
STAGE      := $(BUILD)/stage
RELEASED   := CHANGELOG.md LICENSE MANIFEST.in Makefile README.md bindings docs ext package.json \
              pyproject.toml setup.py sql tests

install: $(EXTENSION) $(BUILD)/libdungeon.a
	install -d '$(DESTDIR)$(LIBDIR)/pkgconfig' '$(DESTDIR)$(INCLUDEDIR)'
	install -m 755 $(EXTENSION) '$(DESTDIR)$(LIBDIR)'
	install -m 644 $(BUILD)/libdungeon.a '$(DESTDIR)$(LIBDIR)'
	install -m 644 ext/dungeon.h '$(DESTDIR)$(INCLUDEDIR)'
	printf '%s\n' 'libdir=$(LIBDIR)' 'includedir=$(INCLUDEDIR)' \
	  'extension=$${libdir}/dungeon.$(SUFFIX)' '' 'Name: sqlite-dungeon' \
	  'Description: The least health with which a hero survives a grid, in SQL' \
	  'Version: $(VERSION)' 'Requires: sqlite3 >= 3.32' 'Cflags: -I$${includedir}' \
	  'Libs: -L$${libdir} -ldungeon' > '$(DESTDIR)$(LIBDIR)/pkgconfig/sqlite-dungeon.pc'

uninstall:
	rm -f '$(DESTDIR)$(LIBDIR)/dungeon.$(SUFFIX)' '$(DESTDIR)$(LIBDIR)/libdungeon.a' \
	  '$(DESTDIR)$(INCLUDEDIR)/dungeon.h' '$(DESTDIR)$(LIBDIR)/pkgconfig/sqlite-dungeon.pc'

# The packages are built from the unpacked source archive, which shows that it is whole. The
# wheel takes the library that was built for Node.
dist: $(WASM)
	rm -rf dist $(STAGE)
	mkdir -p dist $(STAGE)/$(RELEASE)
	awk -f ext/amalgamate.awk $(SOURCES) > dist/dungeon.c
	cp ext/dungeon.h dist/
	tar -c --exclude __pycache__ --exclude '*.egg-info' -f - $(RELEASED) | \
	  tar -x -f - -C $(STAGE)/$(RELEASE)
	tar -czf dist/$(RELEASE).tar.gz -C $(STAGE) $(RELEASE)
	mkdir -p $(STAGE)/$(RELEASE)/$(dir $(WASM))
	cp $(WASM) $(STAGE)/$(RELEASE)/$(WASM)
	cd $(STAGE)/$(RELEASE) && export MAKEFLAGS= && node bindings/node/build.js && \
	  npm pack --silent --pack-destination '$(CURDIR)/dist' && \
	  DUNGEON_LIBRARY=$$(echo build/node/*/dungeon.*) \
	  $(PYTHON) -m build --wheel --no-isolation --outdir '$(CURDIR)/dist' > wheel.log
