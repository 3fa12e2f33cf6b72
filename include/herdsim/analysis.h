/* Questions about pools and horses. Each call is the program's command of that name, whose page in
 * the manual gives the answer's fields. A `pool` is "wild", "plain" or the path of a breed file.
 * herdsim.h has the rules that hold for every function. */
#pragma once

#include "context.h"

HS_BEGIN_PUBLIC

/* Options past these are refused. */
enum {
    HS_MAX_GENERATIONS = 1000000,
    HS_MAX_HORSES = 100000000, /* founders to test, or horses in all herds of one replicate */
    HS_MAX_ODDS_HERD = 10000,
    HS_MAX_PAINTED = 100000,
    HS_MAX_PAINTED_GENERATION = 1000,
    HS_MAX_DESIGN_GENERATION = 1000,
    HS_MAX_PLAN_HERD = 1000000,
    HS_MAX_PLAN_GENERATIONS = 1000,
    HS_MAX_SHEET_HORSES = 1000,
    HS_MAX_SCALE = 40
};
#define HS_MAX_COUNTED UINT64_C(1000000000000)

typedef struct {
    const char *given;   /* a selector: look only at such horses */
    uint64_t generation; /* 0 is the founders */
    uint64_t herd;       /* in closed herds of this size; default: one very large herd */
    uint64_t stallions;  /* in that herd; default: half */
    const char *biome;   /* in place of that of hs_context_set_place */
    /* NULL-ended, as "grey shows = 90%": only that share of such foals live */
    const char *const *survival;
} hs_odds_options_t;

/* The share of horses that match the selector, as "/probability". `pool` may also be a folder. */
hs_status_t hs_odds(hs_context_t *context, const char *pool, const char *selector,
                    const hs_odds_options_t *options, hs_answer_t **answer);

typedef struct {
    const char *breeds; /* a folder of breeds, in place of the game's */
    const char *find;   /* a selector */
    bool all;           /* list every row in the text, as the data always does */
    const char *report; /* also write this page; with a biome, it has painted horses */
} hs_biome_options_t;

/* What a player meets in the biome, as "/breeds", "/colours" and "/features". With `find`, where to
 * look for such horses, as "/biomes", the best first. With neither, the breeds of every biome. A
 * NULL `biome` is that of hs_context_set_place, whose time and loners apply too. Needs a game or
 * `breeds`. Another mod's biome that cannot be mapped is no error: "/cannot_tell" is true. */
hs_status_t hs_biome(hs_context_t *context, const char *biome, const hs_biome_options_t *options,
                     hs_answer_t **answer);

typedef struct {
    const char *want; /* a selector; its chance is "/probability" */
    const char *pool; /* where unknown alleles and unnamed genes come from */
    const char *const *dam_carrots, *const *sire_carrots;
    const char *output;      /* also paint the likeliest foals in this PNG, or FOLDER/ */
    uint64_t columns, scale; /* as in hs_paint_options_t */
    bool all;                /* cut no list short in the text, and list up to 32 coats */
} hs_cross_options_t;

/* The foals of two horses, each given as a code or a spelling. For two pools, their F1, F2 and
 * backcrosses, as "/crosses/f1" and so on. */
hs_status_t hs_cross(hs_context_t *context, const char *dam, const char *sire,
                     const hs_cross_options_t *options, hs_answer_t **answer);

typedef struct {
    const char *pool;   /* of horses without a breed; default "wild" */
    const char *want;   /* a selector */
    bool true_breeding; /* the goal is a mare and a stallion all of whose foals match it */
    bool carrots;       /* the plan may use them */
    const char *owner;  /* in a world save: the player's name or UUID */
    bool all;           /* list every row in the text */
    const char *report; /* also write this page */
    const char *const *columns, *const *ignore, *const *sexes; /* as in hs_tally_options_t */
} hs_stable_options_t;

/* What one owner's horses hide, as "/horses", and whom to pair, as "/matings". With `want`, the
 * shortest way to such a horse, as "/plan". `paths` are tables, the game's horse files, folders of
 * those, or a world save. Records that cannot all be true are no error: see "/conflicts". */
hs_status_t hs_stable(hs_context_t *context, const char *const *paths,
                      const hs_stable_options_t *options, hs_answer_t **answer);

typedef struct {
    bool all;          /* list every outcome, and each breed of a folder in full */
    bool strict;       /* a warning counts as a failed check */
    uint64_t founders; /* to draw and test; default 10,000,000 */
    uint64_t painted;  /* for each gene, to see whether it shows; default 200 */
    bool no_founders, no_painting;
    const char *report; /* also write this page */
} hs_validate_options_t;

/* Whether the game loads each of the pools, which may be folders too, and whether it breeds true.
 * With none, it audits the context's whole game, drawing 100,000 founders of each breed by default.
 * HS_CHECK_FAILED if the game rejects one. A file that is no breed is HS_BAD_INPUT, and the answer
 * still covers the others; a path with no file gives no answer. Gene files among the pools are
 * checked too, as "/genes", and loaded for them. */
hs_status_t hs_validate(hs_context_t *context, const char *const *pools,
                        const hs_validate_options_t *options, hs_answer_t **answer);

typedef struct {
    bool all;           /* list every change in the text, as the data always does */
    const char *report; /* also write this page, with painted horses */
} hs_compare_options_t;

/* What changes for players from one breed, results file or game to another of its kind, as
 * "/changes", the largest first. */
hs_status_t hs_compare_versions(hs_context_t *context, const char *old_path, const char *new_path,
                                const hs_compare_options_t *options, hs_answer_t **answer);

/* Writes the breed's page for players: HTML, or if `output` ends in .md, Markdown with a folder of
 * pictures beside it. NULL is ID.html. HS_CHECK_FAILED, with the page written, if the game would
 * not load the breed. */
hs_status_t hs_publish(hs_context_t *context, const char *breed, const char *output,
                       hs_answer_t **answer);

typedef struct {
    uint64_t generation; /* aim at this one alone; default: all of them */
    double max_lost;     /* the most foals that lethal pairs may take; default: any share */
    bool one_generation, limit_losses; /* have those two count even when they are 0 */
    const char *const *lock;           /* genes to leave alone */
    const char *output;                /* the breed file to write; default: none */
    bool nearest;                      /* write it even if the targets cannot all hold */
    /* The rest are set outright, and NULL leaves each as it is. */
    const char *id, *name, *description, *commonness;
    const char *const *biomes;
    const char *const *set;                          /* other fields: "spawn_time=night" */
    const char *speed, *jump, *health, *size, *pull; /* "7" or "0.8-0.9" */
    const char *const *bands; /* "hue=180-220", or for one gene "hued_pangare:hue=180-220" */
    bool true_size;           /* take the nearest size that breeds true */
} hs_design_options_t;

/* Changes the pool as little as it can to meet targets such as "base is bay = 60%". A NULL `pool`
 * makes a breed from nothing, and `targets` may be NULL. HS_CHECK_FAILED if they cannot all hold.
 */
hs_status_t hs_design(hs_context_t *context, const char *pool, const char *const *targets,
                      const hs_design_options_t *options, hs_answer_t **answer);

typedef struct {
    double chance;     /* how sure to be; default 0.95 */
    uint64_t herd;     /* find the fewest stallions for this size; default: the smallest herd */
    uint64_t max_herd; /* default 10,000 */
} hs_plan_options_t;

/* What it takes to keep an allele, such as "dun:D", for so many generations. */
hs_status_t hs_plan(hs_context_t *context, const char *pool, const char *allele,
                    uint64_t generations, const hs_plan_options_t *options, hs_answer_t **answer);

typedef struct {
    double confidence; /* default 0.95 */
    /* The rest are for a table. */
    const char *pool;           /* also test it against this */
    const char *adjust;         /* for many tests: "holm", the default, or "bh" */
    const char *const *columns; /* "HEADING=MEANING" */
    const char *const *ignore;  /* headings */
    const char *const *sexes;   /* "CODE=SEX" */
    bool all;                   /* the text has every table */
} hs_tally_options_t;

/* Whether `count` horses in `total` fit the expected share. */
hs_status_t hs_tally_count(hs_context_t *context, uint64_t count, uint64_t total, double expected,
                           const hs_tally_options_t *options, hs_answer_t **answer);
/* Allele frequencies, Hardy-Weinberg tests and diversity of a CSV, Genepop or GenAlEx file. */
hs_status_t hs_tally_table(hs_context_t *context, const char *path,
                           const hs_tally_options_t *options, hs_answer_t **answer);

/* The breeds of the context's game, or the one with that id or name. That one's file is copied to
 * `output`, unless it is NULL. */
hs_status_t hs_breeds(hs_context_t *context, const char *breed, const char *output,
                      hs_answer_t **answer);

typedef struct {
    bool paint_order;  /* list only the genes that paint, with the last painted first */
    const char *icons; /* write their icons in this folder */
} hs_genes_options_t;

/* One gene's outcomes and wild rates, or for a NULL `key` the list of genes. */
hs_status_t hs_genes(hs_context_t *context, const char *key, const hs_genes_options_t *options,
                     hs_answer_t **answer);

typedef struct {
    const char *const *pools; /* paint founders of these, which may be folders too */
    uint64_t count;           /* of each pool; default 24, or 6 each of several */
    uint64_t columns;         /* horses in a row */
    uint64_t scale;           /* pixels to the unit; default 8, 5 for founders, 1 for a sheet */
    bool sheet;               /* the flat sheet of texels */
    const char *epigenome;    /* the game's code of per-copy values */
    const char *generation;   /* a number; for a results file, 0 or that of its end, or "last" */
} hs_paint_options_t;

/* Writes a PNG of the horse, a code or a spelling, or with a NULL `horse` of the pools' horses. If
 * `horse` ends in .h5, it is a results file, whose sampled horses are painted. An `output` that
 * ends in a slash is a folder, which gets a PNG of each horse, listed as "/pictures". */
hs_status_t hs_paint(hs_context_t *context, const char *horse, const char *output,
                     const hs_paint_options_t *options, hs_answer_t **answer);

HS_END_PUBLIC
