/* The kernel's functions under the names of one form. The build defines HS_FORM. */
#pragma once

#include "sim/kernel/kernel.h"

#define FORM(name) G_PASTE(hs_##name##_, HS_FORM)

/* A try's calls of the generator: the first are for its foal, and the others start here. */
enum { SURVIVAL_CALL = (1 << 11) - 1, PERTURB_CALLS = 1 << 11, FOUNDER_CALLS = 1 << 12 };

/* Fills four columns. */
void FORM(draw)(const hs_tile_t *tile, unsigned call, hs_column_t *columns);
/* Copies a word of each side from the span's rows to the tile's columns. */
void FORM(split)(hs_tile_t *tile, const hs_span_t *span, size_t column);
/* The part of `inherit` for the lines of a block of tries, once their alleles are passed on. */
void FORM(inherit_lines)(hs_tile_t *tile, size_t first, size_t count, const hs_word_t *parents);
/* The part of `store` for rows of whole blocks. `listed` has each try's row. */
void FORM(store_blocks)(const hs_tile_t *tile, hs_word_t *rows, const uint32_t *listed);

/* Every function of hs_kernel_t, which has their types and says what they do. */
/* clang-format off */
#define KERNEL_FUNCTIONS(X) \
    X(draw_words) X(list) X(start_tries) X(pick_slots) X(inherit) X(perturb) \
    X(pick_strains) X(found) X(evaluate_tries) X(filter) X(store) X(evaluate) X(count) X(match) \
    X(scan) X(sum_holders) X(measure) X(mark_founders) X(rate) X(sum_up) X(pack_counts) \
    X(count_bits) X(start_streams) X(descend) X(add_row) X(any_above) X(list_hues)
/* clang-format on */
#define DECLARE(name) __typeof__(*((hs_kernel_t *) NULL)->name) FORM(name);
KERNEL_FUNCTIONS(DECLARE)

static inline hs_word_t
read_wire(const hs_plane_t *planes, hs_wire_t wire, size_t lane)
{
    return planes[wire.plane].lanes[lane] ^ wire.flip;
}

/* Vector loops run on to a whole number of vectors, so that they need no scalar tail. */
static inline size_t
padded(size_t count)
{
    return (count + 15) & ~(size_t) 15;
}

/* Lists the places of the marks that are 1, and returns how many. `count` is padded. */
static inline size_t
list_marked(const uint8_t *marks, size_t count, uint16_t list[HS_TILE])
{
    size_t found = 0;
    for (size_t from = 0; from < count; from += 64) {
        /* The product gathers a bit from each of eight bytes. */
        uint64_t bits = 0;
        for (size_t at = 0; at < MIN(count - from, 64); at += 8) {
            uint64_t eight;
            memcpy(&eight, marks + from + at, sizeof eight);
            bits |= GUINT64_FROM_LE(eight) * 0x0102040810204080U >> 56 << at;
        }
        for (; bits != 0; bits &= bits - 1) {
            list[found++] = (uint16_t) (from + (size_t) __builtin_ctzll(bits));
        }
    }
    return found;
}

/* Runs a loop with `step` set to the stride. Rows of one word are the commonest, and the compiler
 * does far better when it knows their stride. */
#define BY_STRIDE(stride, ...)                                                                     \
    if ((stride) == 2) {                                                                           \
        const size_t step = 2;                                                                     \
        __VA_ARGS__                                                                                \
    } else {                                                                                       \
        const size_t step = (stride);                                                              \
        __VA_ARGS__                                                                                \
    }

/* Runs a statement for each block of `length` rows from `first` on. A block's rows stay in the
 * nearest cache for all their words, and a whole one has a length that the compiler knows. */
enum { ROW_BLOCK = 128 };
#define BY_BLOCK(count, ...)                                                                       \
    for (size_t first = 0; first < (count); first += ROW_BLOCK) {                                  \
        if ((count) -first >= ROW_BLOCK) {                                                         \
            const size_t length = ROW_BLOCK;                                                       \
            __VA_ARGS__                                                                            \
        } else {                                                                                   \
            const size_t length = (count) -first;                                                  \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

/* Wide rows are read a word at a time, in passes. Fetching them whole first lets the misses
 * overlap. Unless this is inlined, gcc takes it for a function that does nothing, and drops it. */
static inline __attribute__((always_inline)) void
fetch_row(const hs_word_t *row, size_t stride)
{
    for (size_t word = 0; word < stride; word += 8) {
        __builtin_prefetch(row + word, 0, 2);
    }
    /* Rows of two words, or four, never cross a line's end. */
    if (stride > 4) {
        __builtin_prefetch(row + stride - 1, 0, 2);
    }
}

static inline bool
has_lines(const hs_model_t *model)
{
    return model->genome.num_lines + model->genome.num_eye_lines > 0;
}

static inline bool
has_wide_rows(const hs_model_t *model)
{
    return model->genome.stride > 8 && model->lane_shift == 0;
}
