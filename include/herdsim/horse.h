/* One horse at a time, at about a microsecond a foal; hs_run breeds herds far faster. herdsim.h has
 * the rules that hold for every function. Threads may share whatever they pass as const. */
#pragma once

#include "context.h"

HS_BEGIN_PUBLIC

/* The genes. A horse, pool or selector belongs to the catalogue that it was made with, and must not
 * be used with another, or after that is freed. */
typedef struct hs_catalogue hs_catalogue_t;

/* The built-in genes and the context's gene files, or NULL and an error. */
hs_catalogue_t *hs_catalogue_new(hs_context_t *context);
/* Free its pools and selectors first. */
void hs_catalogue_free(hs_catalogue_t *self);
/* The genes' keys, such as "agouti", count from 0, and NULL ends them. */
const char *hs_catalogue_key(const hs_catalogue_t *self, size_t index);

/* Pseudo-random numbers. One seed and stream give the same on every machine. */
typedef struct hs_random hs_random_t;

/* Streams that differ in either argument are independent. Never NULL. */
hs_random_t *hs_random_stream(uint64_t seed, uint64_t stream);
/* Its place in the stream is lost. */
void hs_random_free(hs_random_t *self);

/* A genotype: a pair of alleles at each gene, sex included. */
typedef struct hs_horse hs_horse_t;

/* A mare with each gene's default alleles. Never NULL. */
hs_horse_t *hs_horse_new(const hs_catalogue_t *catalogue);
/* Its foals do not depend on it. */
void hs_horse_free(hs_horse_t *self);
/* Sets it from the game's code, "extension=E/e-sex=X/Y", or a breeder's spelling, "Ee Aa nCr
 * stallion". Genes left out get their default alleles, and the sex is mare. After an error, which
 * is false, the horse is as it was. */
bool hs_horse_parse_code(hs_context_t *context, hs_horse_t *self, const hs_catalogue_t *catalogue,
                         const char *code);
/* Draws a foal, its sex too, into a third horse. It may not live: ask hs_horse_lives. False, with
 * nothing drawn, unless the dam is a mare and the sire a stallion. */
bool hs_horse_breed(hs_horse_t *foal, const hs_catalogue_t *catalogue, const hs_horse_t *dam,
                    const hs_horse_t *sire, hs_random_t *random);
/* False if a lethal pair takes it, at conception or at birth. */
bool hs_horse_lives(const hs_horse_t *self, const hs_catalogue_t *catalogue);
/* True for a colt too. */
bool hs_horse_is_stallion(const hs_horse_t *self, const hs_catalogue_t *catalogue);
/* Its alleles at one gene, "A/a"; NULL if there is no such gene. */
char *hs_horse_pair_text(const hs_horse_t *self, const hs_catalogue_t *catalogue, const char *key);
/* The name of its look: "buckskin, tobiano". */
char *hs_horse_coat_text(const hs_horse_t *self, const hs_catalogue_t *catalogue);
/* A code that the game accepts, without the genes that have their default alleles. */
char *hs_horse_code(const hs_horse_t *self, const hs_catalogue_t *catalogue);
/* The game's short form: "EeAa nCr". */
char *hs_horse_short_code(const hs_horse_t *self, const hs_catalogue_t *catalogue);

/* Where founders come from. */
typedef struct hs_pool hs_pool_t;

/* `name` is "wild", "plain" or the path of a breed file; or NULL and an error. Genes that the
 * catalogue lacks are added to it, without effects, so read pools before making selectors. */
hs_pool_t *hs_pool_read(hs_context_t *context, hs_catalogue_t *catalogue, const char *name);
/* Its founders do not depend on it. */
void hs_pool_free(hs_pool_t *self);
/* Draws a founder of that sex into `horse`. */
void hs_pool_draw(const hs_pool_t *self, const hs_catalogue_t *catalogue, bool stallion,
                  hs_random_t *random, hs_horse_t *horse);

/* Which horses are meant. */
typedef struct hs_selector hs_selector_t;

/* Reads "base is chestnut and agouti has A"; or NULL and an error. */
hs_selector_t *hs_selector_new(hs_context_t *context, const hs_catalogue_t *catalogue,
                               const char *text);
/* Before its catalogue. */
void hs_selector_free(hs_selector_t *self);
/* Whether the horse is one of those, by the genes that have known effects. */
bool hs_selector_matches(const hs_selector_t *self, const hs_horse_t *horse);

HS_END_PUBLIC
