/*
** Decompresses DEFLATE (RFC 1951) in a zlib (RFC 1950) or gzip (RFC 1952) container, and verifies
** the checksum. Tiled compresses its layers in these formats.
**
** The caller knows the size of the output in advance, so the output buffer also serves as the
** sliding window.
*/
#include "codec/inflate.h"

enum { MAX_CODE_BITS = 15, END_OF_BLOCK = 256, LENGTH_SYMBOLS = 286, DISTANCE_SYMBOLS = 30 };
enum { FIXED_LENGTH_CODES = 288, MAX_CODE_COUNT = FIXED_LENGTH_CODES + 32 };

typedef struct {
  Call *call;
  Span rest;
  uint32_t bits; /* read from `rest`, but not yet consumed */
  int bit_count;
  u8 *out;
  i64 size, capacity;
} Inflater;

/* A canonical Huffman code. Shorter codes come first, and codes of equal length are in symbol
** order, so the number of codes of each length is enough for decoding. */
typedef struct {
  int16_t counts[MAX_CODE_BITS + 1];
  int16_t symbols[FIXED_LENGTH_CODES]; /* in the order of their codes */
} Huffman;

static bool refuse_stream(const Inflater *inflater, const char *problem) {
  return call_fail(inflater->call, "the compressed data is damaged: %s", problem);
}

/* Reads up to 16 bits, least significant first. Past the end of the stream, it returns zero bits
** and records a fault. */
HOT int take_bits(Inflater *inflater, int count) {
  ASSERT(count <= 16);
  for (; inflater->bit_count < count; inflater->bit_count += 8) {
    if (span_is_empty(inflater->rest))
      refuse_stream(inflater, "it is cut short");
    else
      inflater->bits |= (uint32_t)*inflater->rest.at++ << inflater->bit_count;
  }
  int taken = (int)(inflater->bits & ((1U << count) - 1));
  inflater->bits >>= count;
  inflater->bit_count -= count;
  return taken;
}

static void skip_to_byte(Inflater *inflater) { take_bits(inflater, inflater->bit_count); }

/* Reports progress. Returns false after a fault or an interrupt. */
static bool inflate_poll(const Inflater *inflater, i64 work) {
  return !inflater->call->fault && call_work(inflater->call, work);
}

/* Builds a code from the code length of each symbol. A length of 0 marks an unused symbol. */
static bool build_huffman(const Inflater *inflater, const u8 *lengths, int count, Huffman *code) {
  int offsets[MAX_CODE_BITS + 2] = {0};
  *code = (Huffman){.counts = {0}};
  for (int symbol = 0; symbol < count; symbol++) code->counts[lengths[symbol]]++;
  for (int length = 1, unused = 1; length <= MAX_CODE_BITS; length++) {
    unused = 2 * unused - code->counts[length];
    if (unused < 0) return refuse_stream(inflater, "it has too many codes of one length");
    offsets[length + 1] = offsets[length] + code->counts[length];
  }
  for (int symbol = 0; symbol < count; symbol++)
    if (lengths[symbol] > 0) code->symbols[offsets[lengths[symbol]]++] = (int16_t)symbol;
  return inflate_poll(inflater, count);
}

/* Decodes one symbol, bit by bit. `rank` is the index of the bits read so far among the bit strings
** of that length that have no shorter code as a prefix. An invalid code returns MAX_CODE_COUNT,
** which every caller rejects. */
static int take_symbol(Inflater *inflater, const Huffman *code) {
  const int16_t *symbols = code->symbols;
  for (int length = 1, rank = 0; length <= MAX_CODE_BITS; length++) {
    rank = 2 * rank + take_bits(inflater, 1);
    if (rank < code->counts[length]) return symbols[rank];
    rank -= code->counts[length];
    symbols += code->counts[length];
  }
  return MAX_CODE_COUNT;
}

/* Decodes a length or distance, counted from 0. The first two groups of `group` symbols stand for
** one value each. Every later group has one more extra bit than the group before it. */
static int take_with_extra_bits(Inflater *inflater, int symbol, int group) {
  int extra = symbol / group - 1;
  return extra <= 0 ? symbol : ((group + symbol % group) << extra) + take_bits(inflater, extra);
}

static bool has_room(const Inflater *inflater, i64 count) {
  return inflater->size + count <= inflater->capacity ||
         call_fail(inflater->call,
                   "the compressed data holds more than the %lld bytes that its size calls for",
                   inflater->capacity);
}

static bool put_literal(Inflater *inflater, int byte) {
  if (!has_room(inflater, 1)) return false;
  inflater->out[inflater->size++] = (u8)byte;
  return inflate_poll(inflater, 2);
}

/* Decodes a length and distance pair, and copies that run of earlier output. */
static bool copy_match(Inflater *inflater, int symbol, const Huffman *distances) {
  if (symbol >= LENGTH_SYMBOLS) return refuse_stream(inflater, "a code stands for nothing");
  int length = symbol == LENGTH_SYMBOLS - 1
                   ? 258
                   : 3 + take_with_extra_bits(inflater, symbol - END_OF_BLOCK - 1, 4);
  symbol = take_symbol(inflater, distances);
  if (symbol >= DISTANCE_SYMBOLS) return refuse_stream(inflater, "a code stands for nothing");
  int distance = 1 + take_with_extra_bits(inflater, symbol, 2);
  if (distance > inflater->size)
    return refuse_stream(inflater, "it repeats what is before its start");
  if (!has_room(inflater, length)) return false;
  u8 *out = inflater->out + inflater->size;
  for (int i = 0; i < length; i++) out[i] = out[i - distance];
  inflater->size += length;
  return inflate_poll(inflater, length / 4 + 4);
}

/* Decodes the data of a Huffman block. `lengths` holds the code lengths of the literal/length
** alphabet, followed by those of the distance alphabet. */
static bool inflate_codes(Inflater *inflater, const u8 *lengths, int length_codes,
                          int distance_codes) {
  Huffman literals;
  Huffman distances;
  if (!build_huffman(inflater, lengths, length_codes, &literals) ||
      !build_huffman(inflater, lengths + length_codes, distance_codes, &distances))
    return false;
  for (int symbol; (symbol = take_symbol(inflater, &literals)) != END_OF_BLOCK;)
    if (!(symbol < END_OF_BLOCK ? put_literal(inflater, symbol)
                                : copy_match(inflater, symbol, &distances)))
      return false;
  return true;
}

static bool inflate_stored(Inflater *inflater) {
  skip_to_byte(inflater);
  int count = take_bits(inflater, 16);
  if (count + take_bits(inflater, 16) != 0xFFFF)
    return refuse_stream(inflater, "a block's length is wrong");
  while (count-- > 0)
    if (!put_literal(inflater, take_bits(inflater, 8))) return false;
  return true;
}

static bool inflate_fixed(Inflater *inflater) {
  u8 lengths[MAX_CODE_COUNT];
  for (int i = 0; i < MAX_CODE_COUNT; i++)
    lengths[i] = i >= FIXED_LENGTH_CODES ? 5 : i < 144 || i >= 280 ? 8 : i < 256 ? 9 : 7;
  return inflate_codes(inflater, lengths, FIXED_LENGTH_CODES, MAX_CODE_COUNT - FIXED_LENGTH_CODES);
}

/* Decodes run-length encoded code lengths. Symbol 16 repeats the previous length, and 17 and 18 are
** runs of zeros. */
static bool take_code_lengths(Inflater *inflater, const Huffman *code, u8 *lengths, int count) {
  for (int done = 0; done < count;) {
    int symbol = take_symbol(inflater, code);
    int run = symbol < 16   ? 1
              : symbol < 18 ? 3 + take_bits(inflater, symbol - 14)
                            : 11 + take_bits(inflater, 7);
    if (symbol > 18 || (symbol == 16 && done == 0) || done + run > count)
      return refuse_stream(inflater, "its table of codes is wrong");
    memset(lengths + done,
           symbol < 16    ? symbol
           : symbol == 16 ? lengths[done - 1]
                          : 0,
           (size_t)run);
    done += run;
  }
  return true;
}

static bool inflate_dynamic(Inflater *inflater) {
  static const u8 order[] = {16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15};
  u8 lengths[MAX_CODE_COUNT] = {0};
  int length_codes = 257 + take_bits(inflater, 5);
  int distance_codes = 1 + take_bits(inflater, 5);
  int code_length_codes = 4 + take_bits(inflater, 4);
  for (int i = 0; i < code_length_codes; i++) lengths[order[i]] = (u8)take_bits(inflater, 3);
  Huffman code;
  return build_huffman(inflater, lengths, COUNT_OF(order), &code) &&
         take_code_lengths(inflater, &code, lengths, length_codes + distance_codes) &&
         inflate_codes(inflater, lengths, length_codes, distance_codes);
}

static bool inflate_blocks(Inflater *inflater) {
  static bool (*const kinds[])(Inflater *) = {inflate_stored, inflate_fixed, inflate_dynamic};
  for (bool is_last = false; !is_last;) {
    is_last = take_bits(inflater, 1);
    int kind = take_bits(inflater, 2);
    if (kind == COUNT_OF(kinds)) return refuse_stream(inflater, "a block is of no known kind");
    if (!kinds[kind](inflater) || !inflate_poll(inflater, 4)) return false;
  }
  skip_to_byte(inflater);
  return true;
}

static uint32_t adler32_of_output(const Inflater *inflater) {
  enum { MODULUS = 65521, BLOCK = 4096 }; /* the sums cannot overflow within a block */
  uint32_t bytes = 1;
  uint32_t sums = 0;
  for (i64 at = 0; at < inflater->size && inflate_poll(inflater, BLOCK / 4);
       bytes %= MODULUS, sums %= MODULUS)
    for (i64 end = least(at + BLOCK, inflater->size); at < end; at++)
      sums += bytes += inflater->out[at];
  return sums << 16 | bytes;
}

static uint32_t crc32_of_output(const Inflater *inflater) {
  uint32_t table[256];
  for (uint32_t byte = 0; byte < 256; byte++) {
    table[byte] = byte;
    for (int bit = 0; bit < 8; bit++)
      table[byte] = table[byte] >> 1 ^ (table[byte] & 1 ? 0xEDB88320 : 0);
  }
  uint32_t sum = UINT32_MAX;
  for (i64 at = 0; at < inflater->size && call_work(inflater->call, 1); at++)
    sum = sum >> 8 ^ table[(u8)sum ^ inflater->out[at]];
  return ~sum;
}

static bool verify_checksum(Inflater *inflater, uint32_t sum, bool is_big_endian) {
  for (int i = 0; i < 4; i++)
    if (take_bits(inflater, 8) != (u8)(sum >> 8 * (is_big_endian ? 3 - i : i)))
      return refuse_stream(inflater, "its checksum is wrong");
  return true;
}

static bool inflate_zlib(Inflater *inflater) {
  enum { DEFLATE = 8, HAS_DICTIONARY = 0x20 };
  int method = take_bits(inflater, 8);
  int flags = take_bits(inflater, 8);
  if ((method & 0x8F) != DEFLATE || (method << 8 | flags) % 31 != 0 || flags & HAS_DICTIONARY)
    return refuse_stream(inflater, "it does not begin as zlib or gzip");
  return inflate_blocks(inflater) && verify_checksum(inflater, adler32_of_output(inflater), true);
}

static void skip_header_bytes(Inflater *inflater, int count) {
  while (count-- > 0 && inflate_poll(inflater, 1)) take_bits(inflater, 8);
}

static bool inflate_gzip(Inflater *inflater) {
  enum { HAS_HEADER_SUM = 2, HAS_EXTRA = 4, HAS_NAME = 8, HAS_COMMENT = 16 };
  int flags = take_bits(inflater, 8);
  skip_header_bytes(inflater, 6); /* modification time, extra flags and operating system */
  if (flags & HAS_EXTRA) skip_header_bytes(inflater, take_bits(inflater, 16));
  for (int text = HAS_NAME; text <= HAS_COMMENT; text *= 2)
    while (flags & text && take_bits(inflater, 8) != 0 && inflate_poll(inflater, 1)) {}
  if (flags & HAS_HEADER_SUM) skip_header_bytes(inflater, 2);
  return inflate_blocks(inflater) && verify_checksum(inflater, crc32_of_output(inflater), false) &&
         verify_checksum(inflater, (uint32_t)inflater->size, false);
}

bool inflate_stream(Call *call, Span stream, u8 *out, i64 capacity, i64 *size) {
  bool is_gzip = span_take(&stream, "\x1F\x8B\x08");
  Inflater inflater = {.call = call, .rest = stream, .capacity = capacity};
  inflater.out = out;
  if (!(is_gzip ? inflate_gzip : inflate_zlib)(&inflater) || call->fault) return false;
  *size = inflater.size;
  if (span_is_empty(inflater.rest)) return true;
  return refuse_stream(&inflater, "more follows its end");
}
