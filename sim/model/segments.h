/* A herd is filled in segments, which threads can share out. They depend on its size alone. */
#pragma once

#include <glib.h>
#include <stdint.h>

/* The most places in a segment, and the tries that the kernel makes at once. */
enum { HS_SEGMENT = 4096, HS_TILE = 512 };

typedef struct {
    uint32_t number, first, end;
} hs_segment_t;

static inline uint32_t
hs_count_segments(uint32_t size)
{
    uint32_t count = (size + HS_SEGMENT - 1) / HS_SEGMENT;
    return count > 4 ? (count + 3) / 4 * 4 : count;
}

/* Whole tiles, and about the same number in each segment, so that threads get equal shares. */
static inline hs_segment_t
hs_segment_at(uint32_t size, uint32_t number)
{
    uint32_t count = hs_count_segments(size);
    uint64_t tiles = (size + HS_TILE - 1) / HS_TILE;
    return (hs_segment_t){ number, (uint32_t) (tiles * number / count * HS_TILE),
                           (uint32_t) MIN(tiles * (number + 1) / count * HS_TILE, size) };
}

/* How many of `count` places from `first` on are in the segment. */
static inline uint32_t
hs_segment_overlap(hs_segment_t segment, uint32_t first, uint32_t count)
{
    uint32_t from = MAX(segment.first, first);
    uint32_t to = MIN(segment.end, first + count);
    return to > from ? to - from : 0;
}
