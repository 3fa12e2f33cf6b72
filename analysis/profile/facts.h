/* What a breed, a herd or a game is for players, as a list of named facts. */
#pragma once

#include <math.h>

#include "core/catalogue/facet.h"
#include "core/text/estimate.h"

typedef enum {
    HS_TOPIC_SPAWNING,
    HS_TOPIC_COLOUR,
    HS_TOPIC_MARKING, /* all else that is seen */
    HS_TOPIC_TYPE,    /* how true it breeds */
    HS_TOPIC_STATS,
    HS_TOPIC_HEALTH,
    HS_TOPIC_BEHAVIOUR,
    HS_TOPIC_GENERAL,
    HS_TOPIC_GENES /* what lies behind the rest, and is not seen by itself */
} hs_topic_t;

/* "spawning", "colours", ... */
const char *hs_topic_name(hs_topic_t topic);

typedef enum { HS_FACT_SHARE, HS_FACT_NUMBER, HS_FACT_TEXT } hs_fact_kind_t;
typedef enum { HS_AMONG_ANY, HS_AMONG_FOUNDERS, HS_AMONG_FOALS } hs_among_t;

typedef struct {
    hs_topic_t topic;
    hs_fact_kind_t kind;
    char *what; /* "bay, among founders": what is compared, and the fact's key */
    double value;
    char *text;
    const char *otherwise; /* what is said of a list that lacks the fact; static, or NULL */
    double weight;         /* how large any change of a text counts as, beside one of a share */
    bool needs_both;       /* a list that lacks it did not count it, so its share is not 0 */

    /* Of an estimate; all 0 for what is exact. */
    double variance; /* as measured */
    double horses;   /* it is worth no more than so many unrelated horses */
    double herds;    /* whose spread measured the variance; 0 if that is known */

    /* Of a look, a behaviour or a condition. */
    char *name;
    hs_among_t among;
    hs_rule_t *rule;         /* or NULL */
    const hs_facet_t *facet; /* of a look */
    const hs_outcome_t *outcome;
    const hs_gene_t *gene; /* of a behaviour or a condition */
} hs_fact_t;

typedef struct {
    GPtrArray *list; /* hs_fact_t */
    GHashTable *by_what;
} hs_facts_t;

hs_facts_t *hs_facts_new(void);
void hs_facts_free(hs_facts_t *self);

/* The format gives `what`, which is numbered if it is taken. Each returns the fact, borrowed. */
hs_fact_t *hs_facts_add(hs_facts_t *self, hs_topic_t topic, hs_fact_kind_t kind, double value,
                        const char *format, ...) G_GNUC_PRINTF(5, 6);
#define hs_facts_share(self, topic, ...) hs_facts_add(self, topic, HS_FACT_SHARE, __VA_ARGS__)
#define hs_facts_number(self, topic, ...) hs_facts_add(self, topic, HS_FACT_NUMBER, __VA_ARGS__)
/* Copies the text, which may be NULL. */
hs_fact_t *hs_facts_text(hs_facts_t *self, hs_topic_t topic, double weight, const char *text,
                         const char *format, ...) G_GNUC_PRINTF(5, 6);

static inline const hs_fact_t *
hs_facts_find(const hs_facts_t *self, const char *what)
{
    return g_hash_table_lookup(self->by_what, what);
}

/* Of a breed's fact, whose variance is always measured. */
static inline hs_estimate_t
hs_fact_estimate(const hs_fact_t *self)
{
    return (hs_estimate_t){ self->value, sqrt(self->variance) };
}

static inline bool
hs_fact_is_exact(const hs_fact_t *self)
{
    return self->variance == 0 && self->horses == 0 && self->herds == 0;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_facts_t, hs_facts_free)
