# A test reads as name, SQL, expected:
#
#     do_sql "one healing cell" {SELECT dungeon_min_hp('[[100]]')} 1
#     do_error "no rows" {SELECT dungeon_min_hp('[]')} {dungeon_min_hp: *no rows}
#
# In the SQL, :g is the classic grid. Every query runs on the best kernel and on its portable twin,
# and goes with its answer into BUILD/transcript, for drivers/replay.c to repeat on other hosts.

package require Tcl 8.6
package require sqlite3
package require tcltest 2

set classic {'[[-2,-3,3],[-5,-10,1],[10,30,-5]]'}
set transcript [open $build/transcript.[file tail [lindex $topics 0]] wb]

proc connect {name {kernel best} {path :memory:}} {
  set ::env(DUNGEON_KERNEL) $kernel
  sqlite3 $name $path
  $name nullvalue NULL
  $name enable_load_extension 1
  $name eval {SELECT load_extension($::build || '/dungeon')}
}

proc answer_on {kernel sql} {
  connect scratch $kernel
  try {
    scratch eval $sql
  } on error message {
    list error $message
  } finally {
    scratch close
  }
}

# The values of all rows, or "error MESSAGE". Each call has a database of its own.
proc answer {sql} {
  set sql [regsub -all {:g\M} $sql $::classic]
  set answer [answer_on best $sql]
  set twin [answer_on portable $sql]
  if {$answer ne $twin} {return [list the kernels differ: $answer $twin]}
  puts -nonewline $::transcript [encoding convertto utf-8 "$sql\0[join $answer |]\0"]
  return $answer
}

proc do_test {name script expected} {
  uplevel 1 [list tcltest::test "$::topic: $name" {} -body $script -result $expected]
}

proc do_sql {name sql expected} {
  do_test $name [list answer $sql] [list {*}$expected]
}

# In the pattern, only * is special.
proc do_error {name sql pattern} {
  set pattern [string map {\\ \\\\ [ \\[ ] \\] ? \\?} $pattern]
  tcltest::test "$::topic: $name" {} -body [list apply {{sql} {join [answer $sql]}} $sql] \
      -match glob -result "error $pattern"
}

# Runs `script` so many times. It calls `agree`, and the first disagreement fails the test.
proc do_random {name times script} {
  do_test $name [list apply [list {} "
    set ::agreements 0
    for {set round 0} {\$round < $times} {incr round} {$script}
    expr {\$::agreements >= $times}"]] 1
}

proc agree {sql expected} {
  set found [answer $sql]
  if {$found ne [list {*}$expected]} {
    error "[string range $sql 0 2000]\ngives    $found\nexpected $expected"
  }
  incr ::agreements
}

proc quote {text} {return '[string map {' ''} $text]'}
proc blob {bytes} {return x'[binary encode hex $bytes]'}

proc read_file {path} {
  set file [open $path]
  fconfigure $file -encoding utf-8
  try {read $file} finally {close $file}
}

proc functions_missing_from {text} {
  set names [answer_on best {
    SELECT name FROM pragma_function_list UNION SELECT name FROM pragma_module_list
  }]
  lmap name [lsearch -all -inline $names dungeon*] {
    if {[string first $name\( $text] >= 0} continue
    set name
  }
}

proc finish {} {
  close $::transcript
  set passed $tcltest::numTests(Passed)
  set failed $tcltest::numTests(Failed)
  puts "$passed passed, $failed failed"
  expr {$failed > 0 || $passed == 0}
}
