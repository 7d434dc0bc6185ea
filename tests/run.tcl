# Runs the tests: tclsh tests/run.tcl BUILD_FOLDER [TOPIC ...]
# A topic is the name of a .test file; none means all.

encoding system utf-8
set root [file dirname [file dirname [file normalize [info script]]]]
set topics [lassign $argv build]
set build [file normalize $build]
set argv {}

source -encoding utf-8 $root/tests/support/harness.tcl
source -encoding utf-8 $root/tests/support/oracle.tcl
source -encoding utf-8 $root/tests/support/games.tcl
source -encoding utf-8 $root/tests/support/editors.tcl
source -encoding utf-8 $root/tests/support/projects.tcl

if {$topics eq {}} {
  set topics [lmap path [lsort [glob $root/tests/*.test]] {file rootname [file tail $path]}]
}
foreach topic $topics {
  expr {srand(174)}
  source -encoding utf-8 $root/tests/$topic.test
}
exit [finish]
