/* Its colours, markings and rare finds, and those of its foals. */
#include "analysis/odds/looks.h"
#include "analysis/publish/leaflet.h"

enum { MOST_PICTURES = 12, NUM_FOAL_COATS = 6 };

typedef enum { COLOURS, SHADES, MARKINGS, RARE_FINDS, ONLY_BRED, NUM_GROUPS } group_t;

/* By group, the commonest first. Each is a founders' fact, of the profile or of `own`. */
typedef struct {
    GPtrArray *groups[NUM_GROUPS];
    hs_facts_t *own;
} looks_t;

static void
looks_clear(looks_t *self)
{
    for (group_t group = 0; group < NUM_GROUPS; group++) {
        g_ptr_array_unref(self->groups[group]);
    }
    hs_facts_free(self->own);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(looks_t, looks_clear)

/* What lies under grey or a dilution is no look that a player finds. */
static bool
is_seen(const hs_fact_t *fact)
{
    return fact->facet != NULL && fact->among == HS_AMONG_FOUNDERS &&
           fact->facet->kind != HS_FACET_BIRTH_COLOUR &&
           (fact->facet->kind != HS_FACET_SHADE ||
            g_ascii_strcasecmp(fact->name, fact->outcome->name) == 0);
}

/* The same look of the other eye, if the two always go together. */
static const hs_fact_t *
other_eye(const hs_leaflet_t *self, const hs_fact_t *eye)
{
    const hs_gene_t *gene = eye->facet->gene;
    HS_FOR_EACH_POINTER (const hs_fact_t, other, self->breed->facts->list) {
        if (eye->facet->kind != HS_FACET_EYE || !is_seen(other) ||
            other->facet->kind != HS_FACET_EYE ||
            (gene->twin != other->facet->gene && other->facet->gene->twin != gene) ||
            !g_str_equal(other->outcome->name, eye->outcome->name)) {
            continue;
        }
        g_autoptr(hs_rule_t) odd =
            hs_rule_and(hs_rule_or(hs_rule_ref(eye->rule), hs_rule_ref(other->rule)),
                        hs_rule_not(hs_rule_and(hs_rule_ref(eye->rule), hs_rule_ref(other->rule))));
        bool differ =
            hs_odds_chance(self->breed->assessment->founders, odd, NULL).probability > 0 ||
            hs_first_foals(self->breed->assessment, odd).probability > 0;
        return differ ? NULL : other;
    }
    return NULL;
}

static const hs_fact_t *
for_both_eyes(looks_t *looks, const hs_fact_t *eye)
{
    hs_fact_t *both = hs_facts_share(looks->own, eye->topic, eye->value, "%s", eye->what);
    both->name = hs_both_eyes_name(&(hs_feature_t){ .outcome = eye->outcome });
    both->rule = hs_rule_ref(eye->rule);
    both->facet = eye->facet;
    return both;
}

/* Plain bay is a find of its own where the breed spawns only in other shades of bay. */
static void
add_bred_middle_shade(const hs_leaflet_t *self, looks_t *looks)
{
    const hs_assessment_t *assessment = self->breed->assessment;
    HS_FOR_EACH (const hs_feature_shares_t, shade, assessment->looks) {
        if (!hs_is_middle_shade(assessment->catalogue, shade) || !(shade->foals.probability > 0)) {
            continue;
        }
        const hs_outcome_t *colour =
            hs_class_outcome(&assessment->catalogue->colour, shade->feature->outcome->id);
        g_autoptr(hs_rule_t) undiluted =
            hs_rule_and(hs_rule_ref(shade->rule), hs_rule_ref(colour->rule));
        if (hs_first_foals(assessment, undiluted).probability > 0 &&
            hs_odds_chance(assessment->founders, colour->rule, NULL).probability > 0) {
            hs_fact_t *fact = hs_facts_share(looks->own, HS_TOPIC_COLOUR, 0, "%s", shade->name);
            fact->name = g_strdup(shade->name);
            fact->rule = g_steal_pointer(&undiluted);
            fact->facet = shade->facet;
            g_ptr_array_add(looks->groups[ONLY_BRED], fact);
        }
    }
}

static looks_t
gather_looks(hs_leaflet_t *self)
{
    looks_t looks = { .own = hs_facts_new() };
    for (group_t group = 0; group < NUM_GROUPS; group++) {
        looks.groups[group] = g_ptr_array_new();
    }
    HS_FOR_EACH_POINTER (const hs_fact_t, fact, self->breed->facts->list) {
        if (!is_seen(fact) || (fact->value == 0 && hs_leaflet_foals(self, fact).value == 0)) {
            continue;
        }
        bool paired = other_eye(self, fact) != NULL;
        if (paired && fact->facet->gene->twin == NULL) {
            continue;
        }
        group_t group = fact->value == 0                       ? ONLY_BRED
                        : fact->value < HS_NOTICEABLE          ? RARE_FINDS
                        : fact->facet->kind == HS_FACET_COLOUR ? COLOURS
                        : fact->facet->kind == HS_FACET_SHADE  ? SHADES
                                                               : MARKINGS;
        g_ptr_array_add(looks.groups[group],
                        (void *) (paired ? for_both_eyes(&looks, fact) : fact));
    }
    add_bred_middle_shade(self, &looks);
    for (group_t group = 0; group < NUM_GROUPS; group++) {
        hs_leaflet_sort(self, looks.groups[group]);
    }
    return looks;
}

static bool
shows_in_picture(const hs_leaflet_t *self, const hs_facet_t *facet)
{
    return facet->kind <= HS_FACET_SHADE ||
           (facet->kind == HS_FACET_MARKING && hs_painter_has_brush(self->painter, facet->gene));
}

/* A horse for each look that a picture can show, and a table of the rest. */
static void
show(hs_leaflet_t *self, const GPtrArray *looks, const char *subtitle)
{
    hs_examples_t *horses = hs_leaflet_passage(self, subtitle)->horses;
    g_autoptr(GPtrArray) rest = g_ptr_array_new();
    HS_FOR_EACH_POINTER (hs_fact_t, look, looks) {
        size_t before = horses->subjects->len;
        if (before < MOST_PICTURES && shows_in_picture(self, look->facet)) {
            hs_estimate_t share =
                look->value > 0 ? hs_fact_estimate(look) : hs_leaflet_foals(self, look);
            hs_examples_add(horses, self->breed, look, hs_player_estimate_text(share).text);
        }
        if (horses->subjects->len == before) {
            g_ptr_array_add(rest, look);
        }
    }
    hs_leaflet_table(self, horses->subjects->len > 0 ? "Also" : "Look", rest,
                     hs_leaflet_passage(self, "")->text);
}

void
hs_leaflet_add_looks(hs_leaflet_t *self)
{
    const struct {
        group_t group;
        const char *id, *title, *about;
    } sections[] = {
        { COLOURS, "colours", "Colours", "How many of those that spawn have each colour." },
        { MARKINGS, "features", "Markings and features",
          "How many of those that spawn have each. One horse can have several." },
        { RARE_FINDS, "rare", "Rare finds", "No more than 1 in 20 spawn with each of these." },
    };
    g_auto(looks_t) looks = gather_looks(self);
    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        if (looks.groups[sections[i].group]->len > 0) {
            hs_answer_say(hs_leaflet_section(self, sections[i].id, sections[i].title)->text, "%s",
                          sections[i].about);
            show(self, looks.groups[sections[i].group], "");
        }
        if (sections[i].group == COLOURS && looks.groups[SHADES]->len > 0) {
            show(self, looks.groups[SHADES], "Shades among them");
        }
    }
}

static void
show_likeliest_foals(hs_leaflet_t *self)
{
    const hs_profile_t *breed = self->breed;
    g_autoptr(GPtrArray) facets = hs_look_facets(breed->catalogue, (hs_eye_loci_t) -1);
    g_autoptr(GArray) coats =
        hs_likeliest_looks(breed->assessment->foals, facets, NULL, NUM_FOAL_COATS);
    hs_examples_t *horses = hs_leaflet_passage(self, "The likeliest foals, grown up")->horses;
    HS_FOR_EACH (const hs_likely_look_t, coat, coats) {
        hs_examples_add(horses, breed, &(hs_fact_t){ .name = coat->name, .rule = coat->rule },
                        hs_player_share_text(coat->share).text);
    }
}

void
hs_leaflet_add_foals(hs_leaflet_t *self)
{
    const hs_assessment_t *assessment = self->breed->assessment;
    hs_answer_t *text = hs_leaflet_section(self, "foals", "Its foals")->text;
    if (assessment->known_grade == HS_NO_FOALS) {
        hs_answer_say(text, "Two of this breed have no living foal together.");
        return;
    }
    double surprises = assessment->off_type.probability, sizes = assessment->off_size.probability;
    if (surprises > 0) {
        hs_answer_say(text,
                      "Breed two together, and %s of the foals will have a look that this breed "
                      "never spawns with.",
                      hs_player_estimate_text(hs_chance_estimate(assessment->off_type)).text);
    } else if (surprises == 0 && assessment->off_type.exact && assessment->unknown->len == 0) {
        hs_answer_say(
            text,
            "Breed two together, and the foal will have a coat that this breed can spawn with.");
    }
    if (sizes > 0) {
        hs_answer_say(
            text, "In size, %s of the foals grow up clearly larger or smaller than any that spawn.",
            hs_player_estimate_text(hs_chance_estimate(assessment->off_size)).text);
    }
    show_likeliest_foals(self);
    g_auto(looks_t) looks = gather_looks(self);
    if (looks.groups[ONLY_BRED]->len > 0) {
        show(self, looks.groups[ONLY_BRED], "Only by breeding");
    }
}
