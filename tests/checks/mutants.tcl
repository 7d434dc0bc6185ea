# tclsh tests/checks/mutants.tcl BUILD_FOLDER [PATTERN]
# Tries the mutants of mutants.list, or those whose names match, and fails if the suite passes with
# one. All are compiled into one copy of the project, and the variable MUTANT picks among them.

set root [file dirname [file dirname [file dirname [file normalize [info script]]]]]
lassign [concat $argv *] build pattern
set copy [file normalize $build]/mutants
set topics {tables search pictures design check}

proc contents {path} {
  set file [open $path rb]
  try {read $file} finally {close $file}
}
proc overwrite {path text} {
  set file [open $path wb]
  try {puts -nonewline $file $text} finally {close $file}
}

proc in {path} {set ::path ext/$path}
proc mutant {name old new} {
  if {$name ni $::names} {lappend ::names $name}
  dict lappend ::edits $::path [list $name $old $new]
}

# The first and last index of the expression. Any white space matches any other.
proc locate {text old} {
  set parts [lmap part [split $old @] {regsub -all {\s+} [regsub -all {[^\w\s]} $part {\\&}] {\\s+}}]
  if {[llength $parts] == 1} {set parts [list {} {*}$parts {}]}
  lassign $parts before expression after
  set found [regexp -all -inline -indices -- "${before}($expression)$after" $text]
  if {[llength $found] != 2} {error "[expr {[llength $found] / 2}] places match: $old"}
  lindex $found 1
}

# Only inserts text, from the end backwards, so one expression may lie within another.
proc with_switches {text edits} {
  foreach edit $edits {
    lassign $edit name old new
    lassign [locate $text $old] first last
    set new [string map [list @ ([string range $text $first $last])] $new]
    lappend inserts [list $first $last "(IS_MUTANT([lsearch -exact $::names $name]) ? ($new) : ("] \
        [list [incr last] -1 ))]
  }
  foreach insert [lsort -integer -decreasing -index 0 [lsort -integer -index 1 $inserts]] {
    lassign $insert at - words
    set text [string range $text 0 $at-1]$words[string range $text $at end]
  }
  return $text
}

proc copy_with_mutants {} {
  file delete -force $::copy
  file mkdir $::copy
  foreach part {LICENSE Makefile bindings ext tests} {file copy $::root/$part $::copy}
  dict for {path edits} $::edits {
    overwrite $::copy/$path [with_switches [contents $::root/$path] $edits]
  }
  overwrite $::copy/mutant.h {
    #include <stdlib.h>
    static int mutant;
    __attribute__((constructor)) static void pick_mutant(void) { mutant = atoi(getenv("MUTANT")); }
    #define IS_MUTANT(number) (mutant == (number))
  }
}

# The first test that fails, or nothing. Running out of time does not count as failing.
proc first_failure {number tests} {
  set ::env(MUTANT) $number
  set ::env(TCLTEST_OPTIONS) [list -match [list $tests] -verbose start]
  set run [open |[list timeout 300 [info nameofexecutable] $::root/tests/run.tcl $::copy/build \
                       {*}$::topics 2>@1]]
  set test "the start of the suite"
  while {[gets $run line] >= 0 && ![string match "==== * FAILED" $line]} {
    regexp {^---- (.*) start$} $line - test
  }
  if {![eof $run]} {
    exec kill [pid $run]
    catch {close $run}
    return $test
  }
  if {[catch {close $run} - how] && [lindex [dict get $how -errorcode] 0] eq "CHILDKILLED"} {return $test}
}

set names {}
source $root/tests/checks/mutants.list
copy_with_mutants
exec make -C $copy {CFLAGS=-O1 -w -DDUNGEON_QUICK_BUILD} {CPPFLAGS=-include mutant.h} all \
    {*}[lmap target {stress/dungeon.so checks edits faults levels queries} {string cat build/ $target}] 2>@ stderr
set failure [first_failure -1 *]
if {$failure ne ""} {error "with no mutant, this fails: $failure"}

set survivors 0
foreach number [lsearch -all $names $pattern] {
  set name [lindex $names $number]
  set failure [first_failure $number *$name*]
  if {$failure eq ""} {set failure [first_failure $number *]}
  incr survivors [expr {$failure eq ""}]
  puts [expr {$failure eq "" ? "SURVIVES: $name" : "$name\n    fails $failure"}]
}
puts "[llength [lsearch -all $names $pattern]] mutants, of which $survivors survive"
exit [expr {$survivors > 0}]
