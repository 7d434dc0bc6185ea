# Joins the sources into one file, each header in place of its first #include.
#
#     awk -v lines=1 -f ext/amalgamate.awk ext/dungeon.c ext/*/*.c ext/*/*/*.c
#
# With lines=1, #line directives lead debuggers and coverage back to the sources.

function mark(path, number) {
  if (lines) printf "#line %d \"%s\"\n", number, path
}

# A header that is included inside an #if may not have been read, so it is copied again at its next
# #include, where its own guard decides. `depth` counts the open conditions, less those guards.
function copy(path, depth,    line, number, parts, status) {
  if (path in copied) return
  if (depth == 0) copied[path] = 1
  printf "/****** %s ******/\n", path
  mark(path, 1)
  while ((status = (getline line < path)) > 0) {
    number++
    if (line ~ /^#if/ && line !~ /^#ifndef DUNGEON_([A-Z0-9_]*_)?H$/) depth++
    if (line ~ /^#endif/) depth--
    if (line !~ /^#include "/) {
      print line
      continue
    }
    split(line, parts, "\"")
    copy("ext/" parts[2], depth)
    mark(path, number + 1)
  }
  if (status < 0) exit 1
  close(path)
}

BEGIN {
  print "/* sqlite-dungeon in one file, generated from ext/."
  print "**"
  while ((getline line < "LICENSE") > 0) print (line == "" ? "**" : "** " line)
  print "*/"
  print "#define DUNGEON_SINGLE_FILE"
  for (i = 1; i < ARGC; i++) copy(ARGV[i], 0)
}
