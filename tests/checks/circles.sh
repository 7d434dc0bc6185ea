#!/bin/sh
# circles.sh BUILD SOURCE...: fails if files of the extension call each other in a circle.
set -eu
objects=$1/objects
shift
mkdir -p "$objects"
rm -f "$objects"/*.o
for source in "$@"; do
  gcc -std=c11 -Iext -c "$source" -o "$objects/$(echo "$source" | tr / -).o"
done
nm -A -g "$objects"/*.o | awk '
  { split($1, parts, ":") }
  $(NF - 1) == "U" { uses[parts[1], $NF] = 1; next }
  { home[$NF] = parts[1] }
  END { for (use in uses) { split(use, pair, SUBSEP); if (pair[2] in home) print pair[1], home[pair[2]] } }
' | tsort > /dev/null
