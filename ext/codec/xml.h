/* XML as a Tree. */
#ifndef DUNGEON_CODEC_XML_H
#define DUNGEON_CODEC_XML_H

#include "codec/tree.h"

/* The root element becomes the first node. */
INTERNAL bool read_xml_tree(Call *call, Span text, Tree *tree);

#endif
