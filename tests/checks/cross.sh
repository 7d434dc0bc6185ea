# shellcheck shell=sh
# What the scripts of `make platforms` share. Each takes the build folder as its argument.
unset MAKEFLAGS
build=$(realpath "$1")

# Cross-compilers get SQLite's headers, and none of this system's others.
mkdir -p "$build/include"
cp /usr/include/sqlite3.h /usr/include/sqlite3ext.h "$build/include"

# cross COMPILER FOLDER FLAGS: builds the extension.
cross() { make -s CPPFLAGS="-I$build/include" CFLAGS="$3 -Werror" CC="$1" BUILD="$build/$2"; }

# host COMPILER FOLDER DRIVER LIBRARY: builds a test driver.
host() { "$1" -O1 -I"$build/include" "tests/drivers/$3.c" -o "$build/$2/$3" "$4"; }

# replays KERNEL COMMAND...: the command has to find no difference, on that kernel.
replays() {
  kernel=$1
  shift
  report=$("$@") || { echo "$report"; exit 1; }
  echo "$report" | tr -d '\r' | grep "|$kernel: .* 0 differ" || { echo "$report"; exit 1; }
}
