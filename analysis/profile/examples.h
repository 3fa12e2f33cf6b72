/* Horses that stand for a breed's looks, each with a caption. */
#pragma once

#include "analysis/paint/sheet.h"
#include "analysis/profile/profile.h"
#include "analysis/report/gallery.h"

typedef struct {
    const hs_catalogue_t *catalogue;
    const char *title; /* may be empty */
    uint64_t seed;
    GArray *subjects; /* hs_subject_t */
    GArray *captions; /* hs_caption_t */
    GPtrArray *pools; /* that the subjects borrow from */
    GPtrArray *codes; /* the same, of epigenomes; or NULL */
    GStringChunk *texts;
} hs_examples_t;

/* The format gives the title. It borrows the catalogue, and each breed that it is given. */
hs_examples_t *hs_examples_new(const hs_catalogue_t *catalogue, uint64_t seed, const char *format,
                               ...) G_GNUC_PRINTF(3, 4);
void hs_examples_free(hs_examples_t *self);

/* Founders as they come, named by their looks. */
void hs_examples_add_founders(hs_examples_t *self, const hs_pool_t *breed, size_t count);
/* The same, but of a few more founders, passing over looks that it has while there are others. */
void hs_examples_add_unlike_founders(hs_examples_t *self, const hs_pool_t *breed, size_t count);
/* A horse with the fact's look: a founder if any has it, else a first foal. Copies the note. */
void hs_examples_add(hs_examples_t *self, const hs_profile_t *breed, const hs_fact_t *look,
                     const char *note);
/* A sheet's horses, once only. Takes the pools that they borrow from, but not their array. */
void hs_examples_take_sheet(hs_examples_t *self, const hs_sheet_t *sheet, GPtrArray *pools);

/* Nothing if there are none. */
void hs_examples_show(const hs_examples_t *self, hs_page_t *page);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_examples_t, hs_examples_free)
