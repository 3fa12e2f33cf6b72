#include "core/catalogue/gene.h"

#include "core/catalogue/rule_search.h"
#include "core/text/words.h"

#include <math.h>

const char *const hs_phase_names[] = { "natural", "magical", NULL };
const char *const hs_gene_kind_names[] = { "sex",         "coat",      "eye",       "disorder",
                                           "performance", "fertility", "body-stat", "climate",
                                           "diet",        "part",      "trail",     "behaviour",
                                           "other",       "plain",     NULL };
const char *const hs_stat_names[] = { "speed", "jump", "health", "size", "pull", NULL };

hs_allele_t
hs_pair_allele(hs_pair_t pair, int slot)
{
    /* Most genes have two alleles, and so three pairs. */
    unsigned later = pair < 3 ? pair > 0 : ((unsigned) sqrtf(8.0F * (float) pair + 1) - 1) / 2;
    return (hs_allele_t) (slot == 1 ? later : (unsigned) pair - hs_pair(0, later));
}

bool
hs_effects_harm(const hs_pair_effects_t *effects)
{
    bool costs = effects->size_factor < 1;
    for (int stat = 0; stat < HS_NUM_STATS; stat++) {
        costs |= effects->adds[stat] < 0;
    }
    return effects->fate != HS_LIVES || (effects->condition != NULL && costs);
}

int
hs_gene_compare(const hs_gene_t *self, const hs_gene_t *other)
{
    return self->priority != other->priority ? (self->priority < other->priority ? -1 : 1)
                                             : strcmp(self->key, other->key);
}

char *
hs_gene_full_key(const hs_gene_t *self)
{
    return g_strconcat(strchr(self->key, '.') != NULL ? "" : HS_GAME_PREFIX, self->key, NULL);
}

bool
hs_outcome_is(const hs_outcome_t *self, hs_outcome_property_t property)
{
    return (bool[]){ [HS_SILENT] = !self->shows,
                     [HS_PAINTING] = self->paints,
                     [HS_MARKING] = self->paints && self->look == HS_LOOK_MARKING,
                     [HS_SHADING] = self->look == HS_LOOK_SHADE,
                     [HS_MASKING] = self->masks,
                     [HS_COVERING] = self->masks || self->look == HS_LOOK_COVER,
                     [HS_HIDING] = self->look == HS_LOOK_HIDE,
                     [HS_WHITENING] = self->white }[property];
}

bool
hs_gene_has_outcome(const hs_gene_t *self, hs_outcome_property_t property)
{
    bool any = false;
    for (size_t i = 0; i < self->num_outcomes; i++) {
        any |= hs_outcome_is(&self->outcomes[i], property);
    }
    return any;
}

bool
hs_gene_has_needs(const hs_gene_t *self)
{
    bool any = self->part_of != NULL;
    for (size_t i = 0; i < self->num_outcomes; i++) {
        any |= self->outcomes[i].needs != NULL;
    }
    return any;
}

bool
hs_gene_in_stack(const hs_gene_t *self)
{
    return hs_gene_has_outcome(self, HS_PAINTING) && !self->under_stack;
}

const hs_lab_name_t *
hs_gene_next_lab_name(const hs_gene_t *self, hs_lab_kind_t kind, const hs_lab_name_t *row)
{
    for (size_t i = row != NULL ? (size_t) (row - self->lab_names) + 1 : 0; i < self->num_lab_names;
         i++) {
        if (self->lab_names[i].kind == kind) {
            return &self->lab_names[i];
        }
    }
    return NULL;
}

int
hs_gene_allele(const hs_gene_t *self, const char *token)
{
    for (size_t i = 0; i < self->num_alleles; i++) {
        if (strcmp(self->alleles[i], token) == 0) {
            return (int) i;
        }
    }
    return -1;
}

bool
hs_gene_parse_allele(const hs_gene_t *self, const char *token, hs_allele_t *allele, GError **error)
{
    int found = hs_gene_allele(self, token);
    if (found < 0) {
        g_autofree char *fix = hs_suggestion(token, (const char *const *) self->alleles);
        return hs_fail(error, "%s has no allele '%s'. %s", self->key, token, fix);
    }
    *allele = (hs_allele_t) found;
    return true;
}

char **
hs_pair_split(const char *key, const char *text, GError **error)
{
    g_auto(GStrv) sides = g_strsplit(text, "/", 3);
    if (g_strv_length(sides) != 2 || *g_strstrip(sides[0]) == '\0' ||
        *g_strstrip(sides[1]) == '\0') {
        return hs_fail_null(
            error, "'%s' is not a pair of %s. Write two alleles with a / between them.", text, key);
    }
    return g_steal_pointer(&sides);
}

bool
hs_gene_parse_pair(const hs_gene_t *self, const char *text, hs_pair_t *pair, GError **error)
{
    g_auto(GStrv) sides = hs_pair_split(self->key, text, error);
    hs_allele_t first, second;
    if (sides == NULL || !hs_gene_parse_allele(self, sides[0], &first, error) ||
        !hs_gene_parse_allele(self, sides[1], &second, error)) {
        return false;
    }
    *pair = hs_pair(first, second);
    return true;
}

char *
hs_gene_pair_text(const hs_gene_t *self, hs_pair_t pair)
{
    int first = self->kind == HS_KIND_PLAIN && hs_pair_allele(pair, 0) == self->default_allele;
    return g_strconcat(self->alleles[hs_pair_allele(pair, first)], "/",
                       self->alleles[hs_pair_allele(pair, 1 - first)], NULL);
}

hs_pair_t
hs_gene_default_pair(const hs_gene_t *self, bool stallion)
{
    return hs_pair(self->default_allele,
                   self->sex_linked && stallion ? self->placeholder : self->default_allele);
}

hs_pair_t
hs_gene_fit_pair(const hs_gene_t *self, hs_pair_t pair, bool stallion)
{
    if (!self->sex_linked) {
        return pair;
    }
    hs_allele_t real[2] = { self->default_allele, self->default_allele };
    size_t num_real = 0;
    for (int slot = 0; slot < 2; slot++) {
        hs_allele_t allele = hs_pair_allele(pair, slot);
        if (allele != self->placeholder) {
            real[num_real++] = allele;
        }
    }
    return hs_pair(real[0], stallion ? self->placeholder : real[1]);
}

int
hs_gene_outcome(const hs_gene_t *self, const char *id)
{
    for (size_t i = 0; i < self->num_outcomes; i++) {
        if (strcmp(self->outcomes[i].id, id) == 0) {
            return (int) i;
        }
    }
    return -1;
}

int
hs_gene_value(const hs_gene_t *self, const char *name)
{
    for (size_t i = 0; i < self->num_values; i++) {
        if (strcmp(self->values[i].name, name) == 0) {
            return (int) i;
        }
    }
    return -1;
}

char *
hs_gene_suggest_value(const hs_gene_t *self, const char *name)
{
    g_autofree const char **names = g_new0(const char *, self->num_values + 1);
    for (size_t i = 0; i < self->num_values; i++) {
        names[i] = self->values[i].name;
    }
    return self->num_values > 0 ? hs_suggestion(name, names) : NULL;
}

const char *
hs_gene_family(const hs_gene_t *self)
{
    static const struct {
        hs_paint_phase_t phase;
        int from;
        const char *family;
    } bands[] = {
        { HS_NATURAL, INT_MIN, "other" },  { HS_NATURAL, 10, "coat" },
        { HS_NATURAL, 30, "dilution" },    { HS_NATURAL, 60, "other" },
        { HS_NATURAL, 69, "white" },       { HS_MAGICAL, INT_MIN, "core" },
        { HS_MAGICAL, 140, "body stats" }, { HS_MAGICAL, 150, "core" },
        { HS_MAGICAL, 200, "ground" },     { HS_MAGICAL, 250, "fields" },
        { HS_MAGICAL, 300, "spots" },      { HS_MAGICAL, 330, "speckle" },
        { HS_MAGICAL, 360, "lines" },      { HS_MAGICAL, 400, "hair" },
        { HS_MAGICAL, 430, "modifiers" },
    };
    const char *family = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(bands); i++) {
        if (bands[i].phase == self->phase && bands[i].from <= self->priority) {
            family = bands[i].family;
        }
    }
    return family;
}

bool
hs_gene_can_mutate(const hs_gene_t *self)
{
    return self->phase == HS_MAGICAL && !self->sex_linked && self->kind != HS_KIND_BODY_STAT &&
           self->kind != HS_KIND_DISORDER && self->kind != HS_KIND_PLAIN && !self->absent;
}

size_t
hs_gene_magical_herd_pairs(const hs_gene_t *self, bool *pairs)
{
    /* A class gene that leaves the coat and eyes alone is wild type to the game, whatever it does.
     */
    bool flagged =
        self->kind == HS_KIND_COAT || self->kind == HS_KIND_EYE || self->kind == HS_KIND_OTHER;
    g_autoptr(hs_rule_t) shows =
        flagged && hs_gene_can_mutate(self) ? hs_rule_shows(self) : hs_rule_constant(false);
    size_t count = 0;
    for (size_t pair = 0; pair < self->num_pairs; pair++) {
        bool given = shows->kind != HS_RULE_FALSE && !self->effects[pair].impossible;
        if (given) {
            g_autoptr(hs_rule_t) with_pair =
                hs_rule_and(hs_rule_is(self, (hs_pair_t) pair), hs_rule_ref(shows));
            given = hs_rule_can_hold(with_pair, NULL);
        }
        count += given;
        if (pairs != NULL) {
            pairs[pair] = given;
        }
    }
    return count;
}
