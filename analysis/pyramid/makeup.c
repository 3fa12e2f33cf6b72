#include "analysis/pyramid/makeup.h"

#include "analysis/odds/diagram.h"

/* Lethals that the wish does not read are planned around while there are fewer loci than this. */
enum { ROOM_FOR_LETHALS = 5 };

/* The locus with only those of its classes that the plan can meet. */
static hs_lumped_locus_t
likely_classes(const hs_supply_t *supply, const hs_supply_locus_t *locus)
{
    const hs_gene_t *gene = locus->lumped.gene;
    bool met[HS_MAX_ALLELES] = { 0 };
    for (size_t b = 0; b < supply->breeders->len; b++) {
        for (size_t pair = 0; pair < hs_lumped_num_pairs(&locus->lumped); pair++) {
            if (hs_supply_chances(locus, b)[pair] > 0) {
                hs_mark_alleles(hs_lumped_example(&locus->lumped, (hs_pair_t) pair), met);
            }
        }
    }
    for (int slot = 0; slot < 2; slot++) {
        hs_pair_t aim = hs_supply_feeds(supply, gene) ? hs_carrot_pair(gene, locus->aim[slot])
                                                      : hs_pair(locus->aim[0], locus->aim[1]);
        hs_mark_alleles(hs_lumped_example(&locus->lumped, hs_lumped_pair_of(&locus->lumped, aim)),
                        met);
    }
    met[gene->placeholder] |= gene->sex_linked;
    hs_lumped_locus_t likely;
    hs_lumped_init(&likely, gene, met, locus->lumped.mode);
    return likely;
}

static void
collect_nodes(hs_decision_t *node, size_t level, GHashTable *seen, GPtrArray *nodes)
{
    if (node->level > level || !g_hash_table_add(seen, node)) {
        return;
    }
    if (node->level == level) {
        g_ptr_array_add(nodes, node);
    }
    for (size_t branch = 0; branch < node->num_branches; branch++) {
        collect_nodes(node->next[branch], level, seen, nodes);
    }
}

/* `nodes` are those of the wish that ask about the locus. */
static bool
class_serves(const hs_makeups_t *self, const hs_lumped_locus_t *likely, const GPtrArray *nodes,
             unsigned one, unsigned other)
{
    if (hs_gene_is_placeholder(likely->gene, likely->allele_of[one]) ||
        hs_gene_is_placeholder(likely->gene, likely->allele_of[other])) {
        return one == other;
    }
    /* A foal that lives in place of a lost one might not match, and spoil a true-breeding pair. */
    bool must_die_alike = self->supply->problem->true_breeding && nodes->len > 0;
    for (unsigned partner = 0; partner < likely->num_classes; partner++) {
        hs_pair_t with = hs_pair(one, partner), without = hs_pair(other, partner);
        bool lives = hs_lumped_lives(likely, with) != 0,
             lived = hs_lumped_lives(likely, without) != 0;
        if (lives != lived && (lived || must_die_alike)) {
            return false;
        }
        for (size_t i = 0; lived && i < nodes->len; i++) {
            const hs_decision_t *node = nodes->pdata[i];
            if (hs_decisions_combine(self->decisions, HS_FIRST_ONLY, node->next[without],
                                     node->next[with]) != self->decisions->no) {
                return false;
            }
        }
    }
    return true;
}

static void
find_worst(hs_plan_locus_t *locus)
{
    size_t count = locus->num_classes;
    locus->worst = (uint8_t) count;
    for (size_t k = 0; k < count; k++) {
        bool is_worst = k != locus->placeholder;
        for (size_t other = 0; other < count; other++) {
            is_worst &= other == locus->placeholder || locus->serves[other][k];
        }
        locus->worst = is_worst ? (uint8_t) k : locus->worst;
    }
    locus->num_classes += locus->worst == count;
    for (size_t k = 0; k < locus->num_classes; k++) {
        locus->serves[k][locus->worst] = k != locus->placeholder;
    }
}

static void
order_pairs(hs_plan_locus_t *locus)
{
    locus->num_pairs = locus->num_classes * (locus->num_classes + 1) / 2;
    for (size_t least = 0; least < locus->num_pairs; least++) {
        size_t x = hs_pair_allele((hs_pair_t) least, 0), y = hs_pair_allele((hs_pair_t) least, 1);
        for (unsigned a = 0; a < locus->num_classes; a++) {
            for (unsigned b = 0; b < locus->num_classes; b++) {
                locus->as_good[least] |=
                    (hs_pair_set_t) (locus->serves[a][x] && locus->serves[b][y]) << hs_pair(a, b);
            }
        }
    }
}

/* Joins the classes that serve as well as each other. False if too many are left. */
static bool
init_locus(const hs_makeups_t *self, hs_plan_locus_t *locus, size_t level,
           const hs_lumped_locus_t *likely)
{
    const hs_supply_locus_t *supply = hs_supply_locus(self->supply, level);
    *locus = (hs_plan_locus_t){ .gene = likely->gene, .supply = supply, .level = level };
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) nodes = g_ptr_array_new();
    collect_nodes((hs_decision_t *) self->wish, level, seen, nodes);

    unsigned first[HS_MOST_PLAN_CLASSES] = { 0 };
    uint8_t joined[HS_MAX_ALLELES] = { 0 };
    for (unsigned old = 0; old < likely->num_classes; old++) {
        uint8_t k = 0;
        while (k < locus->num_classes && !(class_serves(self, likely, nodes, old, first[k]) &&
                                           class_serves(self, likely, nodes, first[k], old))) {
            k++;
        }
        if (k == HS_MOST_PLAN_CLASSES - 1) {
            return false;
        }
        if (k == locus->num_classes) {
            first[locus->num_classes++] = old;
            locus->allele_of[k] = likely->allele_of[old];
        }
        joined[old] = k;
    }
    for (size_t allele = 0; allele < locus->gene->num_alleles; allele++) {
        size_t example = supply->lumped.allele_of[supply->lumped.class_of[allele]];
        locus->class_of[allele] =
            hs_lumped_has(likely, example) ? joined[likely->class_of[example]] : HS_STRAY;
    }
    for (unsigned a = 0; a < locus->num_classes; a++) {
        for (unsigned b = 0; b < locus->num_classes; b++) {
            hs_pair_t pair = hs_pair(a, b);
            locus->serves[a][b] = class_serves(self, likely, nodes, first[a], first[b]);
            locus->branch[pair] = hs_pair(first[a], first[b]);
            locus->real |= (hs_pair_set_t) 1 << pair;
            locus->living |= (hs_pair_set_t) hs_lumped_lives(likely, locus->branch[pair]) << pair;
        }
    }
    locus->placeholder =
        locus->gene->sex_linked ? locus->class_of[locus->gene->placeholder] : HS_STRAY;
    locus->aim[0] = locus->class_of[supply->aim[0]];
    locus->aim[1] = locus->class_of[supply->aim[1]];
    find_worst(locus);
    order_pairs(locus);
    return true;
}

static bool
add_loci(hs_makeups_t *self, const hs_lumped_locus_t *likely)
{
    unsigned bits = 0;
    for (size_t level = 0; level < self->supply->loci->len; level++) {
        hs_plan_locus_t locus;
        if (!hs_supply_locus(self->supply, level)->read && self->num_loci >= ROOM_FOR_LETHALS) {
            self->omits_lethals = true;
            continue;
        }
        if (!init_locus(self, &locus, level, &likely[level])) {
            return false;
        }
        if (level > 0 && locus.num_classes == 1U + locus.gene->sex_linked) {
            g_array_append_val(self->fixed, locus);
            continue;
        }
        unsigned width = g_bit_storage(locus.num_pairs - 1);
        if (self->num_loci == HS_MOST_PLAN_LOCI || bits + width > 64) {
            return false;
        }
        locus.shift = bits;
        locus.mask = (1U << width) - 1;
        bits += width;
        self->loci[self->num_loci++] = locus;
    }
    return !hs_decisions_gave_up(self->decisions);
}

hs_makeups_t *
hs_makeups_new(const hs_supply_t *supply)
{
    g_autoptr(hs_makeups_t) self = g_new0(hs_makeups_t, 1);
    self->supply = supply;
    self->fixed = g_array_new(false, false, sizeof(hs_plan_locus_t));
    self->decisions = hs_decisions_new(HS_MOST_WISH_WORK);
    g_autofree hs_lumped_locus_t *likely = g_new0(hs_lumped_locus_t, supply->loci->len);
    for (size_t level = 0; level < supply->loci->len; level++) {
        likely[level] = likely_classes(supply, hs_supply_locus(supply, level));
        hs_add_lumped_level(self->decisions, &likely[level]);
    }
    self->wish = hs_decisions_of_rule(self->decisions, supply->problem->want->rule);
    return add_loci(self, likely) ? g_steal_pointer(&self) : NULL;
}

void
hs_makeups_free(hs_makeups_t *self)
{
    g_array_unref(self->fixed);
    hs_decisions_free(self->decisions);
    g_free(self);
}

hs_pair_t
hs_common_pair(const hs_plan_locus_t *locus, hs_pair_set_t pairs)
{
    size_t best = 0;
    int least = INT_MAX;
    for (size_t pair = 0; pair < locus->num_pairs; pair++) {
        int breadth = __builtin_popcountll(locus->as_good[pair]);
        if ((pairs & ~locus->as_good[pair]) == 0 && breadth < least) {
            best = pair;
            least = breadth;
        }
    }
    return (hs_pair_t) best;
}

static hs_pair_set_t
as_good(const hs_plan_locus_t *locus, hs_makeup_t makeup)
{
    return locus->as_good[hs_makeup_pair(locus, makeup)];
}

bool
hs_makeup_serves(const hs_makeups_t *self, hs_makeup_t makeup, hs_makeup_t least)
{
    for (const hs_plan_locus_t *locus = self->loci; locus < self->loci + self->num_loci; locus++) {
        if (!hs_set_has(as_good(locus, least), hs_makeup_pair(locus, makeup))) {
            return false;
        }
    }
    return true;
}

unsigned
hs_makeup_breadth(const hs_makeups_t *self, hs_makeup_t makeup)
{
    int sum = 0;
    for (size_t at = 0; at < self->num_loci; at++) {
        sum += __builtin_popcountll(as_good(&self->loci[at], makeup));
    }
    return (unsigned) sum;
}

/* Whether the node says yes for every choice from sets[locus]. */
static bool
all_match(const hs_makeups_t *self, const hs_decision_t *node, const hs_pair_set_t *sets)
{
    if (node->num_branches == 0) {
        return node == self->decisions->yes;
    }
    const hs_plan_locus_t *locus = NULL;
    hs_pair_set_t set = 0;
    for (size_t at = 0; at < self->num_loci && locus == NULL; at++) {
        if (self->loci[at].level == node->level) {
            locus = &self->loci[at];
            set = sets[at];
        }
    }
    HS_FOR_EACH (hs_plan_locus_t, fixed, self->fixed) {
        if (fixed->level == node->level) {
            bool colt = !hs_set_has(sets[0], hs_pair(self->loci->worst, self->loci->worst));
            locus = fixed;
            set = fixed->as_good[hs_pair(
                fixed->worst, colt && fixed->gene->sex_linked ? fixed->placeholder : fixed->worst)];
        }
    }
    g_assert(locus != NULL);
    const hs_decision_t *last = NULL;
    for (set &= locus->living; set != 0; set &= set - 1) {
        const hs_decision_t *next = node->next[locus->branch[__builtin_ctzll(set)]];
        if (next != last && !all_match(self, next, sets)) {
            return false;
        }
        last = next;
    }
    return true;
}

bool
hs_makeup_matches(const hs_makeups_t *self, hs_makeup_t makeup)
{
    hs_pair_set_t sets[HS_MOST_PLAN_LOCI] = { 0 };
    for (size_t at = 0; at < self->num_loci; at++) {
        sets[at] = as_good(&self->loci[at], makeup);
    }
    return all_match(self, self->wish, sets);
}

static bool
foals_match(const hs_makeups_t *self, hs_makeup_t dam, hs_makeup_t sire, bool colt)
{
    hs_pair_set_t sets[HS_MOST_PLAN_LOCI] = { 0 };
    for (size_t at = 0; at < self->num_loci; at++) {
        const hs_plan_locus_t *locus = &self->loci[at];
        bool some_live = false;
        for (int slots = 0; slots < 4; slots++) {
            unsigned from_sire = hs_pair_allele(hs_makeup_pair(locus, sire), slots / 2);
            if (!locus->gene->sex_linked || (from_sire == locus->placeholder) == colt) {
                hs_pair_set_t foals = locus->as_good[hs_pair(
                    hs_pair_allele(hs_makeup_pair(locus, dam), slots % 2), from_sire)];
                sets[at] |= foals;
                some_live |= (foals & locus->real & ~locus->living) == 0;
            }
        }
        if (!some_live) {
            return false;
        }
    }
    return all_match(self, self->wish, sets);
}

bool
hs_makeups_breed_true(const hs_makeups_t *self, hs_makeup_t dam, hs_makeup_t sire)
{
    return foals_match(self, dam, sire, false) && foals_match(self, dam, sire, true);
}

static bool
pair_of(const hs_plan_locus_t *locus, const hs_horse_t *horse, hs_pair_t *classes)
{
    hs_pair_t pair = horse->pairs[locus->gene->index];
    unsigned a = locus->class_of[hs_pair_allele(pair, 0)];
    unsigned b = locus->class_of[hs_pair_allele(pair, 1)];
    *classes = hs_pair(a, b);
    return a != HS_STRAY && b != HS_STRAY;
}

bool
hs_makeup_of(const hs_makeups_t *self, const hs_horse_t *horse, hs_makeup_t *makeup)
{
    hs_pair_t pair = 0;
    *makeup = 0;
    for (size_t at = 0; at < self->num_loci; at++) {
        if (!pair_of(&self->loci[at], horse, &pair)) {
            return false;
        }
        *makeup = hs_makeup_with(&self->loci[at], *makeup, pair);
    }
    HS_FOR_EACH (hs_plan_locus_t, locus, self->fixed) {
        if (!pair_of(locus, horse, &pair)) {
            return false;
        }
    }
    return true;
}
