# Builds small Tiled and LDtk files, with cells of 10 x 10 pixels, and tests them. tmx, tmj, ldtk and
# bundle return SQL string literals; the other builders return fragments to put inside those.

proc tmx {cols rows inside {more {}}} {
  quote "<map width=\"$cols\" height=\"$rows\" tilewidth=\"10\" tileheight=\"10\" $more>$inside</map>"
}
proc tile_layer {name numbers {more {}}} {
  return "<layer name=\"$name\" $more><data encoding=\"csv\">[join $numbers ,]</data></layer>"
}
proc object_layer {args} {return "<objectgroup name=\"Things\">[join $args {}]</objectgroup>"}
# A Tiled object.
proc thing {name x y {width 10} {height 10}} {
  return "<object name=\"$name\" x=\"$x\" y=\"$y\" width=\"$width\" height=\"$height\"/>"
}
# A point in the middle of a cell of the first row. Each of `args` is NAME TYPE VALUE, or a property in XML.
proc point_with {id name col args} {
  set properties [lmap property $args {
    expr {[string match <* $property] ? $property : [format {<property name="%s" type="%s" value="%s"/>} {*}$property]}
  }]
  return "<object id=\"$id\" name=\"$name\" x=\"${col}5\" y=\"5\"><properties>[join $properties {}]</properties><point/></object>"
}
# A layer in base64. The caller has already compressed the bytes.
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
# An entity that fills one cell. `fields` is a dict from names to JSON.
proc cell_entity {name row col {fields {}} {iid {}}} {
  set instances [lmap {field value} $fields {subst {{__identifier:"$field", __value:$value}}}]
  return "{__identifier:\"$name\", iid:\"$iid\", __grid:\[$col,$row\], px:\[[expr {$col * 10}],[expr {$row * 10}]\], __pivot:\[0,0\],
    width:10, height:10, fieldInstances:\[[join $instances ,]\]}"
}
proc entity_layer {cols rows args} {ldtk_layer E Entities $cols $rows "entityInstances:\[[join $args ,]\]"}
proc ldtk_level {name args} {return "{identifier:\"$name\", layerInstances:\[[join $args ,]\]}"}
proc ldtk {levels {more {}}} {quote "{levels:\[[join $levels ,]\], $more}"}

proc drawing {cols rows args} {tmx $cols $rows [object_layer {*}$args]}

# Checks the rows of dungeon_tiles.
proc do_things {name source expected {columns {row, col, name}}} {
  do_sql $name "SELECT $columns FROM dungeon_tiles($source)" $expected
}
# Checks that dungeon_tiles fails.
proc do_bad_file {name source pattern} {
  do_error $name "SELECT * FROM dungeon_tiles($source)" "dungeon_tiles: $pattern"
}

# Checks the value of each cell, as a JSON grid. The level must have no keys or fights.
proc do_cells {name source tiles expected {more {}}} {
  do_sql $name "SELECT dungeon_group_grid(row, col, value) FROM dungeon_cells($source, '{tiles:{$tiles}, $more}')" [list $expected]
}
# Checks the least health with free movement, or else the cause of the loss.
proc do_best {name source tiles expected {more {}}} {
  do_sql $name "SELECT coalesce(best, cause, reason) FROM dungeon_solve($source, '{tiles:{$tiles}, moves:\"any\", $more}')" $expected
}
# Checks that playing the level fails.
proc do_refusal {name source tiles pattern {more {}}} {
  do_error $name "SELECT dungeon_min_hp($source, '{tiles:{$tiles}, moves:\"any\", $more}')" "dungeon_min_hp: $pattern"
}

proc json_string {text} {return \"[string map {\\ \\\\ \" \\\" \n \\n} $text]\"}

# `files` is a dict from paths to texts, where the text null stands for JSON's null.
proc bundle {name data files} {
  set members [lmap {path text} $files {
    string cat [json_string $path] : [expr {$text eq "null" ? $text : [json_string $text]}]
  }]
  quote "{\"name\":[json_string $name], \"data\":[json_string $data], \"files\":{[join $members ,]}}"
}
# Turns an SQL string literal back into its text.
proc unquoted {sql} {string map {'' '} [string range $sql 1 end-1]}
