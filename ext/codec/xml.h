/* Parses XML into a document tree. */
#ifndef DUNGEON_CODEC_XML_H
#define DUNGEON_CODEC_XML_H

#include "codec/tree.h"

/* The root element becomes node 0. */
INTERNAL bool read_xml_tree(Call *call, Span text, Tree *tree);

#endif
