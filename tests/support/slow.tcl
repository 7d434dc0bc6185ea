# These tests take seconds each, so they use one kernel and stay out of `make test`.

proc do_large {name sql expected} {do_test $name [list answer_on best $sql] [list {*}$expected]}

proc do_refusal {name call pattern} {
  tcltest::test "$::topic: $name" {} -body [list join [answer_on best "SELECT $call"]] \
      -match glob -result "error dungeon_$pattern"
}
