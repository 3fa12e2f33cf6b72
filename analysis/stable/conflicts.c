#include "analysis/stable/conflicts.h"

#include "analysis/stable/inheritance.h"
#include "core/ranking.h"
#include "core/text/estimate.h"

#include <math.h>

enum {
    MOST_SEARCHED = 100, /* impossible foals at one block of genes */
    MOST_SUSPECTS = 16,
    WITHOUT_RECORD = HS_WITHOUT_LOOK | HS_WITHOUT_READING
};

static void
conflict_clear(void *data)
{
    g_array_unref(((hs_conflict_t *) data)->suspects);
}

GArray *
hs_conflicts_new(void)
{
    return hs_owning_array(hs_conflict_t, conflict_clear);
}

static void
add_conflict(hs_stable_evidence_t *evidence, GArray *conflicts, size_t foal, const hs_gene_t *gene,
             hs_cause_t cause)
{
    hs_conflict_t conflict = { foal, gene, cause,
                               .suspects = g_array_new(false, false, sizeof(hs_suspect_t)) };
    g_array_append_val(conflicts, conflict);
    hs_evidence_entry(evidence, foal, gene)->set_aside |=
        cause == HS_WRONG_LOOK ? HS_WITHOUT_LOOK : HS_WITHOUT_PARENTS;
}

static bool
has_any_pair(const hs_stable_evidence_t *evidence, size_t horse, const hs_gene_t *gene)
{
    hs_pair_t pair = 0;
    while (pair < gene->num_pairs && !hs_evidence_allows(evidence, horse, gene, pair)) {
        pair++;
    }
    return pair < gene->num_pairs;
}

/* The gene at which no way through the steps fits what was read, or NULL. */
static const hs_gene_t *
blocking_gene(const hs_stable_evidence_t *evidence, size_t horse, const GArray *steps)
{
    const hs_gene_t *last_read = NULL;
    g_autofree bool *reached = g_memdup2(&(bool){ true }, sizeof(bool));
    HS_FOR_EACH (const hs_step_t, step, steps) {
        g_autofree bool *before = reached;
        bool any = false;
        reached = g_new0(bool, step->num_after + 1);
        for (hs_pair_t pair = 0; pair < step->gene->num_pairs; pair++) {
            bool allowed = hs_evidence_allows(evidence, horse, step->gene, pair);
            for (size_t state = 0; allowed && state < step->num_states; state++) {
                if (before[state] && hs_step_next(step, state, pair) != HS_RULED_OUT) {
                    any = reached[hs_step_next(step, state, pair)] = true;
                }
            }
        }
        bool named = evidence->horses[horse].record->description.genotype.named[step->gene->index];
        last_read = named || last_read == NULL ? step->gene : last_read;
        if (!any) {
            return last_read;
        }
    }
    return NULL;
}

static void
check_look(hs_stable_evidence_t *evidence, size_t horse, GArray *conflicts)
{
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, evidence->catalogue->genes) {
        if (evidence->horses[horse].look->possible[gene->index] != NULL &&
            !has_any_pair(evidence, horse, gene)) {
            add_conflict(evidence, conflicts, horse, gene, HS_WRONG_LOOK);
        }
    }
    HS_FOR_EACH_POINTER (const GArray, steps, evidence->horses[horse].look->automata) {
        const hs_gene_t *gene = g_array_index(steps, hs_step_t, 0).gene;
        gene = hs_evidence_automaton(evidence, horse, gene) != NULL
                   ? blocking_gene(evidence, horse, steps)
                   : NULL;
        if (gene != NULL) {
            add_conflict(evidence, conflicts, horse, gene, HS_WRONG_LOOK);
        }
    }
}

/* Whether the foal's pair can come from those of its parents that are fully read, but one side. */
static bool
fits_read_parents(const hs_stable_evidence_t *evidence, size_t foal, const hs_gene_t *gene,
                  int left_out)
{
    const hs_horse_evidence_t *horse = &evidence->horses[foal];
    hs_pair_t parents[2] = { HS_NOT_KNOWN, HS_NOT_KNOWN };
    for (int side = 0; side < 2; side++) {
        int32_t parent = horse->parents[side];
        if (side != left_out && parent != HS_NO_PARENT && evidence->horses[parent].complete) {
            parents[side] = hs_evidence_pair(evidence, (size_t) parent, gene);
        }
    }
    return hs_can_inherit(gene, parents, hs_evidence_pair(evidence, foal, gene),
                          horse->record->stallion);
}

void
hs_resolve_plain_conflicts(hs_stable_evidence_t *evidence, GArray *conflicts)
{
    for (size_t h = 0; h < evidence->num_horses; h++) {
        if (evidence->horses[h].look != NULL) {
            check_look(evidence, h, conflicts);
        }
    }
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, evidence->catalogue->genes) {
        for (size_t h = 0; h < evidence->num_horses && !hs_evidence_is_overwritten(evidence, gene);
             h++) {
            if (evidence->horses[h].complete && !fits_read_parents(evidence, h, gene, -1)) {
                add_conflict(evidence, conflicts, h, gene, HS_NEW_ALLELE);
            }
        }
    }
}

typedef struct {
    hs_stable_evidence_t *evidence;
    const GPtrArray *genes;
    uint64_t seed;
} search_t;

/* The logarithm of the chance of what is known of the first so many horses, or without `weigh_all`
 * any finite number if that is possible. */
static hs_estimate_t
log_chance(const search_t *self, size_t num_horses, bool weigh_all)
{
    g_autoptr(hs_inheritance_t) inheritance = hs_inheritance_new(
        self->evidence, self->genes, (hs_network_scope_t){ num_horses, true, weigh_all });
    if (inheritance == NULL) {
        return (hs_estimate_t){ -INFINITY, 0 };
    }
    hs_random_t random = hs_random_keyed(self->seed, 0, 0, 0);
    hs_network_solve(inheritance->network, &(hs_effort_t){ 1e5, 1000, true, &random });
    return (hs_estimate_t){ inheritance->network->log_total,
                            sqrt(inheritance->network->log_variance) };
}

static bool
fits(const search_t *self, size_t num_horses)
{
    return isfinite(log_chance(self, num_horses, false).value);
}

static void
toggle_parents(const search_t *self, size_t foal, const hs_gene_t *gene)
{
    hs_evidence_entry(self->evidence, foal, gene)->set_aside ^= HS_WITHOUT_PARENTS;
}

/* Parts the foal from its parents at as few genes as it takes. False if none would do. */
static bool
find_genes(const search_t *self, size_t foal, GArray *conflicts)
{
    g_autoptr(GPtrArray) inherited = g_ptr_array_new();
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, self->genes) {
        if (!(hs_evidence_entry(self->evidence, foal, gene)->set_aside & HS_WITHOUT_PARENTS)) {
            g_ptr_array_add(inherited, (void *) gene);
            toggle_parents(self, foal, gene);
        }
    }
    if (!fits(self, foal + 1)) {
        return false;
    }
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, inherited) {
        toggle_parents(self, foal, gene);
        if (!fits(self, foal + 1)) {
            add_conflict(self->evidence, conflicts, foal, gene, HS_NEW_ALLELE);
        }
    }
    return true;
}

/* By bisection: the first horse after those that fit with which the records do not. */
static size_t
first_misfit(const search_t *self, size_t fitting)
{
    size_t failing = self->evidence->num_horses;
    while (failing - fitting > 1) {
        size_t middle = (fitting + failing) / 2;
        *(fits(self, middle) ? &fitting : &failing) = middle;
    }
    return fitting;
}

static void
add_suspect(const hs_stable_evidence_t *evidence, int32_t horse, const hs_gene_t *gene,
            GArray *suspects)
{
    if (horse == HS_NO_PARENT || suspects->len == MOST_SUSPECTS) {
        return;
    }
    const hs_horse_evidence_t *known = &evidence->horses[horse];
    bool says = known->record->description.genotype.named[gene->index] || known->look != NULL;
    HS_FOR_EACH (const hs_suspect_t, earlier, suspects) {
        says &= earlier->horse != (size_t) horse;
    }
    /* What the game itself wrote is not in doubt. */
    if (says && !known->complete) {
        g_array_append_vals(suspects, &(hs_suspect_t){ .horse = (size_t) horse }, 1);
    }
}

/* The foal, its parents, their parents, and their other foals and mates. */
static void
list_suspects(const hs_stable_evidence_t *evidence, const hs_conflict_t *conflict)
{
    const int32_t *parents = evidence->horses[conflict->foal].parents;
    add_suspect(evidence, (int32_t) conflict->foal, conflict->gene, conflict->suspects);
    for (int i = 0; i < HS_NUM_ANCESTORS; i++) {
        int32_t horse = parents[i < 2 ? i : i / 2 - 1];
        horse = i < 2 || horse == HS_NO_PARENT ? horse : evidence->horses[horse].parents[i % 2];
        add_suspect(evidence, horse, conflict->gene, conflict->suspects);
    }
    for (size_t i = 0; i < 2 * evidence->num_horses; i++) {
        const int32_t *others = evidence->horses[i / 2].parents;
        if (parents[i % 2] != HS_NO_PARENT && others[i % 2] == parents[i % 2]) {
            add_suspect(evidence, (int32_t) (i / 2), conflict->gene, conflict->suspects);
            add_suspect(evidence, others[1 - i % 2], conflict->gene, conflict->suspects);
        }
    }
}

/* Sets the suspect's record aside, and gives their parents back to the foals that then fit, of the
 * first conflict and the later ones at its gene. Returns those; none unless the first is one. */
static GPtrArray *
acquit_foals(const search_t *self, hs_conflict_t *first, const hs_conflict_t *end, size_t suspect)
{
    GPtrArray *mended = g_ptr_array_new();
    hs_evidence_entry(self->evidence, suspect, first->gene)->set_aside |= WITHOUT_RECORD;
    for (hs_conflict_t *one = first; one < end && (one == first || mended->len > 0); one++) {
        const int32_t *parents = self->evidence->horses[one->foal].parents;
        bool near = one == first || one->foal == suspect || parents[HS_SIRE] == (int32_t) suspect ||
                    parents[HS_DAM] == (int32_t) suspect;
        if (!near || one->gene != first->gene || one->cause != HS_NEW_ALLELE) {
            continue;
        }
        toggle_parents(self, one->foal, one->gene);
        if (fits(self, self->evidence->num_horses)) {
            g_ptr_array_add(mended, one);
        } else {
            toggle_parents(self, one->foal, one->gene);
        }
    }
    return mended;
}

/* Gives it the logarithm of the chance of all else if its record is wrong, and returns that. */
static double
weigh_suspect(const search_t *self, hs_conflict_t *first, const hs_conflict_t *end,
              hs_suspect_t *suspect)
{
    /* Each foal that it explains spares another slip, which is taken to be this rare. */
    static const double SLIP = 0.01;
    hs_entry_t *entry = hs_evidence_entry(self->evidence, suspect->horse, first->gene),
               before = *entry;
    g_autoptr(GPtrArray) mended = acquit_foals(self, first, end, suspect->horse);
    hs_estimate_t weight = mended->len == 0 ? (hs_estimate_t){ -INFINITY, 0 }
                                            : log_chance(self, self->evidence->num_horses, true);
    suspect->chance = weight.value - mended->len * log(SLIP);
    suspect->error = isfinite(weight.value) ? weight.error : 0;
    HS_FOR_EACH_POINTER (const hs_conflict_t, one, mended) {
        toggle_parents(self, one->foal, one->gene);
    }
    *entry = before;
    return suspect->chance;
}

/* Sets the records of both parents aside, if the foal then fits. */
static bool
blame_both_parents(const search_t *self, hs_conflict_t *first, const hs_conflict_t *end)
{
    const int32_t *parents = self->evidence->horses[first->foal].parents;
    g_autoptr(GArray) both = g_array_new(false, false, sizeof(hs_suspect_t));
    add_suspect(self->evidence, parents[HS_DAM], first->gene, both);
    add_suspect(self->evidence, parents[HS_SIRE], first->gene, both);
    if (both->len < 2) {
        return false;
    }
    size_t dam = (size_t) parents[HS_DAM];
    hs_entry_t *sire = hs_evidence_entry(self->evidence, (size_t) parents[HS_SIRE], first->gene);
    hs_entry_t before = *sire;
    sire->set_aside |= WITHOUT_RECORD;
    if (isinf(weigh_suspect(self, first, end, &(hs_suspect_t){ .horse = dam }))) {
        *sire = before;
        return false;
    }
    HS_FOR_EACH (hs_suspect_t, suspect, both) {
        suspect->chance = 1;
    }
    g_autoptr(GPtrArray) mended = acquit_foals(self, first, end, dam);
    HS_FOR_EACH_POINTER (hs_conflict_t, one, mended) {
        one->cause = HS_WRONG_RECORD;
        one->both_records = true;
        g_array_append_vals(g_array_set_size(one->suspects, 0), both->data, both->len);
    }
    return true;
}

/* Turns the errors of the logarithms into those of the chances, which add up to 1. */
static void
share_out_errors(GArray *suspects)
{
    double all = 0;
    HS_FOR_EACH (const hs_suspect_t, suspect, suspects) {
        all += pow(suspect->chance * suspect->error, 2);
    }
    HS_FOR_EACH (hs_suspect_t, suspect, suspects) {
        double others = fmax(all - pow(suspect->chance * suspect->error, 2), 0);
        suspect->error =
            suspect->chance * sqrt(pow((1 - suspect->chance) * suspect->error, 2) + others);
    }
}

static void
blame(const search_t *self, hs_conflict_t *first, const hs_conflict_t *end)
{
    GArray *suspects = first->suspects;
    list_suspects(self->evidence, first);
    /* To doubt a lost foal would be to call its parents safe. */
    bool is_lost = hs_evidence_is_lost_to(self->evidence, first->foal, first->gene);
    double best = -INFINITY, total = 0;
    HS_FOR_EACH (hs_suspect_t, suspect, suspects) {
        suspect->chance = is_lost && suspect->horse == first->foal
                              ? -INFINITY
                              : weigh_suspect(self, first, end, suspect);
        best = MAX(best, suspect->chance);
    }
    if (is_lost && isinf(best)) {
        if (blame_both_parents(self, first, end)) {
            return;
        }
        /* The game's own code clears a parent, so only the foal's record is left. */
        HS_FOR_EACH (hs_suspect_t, suspect, suspects) {
            if (suspect->horse == first->foal) {
                best = weigh_suspect(self, first, end, suspect);
            }
        }
    }
    HS_FOR_EACH (hs_suspect_t, suspect, suspects) {
        /* Rounded, so that equal suspects keep their order. */
        suspect->chance = isfinite(best) ? round(1e9 * exp(suspect->chance - best)) : 0;
        total += suspect->chance;
    }
    hs_sort_largest_first(suspects, hs_suspect_t, chance);
    guint count = 0;
    HS_FOR_EACH (hs_suspect_t, suspect, suspects) {
        count += suspect->chance > 0;
        suspect->chance /= MAX(total, 1);
    }
    g_array_set_size(suspects, count);
    share_out_errors(suspects);
    if (count > 0) {
        g_autoptr(GPtrArray) mended =
            acquit_foals(self, first, end, g_array_index(suspects, hs_suspect_t, 0).horse);
        HS_FOR_EACH_POINTER (hs_conflict_t, one, mended) {
            one->cause = HS_WRONG_RECORD;
            g_array_append_vals(one->suspects, suspects->data, one != first ? count : 0);
        }
    }
}

bool
hs_resolve_conflicts(hs_stable_evidence_t *evidence, const GPtrArray *genes, uint64_t seed,
                     GArray *conflicts, GError **error)
{
    search_t search = { evidence, genes, seed };
    if (fits(&search, evidence->num_horses)) {
        return true;
    }
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, genes) {
        evidence->widened[gene->index] = true;
    }
    size_t first = conflicts->len;
    for (size_t fitting = 0; !fits(&search, evidence->num_horses); fitting++) {
        fitting = first_misfit(&search, fitting);
        if (conflicts->len - first >= MOST_SEARCHED) {
            return hs_fail(error,
                           "over %d foals cannot have their %s from their parents. Check that "
                           "the columns 'sire' and 'dam' are in step with the names.",
                           MOST_SEARCHED, g_array_index(conflicts, hs_conflict_t, first).gene->key);
        }
        if (fitting == evidence->num_horses || !find_genes(&search, fitting, conflicts)) {
            const hs_stable_horse_t *horse =
                evidence->horses[MIN(fitting, evidence->num_horses - 1)].record;
            return hs_fail(error, "no living horse fits what is known of %s at %s. Check its row.",
                           horse->name, hs_gene_at(genes, 0)->key);
        }
    }
    for (size_t i = first; i < conflicts->len; i++) {
        hs_conflict_t *conflict = &g_array_index(conflicts, hs_conflict_t, i);
        if (conflict->cause == HS_NEW_ALLELE) {
            blame(&search, conflict, conflict + (conflicts->len - i));
        }
    }
    return true;
}

/* Whether the foal itself is in doubt, and not only a relative whose record explains others too. */
static bool
points_at_foal(const hs_conflict_t *conflict)
{
    bool points = conflict->cause == HS_NEW_ALLELE;
    HS_FOR_EACH (const hs_suspect_t, suspect, conflict->suspects) {
        points |= suspect->horse == conflict->foal && suspect->chance > 0.01;
    }
    return points;
}

static void
restore_records(hs_stable_evidence_t *evidence)
{
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, evidence->catalogue->genes) {
        evidence->widened[gene->index] = false;
        for (size_t h = 0; h < evidence->num_horses; h++) {
            hs_evidence_entry(evidence, h, gene)->set_aside &=
                hs_evidence_is_overwritten(evidence, gene) ? HS_WITHOUT_PARENTS : 0;
        }
    }
}

/* Whether the foal fits at the gene without its parent on that side, all its own records kept. */
static bool
fits_without(hs_stable_evidence_t *evidence, const GPtrArray *blocks, const hs_conflict_t *conflict,
             int side, uint64_t seed)
{
    hs_horse_evidence_t *foal = &evidence->horses[conflict->foal];
    int32_t parent = foal->parents[side], other = foal->parents[1 - side];
    if (foal->complete && (other == HS_NO_PARENT || evidence->horses[other].complete)) {
        return fits_read_parents(evidence, conflict->foal, conflict->gene, side);
    }
    search_t search = { evidence, NULL, seed };
    HS_FOR_EACH_POINTER (GPtrArray, block, blocks) {
        search.genes = g_ptr_array_find(block, conflict->gene, NULL) ? block : search.genes;
    }
    size_t blamed = conflict->suspects->len > 0
                        ? g_array_index(conflict->suspects, hs_suspect_t, 0).horse
                        : conflict->foal;
    hs_entry_t *entry = hs_evidence_entry(evidence, blamed, conflict->gene), before = *entry;
    entry->set_aside = 0;
    foal->parents[side] = HS_NO_PARENT;
    bool fitted = search.genes != NULL && fits(&search, conflict->foal + 1);
    foal->parents[side] = parent;
    *entry = before;
    return fitted;
}

bool
hs_resolve_parentage(hs_stable_evidence_t *evidence, uint64_t seed, GArray *conflicts)
{
    g_autoptr(GPtrArray) blocks = hs_evidence_blocks(evidence, false);
    g_autofree size_t *counts = g_new0(size_t, evidence->num_horses + 1);
    g_autofree bool *unexplained = g_new0(bool, 2 * evidence->num_horses + 1);
    HS_FOR_EACH (const hs_conflict_t, one, conflicts) {
        counts[one->foal] += points_at_foal(one);
    }
    bool any = false;
    HS_FOR_EACH (hs_conflict_t, one, conflicts) {
        /* Each of two parents may have eaten a carrot. */
        size_t too_many = evidence->horses[one->foal].complete ? 3 : 2;
        if (counts[one->foal] >= too_many && points_at_foal(one)) {
            any = true;
            one->cause = HS_WRONG_PARENT;
            for (int side = 0; side < 2; side++) {
                unexplained[2 * one->foal + side] |=
                    !fits_without(evidence, blocks, one, side, seed);
            }
        }
    }
    for (guint i = conflicts->len; any && i-- > 0;) {
        hs_conflict_t *one = &g_array_index(conflicts, hs_conflict_t, i);
        if (one->cause != HS_WRONG_PARENT) {
            g_array_remove_index(conflicts, i);
            continue;
        }
        g_array_set_size(one->suspects, 0);
        for (int side = 0; side < 2; side++) {
            /* A parent is cleared only if the other alone explains every conflict. */
            hs_horse_evidence_t *foal = &evidence->horses[one->foal];
            bool cleared =
                unexplained[2 * one->foal + side] && !unexplained[2 * one->foal + 1 - side];
            one->wrong_parents[side] = !cleared && foal->record->parents[side] != HS_NO_PARENT;
            foal->parents[side] = cleared ? foal->parents[side] : HS_NO_PARENT;
        }
    }
    if (any) {
        restore_records(evidence);
    }
    return any;
}
