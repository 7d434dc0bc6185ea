# Writes small files as Tiled and LDtk do. Their cells are 10 pixels wide.

proc tmx {cols rows inside {more {}}} {
  quote "<map width=\"$cols\" height=\"$rows\" tilewidth=\"10\" tileheight=\"10\" $more>$inside</map>"
}
proc tile_layer {name numbers {more {}}} {
  return "<layer name=\"$name\" $more><data encoding=\"csv\">[join $numbers ,]</data></layer>"
}
proc object_layer {args} {return "<objectgroup name=\"Things\">[join $args {}]</objectgroup>"}
proc thing {name x y {width 10} {height 10}} {
  return "<object name=\"$name\" x=\"$x\" y=\"$y\" width=\"$width\" height=\"$height\"/>"
}
proc packed_layer {bytes {compression zlib}} {
  return "<layer name=\"L\"><data encoding=\"base64\" compression=\"$compression\">
    [binary encode base64 $bytes]</data></layer>"
}

proc tmj {cols rows layers {more {}}} {
  quote "{layers:\[$layers\], width:$cols, height:$rows, tilewidth:10, tileheight:10, $more}"
}

proc ldtk_layer {name type cols rows inside {size 10}} {
  return "{__identifier:\"$name\", __type:\"$type\", __cWid:$cols, __cHei:$rows, __gridSize:$size, $inside}"
}
proc ldtk_level {name args} {return "{identifier:\"$name\", layerInstances:\[[join $args ,]\]}"}
proc ldtk {levels {more {}}} {quote "{levels:\[[join $levels ,]\], $more}"}

proc do_things {name source expected {columns {row, col, name}}} {
  do_sql $name "SELECT $columns FROM dungeon_tiles($source)" $expected
}
proc do_bad_file {name source pattern} {
  do_error $name "SELECT * FROM dungeon_tiles($source)" "dungeon_tiles: $pattern"
}

# What each cell of a level without keys or fights does, as a grid.
proc do_cells {name source tiles expected {more {}}} {
  do_sql $name "SELECT dungeon_group_grid(row, col, value) FROM dungeon_cells($source, '{tiles:{$tiles}, $more}')" [list $expected]
}
proc do_best {name source tiles expected {more {}}} {
  do_sql $name "SELECT coalesce(best, cause, reason) FROM dungeon_solve($source, '{tiles:{$tiles}, moves:\"any\", $more}')" $expected
}
proc do_refusal {name source tiles pattern {more {}}} {
  do_error $name "SELECT dungeon_min_hp($source, '{tiles:{$tiles}, moves:\"any\", $more}')" "dungeon_min_hp: $pattern"
}

proc json_string {text} {return \"[string map {\\ \\\\ \" \\\" \n \\n} $text]\"}

# A bundle as SQL. `files` has paths and texts, and the text null stands for JSON's null.
proc bundle {name data files} {
  set members [lmap {path text} $files {
    string cat [json_string $path] : [expr {$text eq "null" ? $text : [json_string $text]}]
  }]
  quote "{\"name\":[json_string $name], \"data\":[json_string $data], \"files\":{[join $members ,]}}"
}
proc unquoted {sql} {string map {'' '} [string range $sql 1 end-1]}
