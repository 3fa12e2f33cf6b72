/* The genes of a catalogue, in one order, and the classifications that read several of them. */
#pragma once

#include "core/catalogue/rule.h"
#include "core/text/document.h"
#include "core/text/folding.h"

/* One name for each horse: `base` or `colour`. Its outcomes have no `when`, only a `rule`. */
typedef struct hs_class {
    hs_node_t *source; /* its file, which the next three borrow from */
    const char *key, *name, *about;
    char *words; /* describes a horse, with * for the outcome: "*-based" */
    size_t num_outcomes;
    hs_outcome_t *outcomes;
    struct hs_class *at_birth; /* of the colour, its `key`, that comes with age; NULL for `base` */
} hs_classification_t;

/* NULL if it has no outcome with exactly that id. */
const hs_outcome_t *hs_class_outcome(const hs_classification_t *self, const char *id);
/* The pattern with `name` in place of its *. Free with g_free. */
char *hs_class_fill(const char *pattern, const char *name);

typedef struct hs_eyes hs_eyes_t;

/* The game's `health.mode`. Foals are lost only in HS_HEALTH_FULL, and HS_HEALTH_OFF also drops
 * what a health condition costs. */
typedef enum { HS_HEALTH_FULL, HS_HEALTH_NO_DEATHS, HS_HEALTH_OFF } hs_health_mode_t;

struct hs_catalogue {
    GPtrArray *genes;       /* hs_gene_t, by index */
    GPtrArray *code_order;  /* by priority, then key */
    GPtrArray *paint_order; /* the same, but with all natural genes before the magical ones */
    GHashTable *by_key;
    const hs_gene_t *sex;
    const hs_gene_t *tracked[HS_NUM_TRACKED]; /* the gene behind each statistic, or NULL */
    hs_classification_t base, colour;
    GPtrArray *look, *size_class;  /* hs_facet_t */
    hs_rule_t *white;              /* some of the coat has no pigment */
    hs_rule_t *healthy;            /* no pair harms it */
    hs_eyes_t *eyes;               /* see eyes.h */
    hs_node_t *samples;            /* see samples.h */
    hs_node_t *look_words;         /* core/classes/looks.yaml */
    struct hs_game *game;          /* NULL without one; see core/game/game.h */
    hs_health_mode_t world_health; /* without a game; see hs_game_health */
};

static inline const hs_gene_t *
hs_gene_at(const GPtrArray *order, size_t place)
{
    return g_ptr_array_index(order, place);
}

/* By key, with or without the game's prefix; NULL if unknown. */
const hs_gene_t *hs_catalogue_find(const hs_catalogue_t *self, const char *key);
/* `base` or `colour`, in any letter case or spelling; else NULL. */
const hs_classification_t *hs_catalogue_class(const hs_catalogue_t *self, const char *key);
/* The length of the game's prefix, present or planned, exactly as the game writes it; or 0. */
size_t hs_key_prefix_length(const char *key);
/* What follows that prefix in any letter case, or else the whole key. */
const char *hs_key_without_prefix(const char *key);
