# Runs the tests: tclsh tests/run.tcl BUILD_FOLDER [TOPIC ...]
# A topic is the name of a .test file or of a folder of them. None means all but those in slow/.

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
source -encoding utf-8 $root/tests/support/geometry.tcl

set files [lsearch -all -inline -not [glob -directory $root/tests -tails *.test */*.test] slow/*]
if {$topics ne {}} {
  set files [concat {*}[lmap topic $topics {
    glob -directory $root/tests -tails $topic.test */$topic.test $topic/*.test
  }]]
}
foreach path [lsort $files] {
  set topic [file rootname $path]
  expr {srand(174)}
  source -encoding utf-8 $root/tests/$path
}
exit [finish]
