#include "core/catalogue/facet.h"

#include "core/catalogue/selector.h"
#include "core/layers/seen_on.h"

static void
feature_clear(void *data)
{
    hs_feature_t *self = data;
    g_free(self->id);
    g_free(self->name);
    g_free(self->guarded_name);
    hs_rule_unref(self->rule);
}

static void
facet_free(void *data)
{
    g_array_unref(((hs_facet_t *) data)->features);
    g_free(data);
}

static hs_facet_t *
add_facet(GPtrArray *facets, hs_facet_kind_t kind, const hs_gene_t *gene)
{
    hs_facet_t *self = g_new(hs_facet_t, 1);
    *self = (hs_facet_t){ kind, gene, hs_owning_array(hs_feature_t, feature_clear) };
    g_ptr_array_add(facets, self);
    return self;
}

/* Takes the name and the rule. */
static void
add_feature(hs_facet_t *self, char *name, const hs_outcome_t *outcome, hs_rule_t *rule)
{
    char *id = g_strdelimit(g_strdup(name), " ", '-');
    char *guarded = self->kind == HS_FACET_EYE
                        ? g_strconcat(name, " without an eye-changing coat", NULL)
                        : NULL;
    g_array_append_vals(self->features,
                        &(hs_feature_t){ id, name, self->gene, outcome, rule, guarded }, 1);
}

const char *
hs_feature_name(const hs_feature_t *self, const hs_eyes_t *eyes, hs_eye_loci_t overwritten)
{
    return (hs_eye_locus(eyes, self->gene) & overwritten) != 0 ? self->guarded_name : self->name;
}

hs_rule_t *
hs_facet_none(const hs_facet_t *self)
{
    hs_rule_t *any = hs_rule_constant(false);
    for (size_t i = 0; i < self->features->len; i++) {
        any = hs_rule_or(any, hs_rule_ref(hs_feature_at(self, i)->rule));
    }
    return hs_facet_describes_part(self)
               ? hs_rule_and(hs_rule_shows(self->gene->part_of), hs_rule_not(any))
               : hs_rule_not(any);
}

char *
hs_both_eyes_name(const hs_feature_t *self)
{
    g_autofree char *one = g_ascii_strdown(self->outcome->name, -1);
    return g_strconcat(one, g_str_has_suffix(one, "s") ? "es" : "s", NULL);
}

GPtrArray *
hs_look_facets(const hs_catalogue_t *catalogue, hs_eye_loci_t left_out)
{
    GPtrArray *facets = g_ptr_array_new();
    for (size_t i = 0; i < catalogue->look->len; i++) {
        const hs_gene_t *gene = hs_facet_at(catalogue->look, i)->gene;
        if ((hs_eye_locus(catalogue->eyes, gene) & left_out) == 0) {
            g_ptr_array_add(facets, catalogue->look->pdata[i]);
        }
    }
    return facets;
}

static char *
outcome_name(const hs_outcome_t *outcome)
{
    return g_utf8_strdown(outcome->called != NULL ? outcome->called : outcome->name, -1);
}

static void
add_colours(hs_catalogue_t *self, hs_facet_kind_t kind, const hs_classification_t *colours)
{
    hs_facet_t *facet = add_facet(self->look, kind, NULL);
    HS_FOR_EACH_OF (const hs_outcome_t, colour, colours->outcomes, colours->num_outcomes) {
        g_autofree char *name = outcome_name(colour);
        add_feature(facet,
                    kind == HS_FACET_COLOUR ? g_strdup(name) : hs_class_fill(colours->words, name),
                    colour, hs_rule_ref(colour->rule));
    }
}

/* A shade names an undiluted horse, and lies under the colour of any other. */
static void
add_shades(hs_catalogue_t *self, const hs_gene_t *gene, const hs_rule_t *uncovered)
{
    g_autoptr(hs_rule_t) undiluted = hs_rule_constant(false);
    HS_FOR_EACH_OF (const hs_outcome_t, colour, self->colour.outcomes, self->colour.num_outcomes) {
        if (hs_class_outcome(&self->base, colour->id) != NULL) {
            undiluted = hs_rule_or(undiluted, hs_rule_ref(colour->rule));
        }
    }
    g_autoptr(hs_rule_t) others =
        hs_rule_and(hs_rule_ref(uncovered), hs_rule_not(hs_rule_ref(undiluted)));
    hs_facet_t *facet = add_facet(self->look, HS_FACET_SHADE, gene);
    HS_FOR_EACH_OF (const hs_outcome_t, shade, gene->outcomes, gene->num_outcomes) {
        if (shade->look == HS_LOOK_SHADE) {
            char *name = outcome_name(shade);
            add_feature(facet, name, shade,
                        hs_rule_and(hs_rule_ref(shade->rule), hs_rule_ref(undiluted)));
            add_feature(
                facet,
                g_strdup_printf("%s under %s or a dilution", name, self->colour.at_birth->key),
                shade, hs_rule_and(hs_rule_ref(shade->rule), hs_rule_ref(others)));
        }
    }
}

/* Holds where no outcome covers what the gene paints. White on white cannot be seen, so a cover
 * hides the natural markings that are painted after it too. */
static hs_rule_t *
uncovered_rule(const GPtrArray *covers, const hs_gene_t *gene, bool by_later_only)
{
    hs_rule_t *rule = hs_rule_constant(true);
    HS_FOR_EACH_POINTER (const hs_gene_t, other, covers) {
        bool later = other->phase != gene->phase ? other->phase == HS_MAGICAL
                                                 : hs_gene_compare(other, gene) > 0;
        if (other != gene && (later || !by_later_only)) {
            rule = hs_rule_and(rule, hs_rule_not(hs_rule_outcomes(other, HS_COVERING)));
        }
        if (gene->phase == HS_NATURAL) {
            rule = hs_rule_and(rule, hs_rule_not(hs_rule_outcomes(other, HS_HIDING)));
        }
    }
    return rule;
}

static bool
is_marking(const hs_outcome_t *outcome)
{
    return hs_outcome_is(outcome, HS_COVERING) || hs_outcome_is(outcome, HS_MARKING);
}

static bool
belongs_to(const hs_outcome_t *outcome, hs_facet_kind_t kind)
{
    return kind == HS_FACET_MARKING
               ? is_marking(outcome)
               : outcome->look == (kind == HS_FACET_EYE ? HS_LOOK_EYES : HS_LOOK_PART);
}

/* `covers` are the genes with an outcome that covers the coat. */
static hs_rule_t *
seen_rule(const hs_catalogue_t *self, const GPtrArray *covers, const hs_gene_t *gene,
          const hs_outcome_t *outcome, GError **error)
{
    hs_rule_t *rule = hs_rule_shows_outcome(gene, outcome);
    if (is_marking(outcome)) {
        bool on_top = gene->phase == HS_MAGICAL || hs_outcome_is(outcome, HS_COVERING);
        rule = hs_rule_and(rule, uncovered_rule(covers, gene, on_top));
    }
    if (outcome->seen_on != NULL) {
        rule = hs_rule_and(rule, hs_rule_ref(outcome->seen_on));
    }
    hs_eye_loci_t loci = hs_eye_locus(self->eyes, gene);
    if (outcome->seen_if != NULL) {
        g_autoptr(hs_selector_t) condition = hs_selector_parse(self, outcome->seen_if, error);
        if (condition == NULL) {
            g_prefix_error(error, "%s: ", gene->key);
            hs_rule_unref(rule);
            return NULL;
        }
        rule = hs_rule_and(rule, hs_rule_ref(condition->rule));
        loci |= hs_eye_loci_read(self->eyes, condition->rule);
    }
    /* Eyes that go with the coat, as a cremello's do, are no feature of their own. So a look is the
     * same before overwriting as after it. */
    return hs_rule_and(rule, hs_rule_not(hs_eyes_asked_rule(self->eyes, loci)));
}

static hs_feature_t *
find_feature(const hs_facet_t *facet, const char *name)
{
    for (size_t i = 0; i < facet->features->len; i++) {
        if (strcmp(hs_feature_at(facet, i)->name, name) == 0) {
            return &g_array_index(facet->features, hs_feature_t, i);
        }
    }
    return NULL;
}

/* A name that another facet has taken gets the gene's key, so that one name is one look. `taken`
 * holds the names of all features. */
static char *
feature_name(const hs_catalogue_t *self, GHashTable *taken, const hs_facet_t *facet,
             const hs_outcome_t *outcome)
{
    g_autofree char *name = outcome_name(outcome);
    if (hs_facet_describes_part(facet)) {
        g_autofree char *part = g_utf8_strdown(facet->gene->part_of->name, -1);
        return hs_class_fill(name, part);
    }
    if (facet->gene->side != NULL) {
        return g_strdup_printf("%s (%s)", name, facet->gene->side);
    }
    for (size_t i = 0; g_hash_table_contains(taken, name) && i < self->look->len; i++) {
        if (self->look->pdata[i] != facet && find_feature(self->look->pdata[i], name) != NULL) {
            return g_strdup_printf("%s (%s)", name, facet->gene->key);
        }
    }
    return g_steal_pointer(&name);
}

static hs_facet_t *
facet_for(hs_catalogue_t *self, const hs_gene_t *gene, hs_facet_kind_t kind)
{
    const hs_gene_t *owner = gene->pattern_of != NULL ? gene->pattern_of : gene;
    HS_FOR_EACH_POINTER (hs_facet_t, facet, self->look) {
        if (facet->gene == owner && facet->kind == kind) {
            return facet;
        }
    }
    return add_facet(self->look, kind, owner);
}

/* Of two genes that give one pattern, the outcome listed first is the one seen. */
static void
keep_first_listed(hs_facet_t *facet)
{
    g_autoptr(hs_rule_t) earlier = hs_rule_constant(false);
    HS_FOR_EACH (hs_feature_t, feature, facet->features) {
        hs_rule_t *own = feature->rule;
        feature->rule = hs_rule_and(hs_rule_ref(own), hs_rule_not(hs_rule_ref(earlier)));
        earlier = hs_rule_or(earlier, own);
    }
}

/* The gene's markings, or what it does to the eyes. */
static bool
add_outcomes(hs_catalogue_t *self, const GPtrArray *covers, GHashTable *taken,
             const hs_gene_t *gene, hs_facet_kind_t kind, GError **error)
{
    hs_facet_t *facet = NULL;
    for (size_t i = 0; i < gene->num_outcomes; i++) {
        const hs_outcome_t *outcome = &gene->outcomes[i];
        if (!belongs_to(outcome, kind)) {
            continue;
        }
        hs_rule_t *rule = seen_rule(self, covers, gene, outcome, error);
        if (rule == NULL) {
            return false;
        }
        facet = facet_for(self, gene, kind);
        g_autofree char *name = feature_name(self, taken, facet, outcome);
        hs_feature_t *alike = find_feature(facet, name);
        if (alike != NULL) {
            alike->rule = hs_rule_or(alike->rule, rule);
        } else {
            g_hash_table_add(taken, name);
            add_feature(facet, g_steal_pointer(&name), outcome, rule);
        }
    }
    if (facet != NULL && gene->pattern_of != NULL) {
        keep_first_listed(facet);
    }
    return true;
}

static bool
add_look(hs_catalogue_t *self, GError **error)
{
    const GPtrArray *order = self->code_order;
    g_autoptr(GPtrArray) covers = g_ptr_array_new();
    g_autoptr(GPtrArray) shaded = g_ptr_array_new();
    for (size_t place = 0; place < order->len; place++) {
        const hs_gene_t *gene = hs_gene_at(order, place);
        bool has_cover =
            hs_gene_has_outcome(gene, HS_COVERING) || hs_gene_has_outcome(gene, HS_HIDING);
        if (has_cover || hs_gene_has_outcome(gene, HS_SHADING)) {
            g_ptr_array_add(has_cover ? covers : shaded, order->pdata[place]);
        }
    }
    add_colours(self, HS_FACET_COLOUR, &self->colour);
    add_colours(self, HS_FACET_BIRTH_COLOUR, self->colour.at_birth);
    for (size_t i = 0; i < shaded->len; i++) {
        g_autoptr(hs_rule_t) uncovered = uncovered_rule(covers, hs_gene_at(shaded, i), false);
        add_shades(self, hs_gene_at(shaded, i), uncovered);
    }
    g_autoptr(GHashTable) taken = g_hash_table_new(g_str_hash, g_str_equal);
    HS_FOR_EACH_POINTER (const hs_facet_t, facet, self->look) {
        HS_FOR_EACH (const hs_feature_t, feature, facet->features) {
            g_hash_table_add(taken, feature->name);
        }
    }
    for (hs_facet_kind_t kind = HS_FACET_MARKING; kind <= HS_FACET_PART; kind++) {
        for (size_t place = 0; place < order->len; place++) {
            if (!add_outcomes(self, covers, taken, hs_gene_at(order, place), kind, error)) {
                return false;
            }
        }
    }
    return true;
}

/* The outcomes of the size gene, and each kind of dwarfism. */
static void
add_size_classes(hs_catalogue_t *self, const hs_gene_t *gene)
{
    bool sets_size = gene->kind == HS_KIND_BODY_STAT && gene->stat == HS_SIZE;
    hs_facet_t *facet = NULL;
    for (size_t i = 0; i < gene->num_outcomes; i++) {
        const hs_outcome_t *outcome = &gene->outcomes[i];
        bool dwarfs = false;
        for (size_t pair = 0; gene->kind == HS_KIND_DISORDER && pair < gene->num_pairs; pair++) {
            dwarfs |= gene->effects[pair].size_factor < 1 &&
                      hs_rule_has_pair(outcome->rule, (hs_pair_t) pair);
        }
        if (outcome->shows && (sets_size || dwarfs)) {
            facet = facet != NULL ? facet : add_facet(self->size_class, HS_FACET_SIZE, gene);
            add_feature(facet, outcome_name(outcome), outcome, hs_rule_ref(outcome->rule));
        }
    }
}

bool
hs_catalogue_add_phenotype(hs_catalogue_t *self, GError **error)
{
    self->look = g_ptr_array_new_with_free_func(facet_free);
    self->size_class = g_ptr_array_new_with_free_func(facet_free);
    self->white = hs_rule_constant(false);
    self->healthy = hs_rule_constant(true);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->code_order) {
        self->white = hs_rule_or(self->white, hs_rule_outcomes(gene, HS_WHITENING));
        self->healthy = hs_rule_and(self->healthy, hs_rule_not(hs_rule_harmful(gene)));
        add_size_classes(self, gene);
    }
    for (size_t place = 0; place < self->code_order->len; place++) {
        const hs_gene_t *gene = hs_gene_at(self->code_order, place);
        self->white = hs_rule_and(self->white, hs_rule_not(hs_rule_outcomes(gene, HS_HIDING)));
    }
    hs_catalogue_find_coats(self);
    return add_look(self, error);
}
