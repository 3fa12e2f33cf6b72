/* A scenario, read and checked: which herds are bred, how, and what is asked of them. */
#pragma once

#include "core/catalogue/selector.h"
#include "core/horse/carrot.h"
#include "core/pool/pool.h"
#include "core/table/horse_list.h"
#include "sim/mating.h"
#include "sim/scenario/packs.h"
#include "sim/survival.h"

enum {
    HS_MAX_PREFERENCES = 8,
    HS_MAX_FEEDINGS = 32,
    HS_MAX_EVENTS = 1000,
    HS_MAX_MIGRATIONS = 10000
};

/* The game mutates one foal in so many. With its jar's gene files it has about so many genes that
 * can mutate. */
enum { HS_GAME_MUTATION_ONE_IN = 1000, HS_GAME_MUTABLE_GENES = 300 };

/* The generations from `first` to `last`, in steps of `every`. */
typedef struct {
    uint32_t first, last, every;
} hs_schedule_t;

static inline bool
hs_schedule_holds(hs_schedule_t when, uint32_t generation)
{
    return generation >= when.first && generation <= when.last &&
           (generation - when.first) % when.every == 0;
}

/* Horses that match are `weight` times as likely to be drawn as a parent. */
typedef struct {
    const hs_selector_t *selector;
    double weight;
} hs_preference_t;

/* How a herd's generations are made, from generation `from` until its next regime. */
typedef struct {
    uint32_t from;
    uint32_t size;
    uint32_t stallions; /* unless `random_sex` */
    bool random_sex;    /* each horse's sex is left to chance */
    const hs_mating_system_t *mating;
    uint32_t harem_mares;
    const hs_selector_t *keep; /* NULL keeps all; for founders, the catch */
    const GArray *survival;    /* hs_survival_t; NULL if all live */
    size_t num_preferences;
    hs_preference_t preferences[HS_MAX_PREFERENCES];
    /* Only this share of each sex breeds: the highest on `best_stat`, or the lowest. 0 is off. */
    double best_share;
    hs_stat_t best_stat;
    bool best_is_lowest;
    double replace;
    bool twins;
    uint32_t sires_from, dams_from; /* herds */
} hs_regime_t;

typedef enum { HS_ANY_SEX, HS_STALLIONS, HS_MARES } hs_sexes_t;

/* Some of a herd's parents: a number of horses, or else a share. */
typedef struct {
    uint32_t horses;
    double share;
    hs_sexes_t sexes;
    hs_schedule_t when; /* the generations of their foals */
} hs_quota_t;

typedef struct {
    hs_carrots_t *carrots;
    hs_quota_t quota;
} hs_feeding_t;

typedef struct {
    uint32_t from; /* a herd, or a source of fresh stock */
    hs_quota_t quota;
} hs_migration_t;

typedef struct {
    char *name;
    hs_pool_t *pool;   /* NULL if its founders are listed, or it has none */
    hs_packs_t *packs; /* NULL unless they are caught in packs; `pool` then has them singly */
    bool has_own_table[HS_MAX_GENES]; /* by gene index: `genes` replaced the pool's */
    GArray *listed;                   /* hs_listed_horse_t, or NULL */
    uint64_t num_partly_known;        /* of those: each replicate draws them anew */
    hs_pool_t *partly_known;          /* their pools, one after another; or NULL */
    GArray *regimes;    /* hs_regime_t; the first is the founders', and lasts for generation 0 */
    GArray *feedings;   /* hs_feeding_t */
    GArray *migrations; /* hs_migration_t, into this herd */
    /* Fresh stock is not bred or counted: it is founded anew for each of these generations. */
    hs_schedule_t needed;
} hs_herd_t;

/* What its founders' genes are drawn from, listed or not. NULL if none are drawn. */
static inline const hs_pool_t *
hs_herd_drawn_from(const hs_herd_t *self)
{
    return self->pool != NULL ? self->pool : self->partly_known;
}

typedef struct {
    char *name;
    const hs_selector_t *selector;
} hs_trait_t;

typedef enum {
    HS_CHECK_SHARE,
    HS_CHECK_ALLELE,
    HS_CHECK_LOST,
    HS_CHECK_HETEROZYGOSITY
} hs_check_kind_t;

typedef struct {
    char *name;
    char *where; /* its place in the file */
    hs_check_kind_t kind;
    const hs_selector_t *share;
    const hs_selector_t *among; /* or NULL */
    const hs_gene_t *gene;
    hs_allele_t allele;
    uint32_t herd;
    uint32_t generation;
    double expect; /* NaN leaves it to theory */
    double within;
    double at_most; /* NaN if not given */
} hs_check_t;

typedef struct {
    const hs_selector_t *selector; /* NULL if there is no goal */
    double reach;
    uint32_t herd;
} hs_goal_t;

typedef struct {
    const hs_catalogue_t *catalogue;
    char *path;
    bool replicates_given;
    bool has_own_seed; /* a point of a sweep over `seed` */
    uint64_t own_seed;
    uint32_t generations;
    uint64_t replicates;
    uint64_t max_foals;
    hs_health_mode_t health;

    /* hs_herd_t: the scenario's own `num_herds`, then the sources of fresh stock. */
    GPtrArray *herds;
    size_t num_herds;
    hs_pedigree_t *pedigree; /* of all the listed founders */

    GPtrArray *wild_breeds; /* hs_pool_t, borrowed: those that any herd can catch in packs */

    double mutation; /* at most this share of foals mutates, in either of the two ways below */
    struct hs_mutations *named_mutations; /* see mutations.h */
    double shared_mutation; /* for each foal, shared among `mutable_genes` as in the game */
    bool is_game_mutation;
    size_t num_game_mutable; /* the genes that the game shares its own among */
    GPtrArray *mutable_genes;
    bool bloodlines;
    bool perturbs_values;
    /* With bloodlines, every copy that holds values knows which founder's it is. Only for a herd
     * that is painted: it must have no carrots, mutation, drift or results file. */
    bool traces_origins;

    GArray *traits; /* hs_trait_t */
    GArray *checks; /* hs_check_t */
    hs_goal_t goal;

    uint32_t record_every;
    int64_t record_replicates; /* -1 for as many as fit in the default size */
    bool record_horses;
    bool record_pedigree;
    bool is_reported; /* in a results file, which alone needs the look and the timeline */

    GHashTable *selectors; /* owns them, by text */
    GHashTable *survivals; /* owns the regimes' lists, by the node that each was read from */
    GStringChunk *texts;   /* owns those of the traits and checks */
} hs_scenario_t;

/* With no herds yet. */
hs_scenario_t *hs_scenario_new(const hs_catalogue_t *catalogue);
/* A scenario of one herd of equal sexes from `pool`, which it copies, with every default. */
hs_scenario_t *hs_scenario_of_pool(const hs_catalogue_t *catalogue, const hs_pool_t *pool,
                                   uint32_t size, uint32_t generations, uint64_t replicates);
/* A herd with no pool and no regimes yet, and the regime that such a herd starts from. */
hs_herd_t *hs_scenario_add_herd(hs_scenario_t *self, const char *name);
hs_regime_t hs_default_regime(uint32_t herd);
/* Adds a trait that is a rule, not a text. Adds a reference. */
void hs_scenario_add_trait(hs_scenario_t *self, const char *name, const hs_rule_t *rule);
void hs_scenario_free(hs_scenario_t *self);

static inline hs_herd_t *
hs_scenario_herd(const hs_scenario_t *self, size_t index)
{
    return g_ptr_array_index(self->herds, index);
}

static inline const hs_check_t *
hs_scenario_check(const hs_scenario_t *self, size_t index)
{
    return &g_array_index(self->checks, hs_check_t, index);
}

const hs_regime_t *hs_herd_regime(const hs_herd_t *self, uint32_t generation);
/* Whether it does more than draw parents evenly from fixed numbers of each sex. */
bool hs_regime_chooses_parents(const hs_regime_t *self);
bool hs_regime_sells(const hs_regime_t *self);
bool hs_regime_has_survival(const hs_regime_t *self);
/* Whether its own rules decide which foals stay: `keep` or `survival`. */
bool hs_regime_selects_foals(const hs_regime_t *self);
/* Whether it favours some foals or some parents. */
bool hs_regime_selects(const hs_regime_t *self);
/* Holds for the foals that its `keep` and `survival` can let stay. */
hs_rule_t *hs_regime_can_stay(const hs_regime_t *self);
bool hs_any_regime(const hs_scenario_t *scenario, bool (*test)(const hs_regime_t *));
/* A bit for each of the herd's feedings that reaches those parents of that generation's foals. */
uint32_t hs_herd_feedings(const hs_herd_t *self, uint32_t generation, hs_sexes_t sexes);
/* `fed` has such bits. This takes the lowest off. */
const hs_carrots_t *hs_next_carrots(const hs_herd_t *herd, uint32_t *fed);
hs_transmission_bias_t hs_fed_bias(const hs_herd_t *herd, uint32_t fed);
/* About the most foals, as a share, that mutate at the gene. */
double hs_scenario_mutation_at(const hs_scenario_t *self, const hs_gene_t *gene);
bool hs_scenario_mutates(const hs_scenario_t *self, const hs_gene_t *gene);
/* The most horses that it ever holds. */
uint32_t hs_herd_capacity(const hs_herd_t *self);
/* In one replicate: those of every herd in every generation, founders and fresh stock included. */
double hs_scenario_horses(const hs_scenario_t *self);
/* The most horses of one sex that it can take as parents, migrants apart. */
uint32_t hs_herd_most_parents(const hs_scenario_t *scenario, size_t herd);
/* Whether the parents of that generation's foals are all of the herd's own last generation, in
 * fixed numbers, and drawn with equal chances. */
bool hs_herd_is_panmictic(const hs_scenario_t *scenario, size_t herd, uint32_t generation);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(hs_scenario_t, hs_scenario_free)
