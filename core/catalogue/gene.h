/* One gene: its alleles, pairs, outcomes, founder table and per-copy values. */
#pragma once

#include <herdsim/horse.h>

#include "core/arrays.h"
#include "core/error.h"
#include "core/input_limits.h"

/* The mod is to be renamed, and a key with either prefix is the same gene. */
#define HS_MOD_ID "horsegenetics"
#define HS_PLANNED_MOD_ID "ixoras_horses"
#define HS_GAME_PREFIX HS_MOD_ID "."

typedef struct hs_rule hs_rule_t;
typedef struct hs_pair_table hs_pair_table_t;
typedef struct hs_recipe hs_recipe_t;

/* An index into a gene's alleles. */
typedef uint8_t hs_allele_t;

/* An unordered pair of alleles. Its number does not depend on how many alleles the gene has. */
typedef uint16_t hs_pair_t;

static inline hs_pair_t
hs_pair(unsigned a, unsigned b)
{
    return (hs_pair_t) (a < b ? b * (b + 1) / 2 + a : a * (a + 1) / 2 + b);
}

/* Slot 0 is the allele with the lower index, slot 1 the other. */
hs_allele_t hs_pair_allele(hs_pair_t pair, int slot);

static inline unsigned
hs_pair_copies(hs_pair_t pair, int allele)
{
    return (hs_pair_allele(pair, 0) == allele) + (hs_pair_allele(pair, 1) == allele);
}

typedef enum { HS_NATURAL, HS_MAGICAL } hs_paint_phase_t;
typedef enum { HS_LIVES, HS_DIES_AT_BIRTH, HS_LOST_AT_CONCEPTION } hs_fate_t;

/* What a gene is about, which decides its pair in a breed that does not name it. */
typedef enum {
    HS_KIND_SEX,
    HS_KIND_COAT, /* paints, or is read by a gene that does */
    HS_KIND_EYE,  /* one of the 13 eye loci */
    HS_KIND_DISORDER,
    HS_KIND_PERFORMANCE,
    HS_KIND_FERTILITY,
    HS_KIND_BODY_STAT,
    HS_KIND_CLIMATE,
    HS_KIND_DIET,
    HS_KIND_PART,      /* grows something, such as a horn, or shapes or colours it */
    HS_KIND_TRAIL,     /* seen behind a moving horse */
    HS_KIND_BEHAVIOUR, /* what a horse does, gives or drops; never seen */
    HS_KIND_OTHER,     /* from a gene file, and paints nothing */
    HS_KIND_PLAIN      /* named by a pool, and otherwise unknown: it has no outcomes */
} hs_gene_kind_t;

typedef enum { HS_SPEED, HS_JUMP, HS_HEALTH, HS_SIZE, HS_PULL, HS_NUM_STATS } hs_stat_t;

/* The stat of a horse that no body-stat gene moves: a factor, or for pull the number. */
static inline double
hs_stat_baseline(hs_stat_t stat)
{
    return stat == HS_PULL ? 5 : 1;
}

/* The statistics for which bloodlines track a per-copy value: the stats, and then these. */
enum { HS_TRACKED_BAY_SPREAD = HS_NUM_STATS, HS_TRACKED_HUE, HS_NUM_TRACKED };

/* All that follows from a pair whatever the rest of the horse. */
typedef struct {
    hs_fate_t fate;
    bool impossible;            /* in no founder table or splice; lost at conception */
    const char *condition;      /* the id of its health condition, or NULL */
    double conception;          /* a parent's factor on the chance of a foal; 1 for most */
    double twins;               /* a dam's chance of twins; 0 where the gene has no say */
    double adds[HS_NUM_STATS];  /* to the body numbers */
    double size_factor;         /* dwarfism; 1 for most */
    double magic[HS_NUM_STATS]; /* magical factors on the body numbers; 1 for most */
} hs_pair_effects_t;

/* Whether the pair kills its horse or costs it something. A condition that costs nothing does not.
 */
bool hs_effects_harm(const hs_pair_effects_t *effects);

/* The part of a horse's look that an outcome makes. */
typedef enum {
    HS_LOOK_MARKING, /* if it paints; otherwise none */
    HS_LOOK_COLOUR,  /* part of the colour's name */
    HS_LOOK_SHADE,   /* of the base colour, such as seal brown */
    HS_LOOK_COVER,   /* replaces all that is painted before it */
    HS_LOOK_HIDE,    /* replaces the natural coat, and lies under all that is magical */
    HS_LOOK_EYES,
    HS_LOOK_PART /* seen whatever the coat: a horn, a trail */
} hs_look_part_t;

typedef struct {
    char *id;
    char *name;
    bool shows; /* expressed: false for wild type and silent carriers */
    bool masks;
    bool paints; /* claims to change the coat */
    hs_look_part_t look;
    bool horn;           /* makes a horse `horned` */
    bool white;          /* leaves hair without pigment, for magical genes to work on */
    double white_score;  /* how much of it a pinto pattern brings, from 0 to 1 */
    char *called;        /* its name in a look, where that is not `name`; or NULL */
    const char *seen_if; /* a selector of the horses on which it can be seen, or NULL for all */
    const char *note;    /* a warning for whoever selects it by id, or NULL */
    hs_rule_t *needs;    /* without which a horse has the outcome and does not show it; or NULL */
    hs_rule_t *when;     /* as written: the first outcome whose `when` holds is the horse's */
    hs_rule_t *rule;     /* holds exactly for horses with this outcome */
    hs_rule_t *seen_on;  /* the coats on which a gene file's layers can be seen, or NULL for all */
    hs_recipe_t *recipe; /* its layers, if it has any that can be painted; or NULL */
} hs_outcome_t;

typedef enum {
    HS_SILENT,
    HS_PAINTING,
    HS_MARKING, /* paints a pattern, not a colour or a shade */
    HS_SHADING,
    HS_MASKING,
    HS_COVERING, /* masks, or is a cover */
    HS_HIDING,   /* is a hide */
    HS_WHITENING
} hs_outcome_property_t;

bool hs_outcome_is(const hs_outcome_t *self, hs_outcome_property_t property);

typedef enum {
    HS_VALUE_UNIFORM, /* low + (high - low) * U^power */
    HS_VALUE_NORMAL,
    HS_VALUE_SEED,
    HS_VALUE_CATEGORY /* a whole number from 0 to high */
} hs_value_kind_t;

/* A number that each copy of the gene holds and passes on. */
typedef struct {
    char *name;
    hs_value_kind_t kind;
    bool per_leg;
    double low, high; /* the founders' range */
    double power;
    double mean, deviation;
    double floor, ceiling; /* the hard clamp */
    /* Red, green and blue values in a row, that a founder gets from one colour of any hue. The
     * first of them has the ranges of that colour's saturation and brightness. */
    bool starts_colour;
    double saturation[2], brightness[2];
} hs_value_spec_t;

/* What one gene adds to a score that another's outcomes read. */
typedef struct {
    const struct hs_gene *gene;
    double *by_pair;
} hs_score_term_t;

/* How the game's short form writes a gene. */
typedef enum {
    HS_SHORT_USUAL,   /* "nCr", unless an outcome masks */
    HS_SHORT_BOTH,    /* both tokens */
    HS_SHORT_ALWAYS,  /* both tokens, first, even when they are the default */
    HS_SHORT_IF_SHOWN /* as usual, on a horse that shows it */
} hs_short_form_t;

/* What labs and breeders write: the name, and its meaning. */
typedef enum {
    HS_LAB_NAME,        /* a name for the whole gene; none */
    HS_LAB_POSITIVE,    /* the allele that "positive" means under such a name; none */
    HS_LAB_TEST,        /* a test; the alleles that it looks for, with spaces between */
    HS_LAB_ALLELE,      /* a name; the game's allele */
    HS_LAB_SUPERSCRIPT, /* a locus letter run into its superscript; the game's allele */
    HS_LAB_MISTAKEN,    /* an allele; the one that a test for mere presence takes it for */
    HS_LAB_CAUTION      /* a pair without its slash; what some breeders mean by it */
} hs_lab_kind_t;

typedef struct {
    hs_lab_kind_t kind;
    const char *name, *meaning;
} hs_lab_name_t;

typedef struct hs_gene {
    struct hs_node *source; /* its file, which its constant texts borrow from; NULL if plain */
    char *key;              /* without "horsegenetics." */
    char *name;
    char **symbols;     /* lab symbols such as ASIP; NULL-ended */
    const char *caveat; /* why it may be expressed and not seen, or NULL */
    const char *about;  /* a few sentences for its page, or NULL */
    size_t index;       /* its place in a horse; stable, and not its place in the paint order */
    bool built_in;
    const char *since; /* the release that first had it built in, if not 0.1.0; or NULL */
    int priority;
    hs_paint_phase_t phase;
    hs_gene_kind_t kind;
    bool under_stack; /* sets the pigment that the paint stack starts from */
    hs_short_form_t short_form;
    const struct hs_gene *pattern_of; /* an earlier gene that gives the same pattern, or NULL */
    const struct hs_gene *part_of;    /* an earlier gene whose part it shapes or colours, or NULL */
    const char *side;                 /* of the eye that it acts on, or NULL */

    size_t num_lab_names;
    hs_lab_name_t *lab_names;

    size_t num_alleles;
    char **alleles; /* in declared order; NULL-ended */
    hs_allele_t default_allele;
    GHashTable *groups; /* a name for several alleles -> a bool for each allele */
    /* Sex and the X-linked genes: a stallion's second copy is the allele `placeholder`. */
    bool sex_linked;
    hs_allele_t placeholder;

    size_t num_pairs;
    hs_pair_effects_t *effects; /* by pair */
    size_t num_outcomes;
    hs_outcome_t *outcomes;
    size_t num_score_terms;
    hs_score_term_t *score_terms; /* its dosage or shade score; see hs_horse_score */
    hs_pair_table_t *founders;    /* the wild table */
    hs_pair_table_t *splice; /* for the gene splice carrot; NULL for uniform over possible pairs */
    const char
        *splice_theme; /* the themed carrot that picks it, if its kind does not say; or NULL */
    bool never_spliced;
    bool has_carrot;

    /* A left eye locus: a wild founder copies this gene's pair with the chance `twin_chance`. */
    const struct hs_gene *twin;
    double twin_chance;
    /* Of the twin foals that its `twins` effect gives: chances at conception, and at birth. */
    struct {
        double identical, both_live, one_lives;
    } twin_births;

    size_t num_values;
    hs_value_spec_t *values;
    bool default_holds_values; /* copies of the default allele hold them too */
    int tracked_value;         /* the one that bloodlines carry, or -1 */
    int dial;                  /* the one that sizes its paths, or -1 */
    /* A body-stat gene: the number that it moves. A copy of `up` adds its tracked value, one of
     * `down` takes it away, and any other allele adds its entry in `fixed_deltas`. */
    hs_stat_t stat;
    hs_allele_t up, down;
    double *fixed_deltas;

    bool removable; /* a game may lack it; see hs_game_has_namesake */
    bool absent;    /* the loaded game does, so only a pool that names it brings it in */

    /* A gene file of a jar or a results file, whose layers are left out if they cannot be read. */
    bool forgiven;

    /* A plain locus that is a lab's marker, such as a microsatellite, and so does nothing. */
    bool is_marker;

    /* A gene file of the game's jar. */
    bool from_jar;
    char *unread;             /* a detail that herdsim left out and that could matter, or NULL */
    bool outcomes_unknown;    /* that detail is a rule for an outcome */
    struct hs_gene *replaces; /* the built-in gene of its key, or NULL */
    bool keeps_brush;         /* it has all that the painter of that one reads */
} hs_gene_t;

/* Whether herdsim lacks some or all of what it does. */
static inline bool
hs_gene_is_unknown(const hs_gene_t *self)
{
    return (self->kind == HS_KIND_PLAIN && !self->is_marker) || self->unread != NULL;
}

/* Whether the allele only stands for the second X that a stallion lacks. */
static inline bool
hs_gene_is_placeholder(const hs_gene_t *self, size_t allele)
{
    return self->sex_linked && allele == self->placeholder;
}

/* Whether it adds a part, trail or behaviour to a horse, and leaves its coat and body alone. */
static inline bool
hs_gene_is_extra(const hs_gene_t *self)
{
    return self->kind == HS_KIND_PART || self->kind == HS_KIND_TRAIL ||
           self->kind == HS_KIND_BEHAVIOUR;
}

/* Whether breeders write the gene even when the horse is plain at it. Neither allele is then "the
 * variant", so n stands for neither, and a spelling that leaves the gene out says nothing of it. */
static inline bool
hs_gene_always_written(const hs_gene_t *self)
{
    return self->short_form == HS_SHORT_ALWAYS;
}

/* Its next name of that kind after `row`, or its first if `row` is NULL; NULL at the end. */
const hs_lab_name_t *hs_gene_next_lab_name(const hs_gene_t *self, hs_lab_kind_t kind,
                                           const hs_lab_name_t *row);

/* "natural" and "magical", by hs_paint_phase_t; NULL-ended. */
extern const char *const hs_phase_names[];
/* "sex", "coat", ... by hs_gene_kind_t; NULL-ended. */
extern const char *const hs_gene_kind_names[];
/* "speed", "jump", "health", "size" and "pull", by hs_stat_t; NULL-ended. */
extern const char *const hs_stat_names[];

/* The key as the game writes it, with "horsegenetics." unless it has a prefix. Free with g_free. */
char *hs_gene_full_key(const hs_gene_t *self);
/* The registry's order: by priority, then key. */
int hs_gene_compare(const hs_gene_t *self, const hs_gene_t *other);
/* Whether a horse may have one of its outcomes and not show it, for want of a part or for its sex.
 */
bool hs_gene_has_needs(const hs_gene_t *self);
bool hs_gene_has_outcome(const hs_gene_t *self, hs_outcome_property_t property);
/* Whether it has a place in the paint stack: some outcome paints over the pigment. */
bool hs_gene_in_stack(const hs_gene_t *self);
/* The allele's index, or -1. Case matters. */
int hs_gene_allele(const hs_gene_t *self, const char *token);
/* As hs_gene_allele, with an error that suggests the nearest. */
bool hs_gene_parse_allele(const hs_gene_t *self, const char *token, hs_allele_t *allele,
                          GError **error);
/* The two sides of "A/a"; `key` is for the error. Free with g_strfreev. */
char **hs_pair_split(const char *key, const char *text, GError **error);
/* Reads "A/a" in either order. */
bool hs_gene_parse_pair(const hs_gene_t *self, const char *text, hs_pair_t *pair, GError **error);
/* "A/a", in declared order; a plain locus writes its default allele last. Free with g_free. */
char *hs_gene_pair_text(const hs_gene_t *self, hs_pair_t pair);
/* default/default, with the placeholder for a stallion's second X. */
hs_pair_t hs_gene_default_pair(const hs_gene_t *self, bool stallion);

/* In a mare or a stallion. */
static inline bool
hs_pair_is_default(const hs_gene_t *gene, hs_pair_t pair)
{
    return pair == hs_gene_default_pair(gene, false) || pair == hs_gene_default_pair(gene, true);
}

/* The pair as that sex can hold it: a stallion keeps his first real allele beside the placeholder,
 * and a mare has the default allele in place of one. Other genes' pairs are unchanged. */
hs_pair_t hs_gene_fit_pair(const hs_gene_t *self, hs_pair_t pair, bool stallion);
/* The outcome's index, or -1. */
int hs_gene_outcome(const hs_gene_t *self, const char *id);
/* The value's index, or -1. */
int hs_gene_value(const hs_gene_t *self, const char *name);
/* hs_suggestion among its values' names; NULL if it has none. Free with g_free. */
char *hs_gene_suggest_value(const hs_gene_t *self, const char *name);
/* The game's family for its phase and priority, such as "dilution". */
const char *hs_gene_family(const hs_gene_t *self);
/* Whether the game's mutation can pick it. */
bool hs_gene_can_mutate(const hs_gene_t *self);
/* How many pairs a magical herd can get at this gene: those that the game does not flag as wild
 * type, or none if the gene is not eligible. Marks them in `pairs`, by pair, unless that is NULL.
 */
size_t hs_gene_magical_herd_pairs(const hs_gene_t *self, bool *pairs);
