#!/bin/sh
# apple.sh BUILD: SQLite's headers, altered to define SQLITE_OMIT_LOAD_EXTENSION as Apple's are
# reported to.
set -eu
. tests/checks/cross.sh
folder=$build/apple
mkdir -p "$folder"
code_with() { cc -E -P -I"$1" "$build/dungeon.c" | tr -d ' \n' | tr ';' '\n'; }

# Whichever header defines it, the compiler has to see the code that all other tests have run.
# A difference is a routine to add to ext/glue/api_macros.h.
code_with "$build/include" > "$folder/usual"
for header in sqlite3.h sqlite3ext.h; do
  cp "$build"/include/*.h "$folder"
  sed -i '1i #define SQLITE_OMIT_LOAD_EXTENSION 1' "$folder/$header"
  code_with "$folder" | diff "$folder/usual" -
done

# Like Apple's linker, this one then refuses a call that goes to SQLite by name.
make -s CPPFLAGS="-I$folder" CFLAGS="-O0 -Werror" LDFLAGS=-Wl,--no-undefined BUILD="$folder"
head -z -n 1000 "$build/transcript" > "$folder/transcript"
"$build/replay" "$folder/dungeon" "$folder/transcript"
