// The GBA's LZ77. A literal costs 9 bits and any match 17, so the shortest stream is the shortest path over
// the longest match at each position.
#include "libconv/codecs/stream.h"

#include <string.h>

enum { SHORTEST = 3, LONGEST = 18, WINDOW = 4096, LITERAL_BITS = 9, MATCH_BITS = 17 };
enum { HASH_BITS = 12, RING = 2 * WINDOW, SLACK = 24 };

typedef struct {
    uint16_t length; // below SHORTEST for none
    uint16_t distance;
} Match;

// Positions that share a hash of three bytes form a binary search tree, with the newest at its root. The
// search for a position passes both its neighbours in sorted order, one of which is its longest match.
typedef struct {
    uint32_t roots[1 << HASH_BITS];
    uint32_t links[RING * 2]; // each position's lesser and greater child
    uint32_t end;
    uint8_t data[]; // starts after an empty window, so that position 0 is always too old to match
} Finder;

// Big-endian, so that words sort as their bytes do.
static inline uint64_t load_word(const uint8_t *bytes) {
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? word : __builtin_bswap64(word);
}

// `yes` if the mask is all ones, `no` if it is zero. A branch here would be mispredicted half the time.
static inline uint64_t pick(uint64_t mask, uint64_t yes, uint64_t no) {
    return no ^ ((yes ^ no) & mask);
}

// The longest match for `at`, which with `insert` becomes the root of its tree. It may run past the data's
// end.
static inline Match search(Finder *finder, uint32_t at, bool insert) {
    const uint8_t *here = finder->data + at;
    uint64_t first = load_word(here), second = load_word(here + 8);
    uint32_t *root = &finder->roots[(uint32_t)(first >> 40) * 2654435761U >> (32 - HASH_BITS)];
    uint32_t *links = finder->links, node = *root, best = 0, rest[2] = {0, 0};
    size_t lesser_hook = at % RING * 2, greater_hook = lesser_hook + 1;
    if (insert)
        *root = at;
    while (at - node <= WINDOW) {
        const uint8_t *there = finder->data + node;
        size_t pair = node % RING * 2;
        uint64_t theirs = load_word(there), same = -(uint64_t)(theirs == first);
        uint64_t ours = pick(same, second, first), length = same & 8;
        theirs = pick(same, load_word(there + 8), theirs);
        if (theirs == ours) {
            theirs = load_word(there + 16) >> 48 << 48;
            ours = load_word(here + 16) >> 48 << 48;
            length = 16;
            if (theirs == ours) { // the new position takes the place of its equal
                memcpy(rest, links + pair, sizeof rest);
                best = LONGEST << 16 | (at - node);
                break;
            }
        }
        length += (uint64_t)__builtin_clzll(theirs ^ ours) / 8;
        best = MAX(best, (uint32_t)length << 16 | (at - node));
        uint64_t greater = -(uint64_t)(theirs > ours);
        if (insert) {
            links[pick(greater, greater_hook, lesser_hook)] = node;
            greater_hook = pick(greater, pair, greater_hook);
            lesser_hook = pick(greater, lesser_hook, pair + 1);
        }
        node = (uint32_t)pick(greater, links[pair], links[pair + 1]);
    }
    links[lesser_hook] = rest[0];
    links[greater_hook] = rest[1];
    return (Match){(uint16_t)MIN(best >> 16, finder->end - at), (uint16_t)best};
}

// A match at distance 1 lies in a run of one byte. From the run's third byte on, distance 2 is as good. Its
// second byte is looked up before the first is in the tree.
static void find_matches(Job *job, Bytes data, int least_distance, Match *matches) {
    const uint32_t first = WINDOW + 1;
    Finder *finder = job_alloc(job, 1, sizeof *finder + first + data.size + SLACK + 1);
    memcpy(finder->data + first, data.data, data.size);
    finder->end = first + (uint32_t)data.size;
    Match second = {0};
    for (uint32_t at = first; at + SHORTEST <= finder->end; at++) {
        const uint8_t *here = finder->data + at;
        bool starts_run = least_distance > 1 && load_word(here) >> 32 == here[0] * 0x01010101U &&
                          (at == first || here[-1] != here[0]);
        Match next = starts_run ? search(finder, at + 1, false) : (Match){0};
        Match match = search(finder, at, true);
        if (match.distance < least_distance && match.length >= SHORTEST)
            match = at - first > 1 && here[-2] == here[0] ? (Match){match.length, 2} : second;
        matches[at - first] = match;
        second = next;
    }
    job_free(job, finder);
}

// Cuts each match to the length that the shortest path from there takes, and returns the path's bits.
// A later start never costs more, except where it leaves two bytes of a match, which cost one bit more as
// literals. So only the two longest lengths are worth trying.
static size_t choose_lengths(Match *matches, size_t size) {
    uint32_t bits_from[32] = {0};
    for (size_t i = size; i-- > 0;) {
        uint32_t longest = matches[i].length, best = LITERAL_BITS + bits_from[(i + 1) % 32], chosen = 1;
        for (uint32_t cut = 0; cut < 2; cut++) {
            uint32_t length = longest - cut, bits = MATCH_BITS + bits_from[(i + length) % 32];
            bool better = (longest >= SHORTEST + cut) & (bits < best);
            best = better ? bits : best;
            chosen = better ? length : chosen;
        }
        bits_from[i % 32] = best;
        matches[i].length = (uint16_t)chosen;
    }
    return bits_from[0];
}

void lz77_pack(Buffer *out, Bytes data, int least_distance) {
    if (!data.size)
        return;
    Match *matches = job_alloc(out->job, data.size, sizeof *matches);
    find_matches(out->job, data, least_distance, matches);
    size_t size = (choose_lengths(matches, data.size) + 7) / 8;
    uint8_t *next = buffer_reserve(out, size + 3);
    for (size_t i = 0; i < data.size;) {
        uint8_t *flags = next++;
        *flags = 0;
        for (int bit = 0x80; bit && i < data.size; bit >>= 1, i += matches[i].length) {
            if (matches[i].length < SHORTEST) {
                *next++ = data.data[i];
                continue;
            }
            int code = (matches[i].length - SHORTEST) << 12 | (matches[i].distance - 1);
            *flags |= (uint8_t)bit;
            *next++ = (uint8_t)(code >> 8);
            *next++ = (uint8_t)code;
        }
    }
    out->size += size;
    job_free(out->job, matches);
}

static void copy_match(Unpacker *stream) {
    Buffer *out = &stream->out;
    size_t code = (size_t)unpacker_byte(stream) << 8;
    code |= unpacker_byte(stream);
    size_t length = (code >> 12) + SHORTEST, distance = code % WINDOW + 1;
    if (distance > out->size) {
        unpacker_fail(stream, "a match starts before the data does");
        return;
    }
    while (length--)
        buffer_byte(out, out->data[out->size - distance]);
}

// Both kinds have one header, so any distance is read.
void lz77_unpack(Unpacker *stream, int least_distance) {
    (void)least_distance;
    while (unpacker_wants_more(stream)) {
        int flags = unpacker_byte(stream);
        for (int bit = 0x80; bit && unpacker_wants_more(stream); bit >>= 1) {
            if (flags & bit)
                copy_match(stream);
            else
                buffer_byte(&stream->out, unpacker_byte(stream));
        }
    }
}
