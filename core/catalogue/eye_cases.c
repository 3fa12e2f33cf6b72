/* A founder's copies are fresh rolls, so its requests depend only on which genes ask. The founders
 * are split by that, asker by asker, and those with the same odds of each request stay together. */
#include "core/catalogue/eye_cases.h"

#include "core/arrays.h"
#include "core/catalogue/rule_search.h"

/* For each eye locus and allele, the first allele that a rule cannot tell from it when both are
 * homozygous; -1 at a locus that it does not read. */
typedef struct {
    int16_t first[HS_NUM_EYE_LOCI][HS_MAX_ALLELES];
} lumping_t;

static void
lumping_init(lumping_t *self, const hs_eyes_t *eyes, const hs_rule_t *rule)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) tests = g_ptr_array_new();
    hs_rule_tests(rule, seen, tests);
    for (size_t k = 0; k < HS_NUM_EYE_LOCI; k++) {
        const hs_gene_t *gene = eyes->loci[k];
        g_autofree unsigned *class_of = g_new0(unsigned, gene->num_pairs);
        bool read = false;
        HS_FOR_EACH_POINTER (const hs_rule_t, test, tests) {
            if (test->gene == gene) {
                hs_rule_split_classes(test, class_of);
                read = true;
            }
        }
        for (unsigned allele = 0; allele < gene->num_alleles; allele++) {
            unsigned first = 0;
            while (class_of[hs_pair(first, first)] != class_of[hs_pair(allele, allele)]) {
                first++;
            }
            self->first[k][allele] = (int16_t) (read ? (int) first : -1);
        }
    }
}

/* The same for all requests that the rule cannot tell apart. */
static hs_eye_request_t
lump(const lumping_t *self, hs_eye_request_t request)
{
    hs_eye_request_t lumped = 0;
    for (size_t k = 0; k < HS_NUM_EYE_LOCI; k++) {
        int allele = hs_eye_allele(request, k);
        if (allele >= 0 && self->first[k][allele] >= 0) {
            lumped |= hs_eye_request(k, (hs_allele_t) self->first[k][allele]);
        }
    }
    return lumped;
}

/* The rule for a horse whose eyes get the request. Borrowed from `done`. */
static const hs_rule_t *
rule_after(const hs_eyes_t *eyes, const hs_rule_t *rule, hs_eye_request_t request, GHashTable *done)
{
    hs_rule_t *after = g_hash_table_lookup(done, rule);
    if (after != NULL) {
        return after;
    }
    hs_eye_loci_t locus = rule->kind == HS_RULE_PAIRS ? hs_eye_locus(eyes, rule->gene) : 0;
    int allele = locus != 0 ? hs_eye_allele(request, (size_t) __builtin_ctz(locus)) : -1;
    if (allele >= 0) {
        after = hs_rule_constant(hs_rule_has_pair(rule, hs_pair(allele, allele)));
    } else if (rule->left == NULL) {
        after = hs_rule_ref(rule);
    } else if (rule->kind == HS_RULE_NOT) {
        after = hs_rule_not(hs_rule_ref(rule_after(eyes, rule->left, request, done)));
    } else {
        hs_rule_t *left = hs_rule_ref(rule_after(eyes, rule->left, request, done));
        hs_rule_t *right = hs_rule_ref(rule_after(eyes, rule->right, request, done));
        after = rule->kind == HS_RULE_AND ? hs_rule_and(left, right) : hs_rule_or(left, right);
    }
    g_hash_table_insert(done, (void *) rule, after);
    return after;
}

typedef struct {
    hs_rule_t *founders;
    GArray *choices; /* hs_eye_choice_t: what their requests come to */
} group_t;

static void
group_clear(void *data)
{
    hs_rule_unref(((group_t *) data)->founders);
    g_array_unref(((group_t *) data)->choices);
}

static bool
same_choices(const GArray *one, const GArray *other)
{
    bool same = one->len == other->len;
    for (size_t i = 0; same && i < one->len; i++) {
        hs_eye_choice_t a = g_array_index(one, hs_eye_choice_t, i),
                        b = g_array_index(other, hs_eye_choice_t, i);
        same = a.request == b.request && ABS(a.chance - b.chance) <= 1e-13 * a.chance;
    }
    return same;
}

/* Takes the group. */
static void
add_group(GArray *groups, group_t group)
{
    HS_FOR_EACH (group_t, other, groups) {
        if (same_choices(other->choices, group.choices)) {
            other->founders = hs_rule_or(other->founders, group.founders);
            g_array_unref(group.choices);
            return;
        }
    }
    g_array_append_val(groups, group);
}

static GArray *
split_groups(const GArray *groups, const hs_eye_asker_t *asker, const lumping_t *lumping,
             bool *const *possible)
{
    g_autoptr(GArray) own = g_array_new(false, false, sizeof(hs_eye_choice_t));
    HS_FOR_EACH (const hs_eye_choice_t, choice, asker->choices) {
        hs_eye_choices_add(own, lump(lumping, choice->request), choice->chance);
    }
    g_autoptr(hs_rule_t) silent = hs_rule_not(hs_rule_ref(asker->when));
    const bool always = !hs_rule_can_hold(silent, possible);
    GArray *split = hs_owning_array(group_t, group_clear);
    HS_FOR_EACH (const group_t, group, groups) {
        GArray *both = g_array_new(false, false, sizeof(hs_eye_choice_t));
        HS_FOR_EACH (const hs_eye_choice_t, earlier, group->choices) {
            HS_FOR_EACH (const hs_eye_choice_t, later, own) {
                hs_eye_choices_add(both, hs_eye_overlay(earlier->request, later->request),
                                   earlier->chance * later->chance);
            }
        }
        if (!always) {
            add_group(split,
                      (group_t){ hs_rule_and(hs_rule_ref(group->founders), hs_rule_ref(silent)),
                                 g_array_ref(group->choices) });
        }
        add_group(
            split,
            (group_t){ hs_rule_and(hs_rule_ref(group->founders), hs_rule_ref(asker->when)), both });
    }
    return split;
}

static void
case_clear(void *data)
{
    hs_rule_unref(((hs_eye_case_t *) data)->rule);
}

/* Requests that settle the rule by themselves share the group's one case. */
static void
add_cases(GArray *cases, const hs_eyes_t *eyes, const group_t *group, const hs_rule_t *rule)
{
    double certain = 0;
    const bool by_values = group->choices->len > 1;
    HS_FOR_EACH (const hs_eye_choice_t, choice, group->choices) {
        g_autoptr(GHashTable) done =
            g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) hs_rule_unref);
        const hs_rule_t *after = rule_after(eyes, rule, choice->request, done);
        if (after->kind == HS_RULE_TRUE) {
            certain += choice->chance;
        } else if (after->kind != HS_RULE_FALSE) {
            hs_eye_case_t added = { hs_rule_and(hs_rule_ref(group->founders), hs_rule_ref(after)),
                                    choice->chance, by_values };
            g_array_append_val(cases, added);
        }
    }
    if (certain > 0) {
        g_array_append_vals(
            cases, &(hs_eye_case_t){ hs_rule_ref(group->founders), certain, by_values }, 1);
    }
}

GArray *
hs_eye_cases(const hs_eyes_t *eyes, const hs_rule_t *rule, bool *const *possible)
{
    GArray *cases = hs_owning_array(hs_eye_case_t, case_clear);
    hs_eye_loci_t read = hs_eye_loci_read(eyes, rule);
    if (read == 0) {
        return g_array_append_vals(cases, &(hs_eye_case_t){ hs_rule_ref(rule), 1, false }, 1);
    }
    lumping_t lumping;
    lumping_init(&lumping, eyes, rule);
    g_autoptr(GArray) groups = hs_owning_array(group_t, group_clear);
    GArray *nothing = g_array_new(false, false, sizeof(hs_eye_choice_t));
    hs_eye_choices_add(nothing, 0, 1);
    add_group(groups, (group_t){ hs_rule_constant(true), nothing });

    for (const hs_eye_asker_t *asker = eyes->askers; asker < eyes->askers + eyes->num_askers;
         asker++) {
        if ((asker->loci & read) != 0 && hs_rule_can_hold(asker->when, possible)) {
            g_autoptr(GArray) before = groups;
            groups = split_groups(before, asker, &lumping, possible);
        }
    }

    HS_FOR_EACH (const group_t, group, groups) {
        add_cases(cases, eyes, group, rule);
    }
    return cases;
}
