# Runs the tests: tclsh tests/run.tcl BUILD_FOLDER [TOPIC ...]
# A topic is the name of a .test file or of a folder of them. None means all but those in slow/.

encoding system utf-8
set root [file dirname [file dirname [file normalize [info script]]]]
set topics [lassign $argv build]
set build [file normalize $build]
set argv {}

# The whole suite runs as two processes of about equal length. Returns true if a test fails.
proc run_halves {script} {
  set searches {analysis picture search}
  set others [lmap path [lsort [glob -directory $::root/tests -tails *.test */*.test]] {
    set topic [file rootname [lindex [file split $path] 0]]
    if {$topic in [list slow {*}$searches]} continue
    set topic
  }]
  set halves [list $searches [lsort -unique $others]]
  set runs [lmap half $halves {open |[list [info nameofexecutable] $script $::build {*}$half 2>@1]}]
  set transcript [open $::build/transcript wb]
  lassign {0 0} passed failed
  foreach half $halves run $runs {
    set output [read $run]
    set has_ended [regexp {^(.*?)(\d+) passed, (\d+) failed\n$} $output - output passes failures]
    if {!$has_ended} {lassign {0 0} passes failures}
    puts -nonewline $output
    incr passed $passes
    incr failed [expr {[catch {close $run}] || !$has_ended ? max($failures, 1) : $failures}]
    set part [open $::build/transcript.[lindex $half 0] rb]
    fcopy $part $transcript
    close $part
  }
  close $transcript
  puts "$passed passed, $failed failed"
  expr {$failed > 0}
}
if {$topics eq {}} {exit [run_halves [info script]]}

source -encoding utf-8 $root/tests/support/harness.tcl
source -encoding utf-8 $root/tests/support/oracle.tcl
source -encoding utf-8 $root/tests/support/games.tcl
source -encoding utf-8 $root/tests/support/editors.tcl
source -encoding utf-8 $root/tests/support/projects.tcl
source -encoding utf-8 $root/tests/support/geometry.tcl

set files [concat {*}[lmap topic $topics {
  glob -directory $root/tests -tails $topic.test */$topic.test $topic/*.test
}]]
foreach path [lsort $files] {
  set topic [file rootname $path]
  expr {srand(174)}
  source -encoding utf-8 $root/tests/$path
}
exit [finish]
