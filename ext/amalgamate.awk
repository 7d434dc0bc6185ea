# Joins the sources into one file, each header in place of its first #include.
#
#     awk -v lines=1 -f ext/amalgamate.awk ext/dungeon.c ext/*/*.c
#
# With lines=1, #line directives lead debuggers and coverage back to the sources.

function mark(path, number) {
  if (lines) printf "#line %d \"%s\"\n", number, path
}

function copy(path,    line, number, parts, status) {
  if (path in copied) return
  copied[path] = 1
  printf "/****** %s ******/\n", path
  mark(path, 1)
  while ((status = (getline line < path)) > 0) {
    number++
    if (line !~ /^#include "/) {
      print line
      continue
    }
    split(line, parts, "\"")
    copy("ext/" parts[2])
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
  for (i = 1; i < ARGC; i++) copy(ARGV[i])
}
