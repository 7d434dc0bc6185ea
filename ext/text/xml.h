/* XML as a Tree. */
#ifndef DUNGEON_XML_H
#define DUNGEON_XML_H

#include "text/tree.h"

/* The root element becomes the first node. */
INTERNAL bool read_xml_tree(Call *call, Span text, Tree *tree);

#endif
