/* Eye overwriting (core/catalogue/eyes.h) in one horse. */
#pragma once

#include "core/catalogue/eyes.h"
#include "core/horse/epigenome.h"

/* For a horse that was written down, with the genes that are `named`, by index. It keeps the eye
 * pairs that it states, and its coat genes will fill in the others. In a `complete` code a gene
 * that is left out is plain, so that states them all, unless it names none and no such horse has
 * plain eyes. */
void hs_horse_state_eyes(hs_horse_t *self, const hs_catalogue_t *catalogue, const bool *named,
                         bool complete);

/* Overwrites the loci that it does not state, by the copies that it holds. */
void hs_horse_overwrite_eyes(hs_horse_t *self, const hs_eyes_t *eyes);

/* A founder's copy: its choice as rolled, and then as the strain's bands leave it to pass on. */
void hs_eye_roll(const hs_eye_asker_t *asker, const hs_strain_t *strain, hs_random_t *random,
                 unsigned choices[2]);

/* Rolls a founder's copies, so that they fit any eyes that it states, and overwrites. `strain` may
 * be NULL. Returns how many rolls that took. */
int hs_horse_found_eyes(hs_horse_t *self, const hs_eyes_t *eyes, const hs_strain_t *strain,
                        hs_random_t *random);
/* Overwrites by the epigenome's values, unless the horse's eyes are made already. */
void hs_horse_eyes_by_values(hs_horse_t *self, const hs_eyes_t *eyes,
                             const hs_epigenome_t *epigenome);
/* Gives a foal that has its pair at the asker's gene the copies that came with the two alleles. */
void hs_horse_inherit_eye_copies(hs_horse_t *self, size_t asker, const hs_allele_t alleles[2],
                                 const hs_eye_copy_t copies[2]);
