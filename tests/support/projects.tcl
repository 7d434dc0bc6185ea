# Random Tiled and LDtk projects. random_tiled_project and random_ldtk_project each return three SQL
# literals: the level with everything embedded, the same level as a bundle of files, and rules.

# Returns a dict with a random subset of the given keys and values.
proc some_of {args} {dict filter $args script {key value} {chance 0.5}}

# A Tiled element is modelled as a dict, which can be written as XML or as JSON. Plain keys are its
# attributes, and `properties` is a nested dict. A key with a leading slash holds one child (/object),
# or a list of children under the name of the JSON array (/objects).
set element_of_array {/tiles tile /objects object /tilesets tileset}

proc element_xml {name element} {
  set attributes ""
  set inside ""
  dict for {key value} $element {
    if {$key eq "properties"} {
      append inside <properties> {*}[lmap {k v} [lsort -stride 2 $value] {subst {<property name="$k" type="int" value="$v"/>}}] </properties>
    } elseif {$key eq "/layers"} {
      foreach layer $value {append inside [element_xml [string map {tilelayer layer} [dict get $layer type]] [dict remove $layer type]]}
    } elseif {[dict exists $::element_of_array $key]} {
      foreach child $value {append inside [element_xml [dict get $::element_of_array $key] $child]}
    } elseif {[string match /* $key]} {
      append inside [element_xml [string range $key 1 end] $value]
    } elseif {$key eq "data"} {
      append inside "<data encoding=\"csv\">[join $value ,]</data>"
    } else {
      append attributes " $key=\"$value\""
    }
  }
  return <$name$attributes>$inside</$name>
}

proc element_json {name element} {
  set members [lmap {key value} $element {
    if {$key eq "properties"} {
      set json \[[join [lmap {k v} [lsort -stride 2 $value] {subst {{"name":"$k", "value":$v}}}] ,]\]
    } elseif {$key eq "/layers" || [dict exists $::element_of_array $key]} {
      set json \[[join [lmap child $value {element_json {} $child}] ,]\]
    } elseif {[string match /* $key]} {
      set json [expr {$key eq "/point" ? "true" : [element_json {} $value]}]
    } elseif {$key eq "data"} {
      set json \[[join $value ,]\]
    } else {
      set json [expr {[string is integer -strict $value] ? $value : [json_string $value]}]
    }
    string cat \"[string trimleft $key /]\": $json
  }]
  return \{[join $members ,]\}
}

proc in_any_format {name element} {[one_of element_xml element_json] $name $element}

proc random_names {} {
  some_of type [one_of Orc Lava Wall] properties [some_of a [one_of 1 2] b [one_of 1 2] c [one_of 1 2]]
}

proc random_tileset {} {
  set tiles [lmap id {0 1 2} {dict merge [list id $id] [random_names] [some_of /objectgroup [list /objects [list [random_names]]]]}]
  dict merge [list tilewidth [one_of 6 10] tileheight 10 /tiles $tiles] \
      [some_of objectalignment [one_of topleft center bottom right] /tileoffset [list x [one_of -4 5] y [one_of -4 5]]]
}

proc random_object {} {
  set form [one_of {} {/point {}} [list gid [one_of 1 2 3 4 5 6]] [list gid [one_of 1 2 3 4 5 6]]]
  set size [one_of {} [list width [one_of 4 10 14] height [one_of 4 10 14]]]
  dict merge [random_names] [some_of name [one_of Bob Al]] $form $size
}

# Returns an object with its template merged in, as Tiled's Detach does.
proc detached {template object} {
  set own_properties [dict merge {*}[lmap owner [list $template $object] {
    expr {[dict exists $owner properties] ? [dict get $owner properties] : {}}
  }]]
  dict merge $template $object [list properties $own_properties]
}

# Returns a relative path, in one of several spellings.
proc path_between {from to} {
  set path [string repeat ../ [expr {[llength [file split $from]] - 1}]]$to
  one_of $path ./$path [string map {/ \\} $path]
}

# Every file has the base name f, so only its path can identify it.
proc random_tiled_project {} {
  set own [one_of a.tmx maps/a.tmx maps/deep/a.tmx]
  set sets [list 1 [random_tileset] art/f 4 [random_tileset] art/more/f]
  foreach {first set path} $sets {
    lappend files $path [in_any_format tileset $set]
    lappend embedded [dict merge [list firstgid $first] $set]
    lappend external [list firstgid $first source [path_between $own $path]]
  }
  foreach path {f kinds/f} {
    set template [list /object [set templates($path) [random_object]]]
    if {[dict exists $template /object gid]} {
      set gid [dict get $template /object gid]
      dict set template /object gid [expr {($gid - 1) % 3 + 7}]
      dict set template /tileset [list firstgid 7 source [path_between $path [expr {$gid < 4 ? "art/f" : "art/more/f"}]]]
    }
    lappend files $path [in_any_format template $template]
  }
  foreach x {25 35 45} {
    set path [one_of f kinds/f]
    set object [dict merge [random_object] [list x $x y [one_of 20 25 30]]]
    lappend instances [dict merge $object [list template [path_between $own $path]]]
    lappend objects [detached $templates($path) $object]
  }
  set ground [list type tilelayer name Ground data [lmap _ [lrepeat 35 0] {one_of 1 2 3 4 5 6}]]
  foreach {version tilesets things} [list whole $embedded $objects split $external $instances] {
    set $version [in_any_format map [list width 7 height 5 tilewidth 10 tileheight 10 /tilesets $tilesets \
        /layers [list $ground [list type objectgroup name Things /objects $things]]]]
  }
  set keys [some_of a=1 -1 a=2 -2 b=1 -4 c=2 -3 Orc -8 Lava {{toll:2}} Wall null Bob -16 collision -32 5 -64]
  list [quote $whole] [bundle $own $split $files] \
      [quote "{moves:\"any\", terrain:true, tiles:{Ground:0, Things:0, [join [lmap {key tile} $keys {string cat \"$key\":$tile}] ,]}}"]
}

proc random_ldtk_project {} {
  set defs {defs:{layers:[{uid:1, intGridValues:[{value:1, identifier:"mud"}, {value:2, identifier:"wall"}]}],
    tilesets:[{uid:2, enumTags:[{enumValueId:"Lava", tileIds:[1]}]}], entities:[{uid:3, tags:["foe"], width:10, height:10, pivotX:0, pivotY:0}]}}
  set files {}
  foreach name {A B C} {
    set level [ldtk_level $name \
        [ldtk_layer E Entities 3 2 "entityInstances:\[{defUid:3, px:\[[one_of 0 10 20],[one_of 0 10]\]}\]"] \
        [ldtk_layer T Tiles 3 2 "__tilesetDefUid:2, gridTiles:\[{t:[one_of 0 1], px:\[[one_of 0 10 20],0\]}\]"] \
        [ldtk_layer G IntGrid 3 2 "layerDefUid:1, intGridCsv:\[[join [lmap _ {1 2 3 4 5 6} {one_of 0 1 1 2}] ,]\]"]]
    lappend levels $level
    lappend stubs [one_of $level {*}[lrepeat 3 "{identifier:\"$name\", layerInstances:null, externalRelPath:\"p/$name/f\"}"]]
    lappend files game/p/$name/f $level
  }
  list [ldtk $levels $defs] [bundle game/p.ldtk [unquoted [ldtk $stubs $defs]] $files] \
      [quote "{moves:\"any\", level:[one_of 0 1 2], tiles:{\"\":0, mud:-1, wall:null, T:0, Lava:-4, foe:-8}}"]
}
