#include "core/spelling/genotype.h"

#include "core/horse/overwriting.h"

void
hs_genotype_clear(hs_genotype_t *self)
{
    while (self->num_named > 0) {
        self->named[self->genes[--self->num_named]->index] = false;
    }
    self->coded = self->short_form = self->whole = false;
    self->unknown_gene[0] = '\0';
}

static void
mark_named(hs_genotype_t *self, const hs_gene_t *gene)
{
    if (!self->named[gene->index]) {
        self->named[gene->index] = true;
        self->genes[self->num_named++] = gene;
    }
}

void
hs_genotype_set(hs_genotype_t *self, const hs_gene_t *gene, hs_pair_t pair)
{
    mark_named(self, gene);
    self->alleles[gene->index][0] = hs_pair_allele(pair, 0);
    self->alleles[gene->index][1] = hs_pair_allele(pair, 1);
    self->untested[gene->index] = (hs_allele_bits_t){ 0 };
}

void
hs_genotype_note_unknown(hs_genotype_t *self, const char *key)
{
    if (self->unknown_gene[0] == '\0') {
        g_utf8_strncpy(self->unknown_gene, key + hs_key_prefix_length(key),
                       sizeof(self->unknown_gene) / 4 - 1);
    }
}

static unsigned
copies(const hs_allele_t alleles[2], hs_allele_t allele)
{
    return (alleles[0] == allele) + (alleles[1] == allele);
}

/* Whether a result leaves room for that many copies of a variant that another reports. */
static bool
leaves_room(const hs_allele_t alleles[2], hs_allele_bits_t untested, hs_allele_t variant,
            unsigned reported)
{
    /* A bare "N/Cr" does not say what its test looked for. */
    bool looked = copies(alleles, variant) > 0 ||
                  (hs_alleles_any(untested) && !hs_alleles_hold(untested, variant));
    return !looked || reported <= copies(alleles, variant) + copies(alleles, HS_UNREAD);
}

/* Each test reports its own variants, and calls every other allele plain. */
static bool
merge_tests(hs_allele_t held[2], hs_allele_bits_t untested, const hs_parsed_pair_t *added)
{
    const hs_allele_t all[4] = { held[0], held[1], added->alleles[0], added->alleles[1] };
    hs_allele_t plain = added->gene->default_allele;
    hs_allele_t filler = copies(held, HS_UNREAD) + copies(all + 2, HS_UNREAD) ? HS_UNREAD : plain;
    hs_allele_t merged[2] = { filler, filler };
    size_t count = 0;
    for (size_t i = 0; i < 4; i++) {
        if (all[i] == HS_UNREAD || all[i] == plain) {
            continue;
        }
        unsigned most = MAX(copies(held, all[i]), copies(all + 2, all[i]));
        if (!leaves_room(held, untested, all[i], most) ||
            !leaves_room(all + 2, added->untested, all[i], most)) {
            return false;
        }
        if (copies(merged, all[i]) < most) {
            if (count == 2) {
                return false;
            }
            merged[count++] = all[i];
        }
    }
    held[0] = MIN(merged[0], merged[1]);
    held[1] = MAX(merged[0], merged[1]);
    return true;
}

/* Whether `known` says all that `part` does. */
static bool
fills_in(const hs_allele_t known[2], const hs_allele_t part[2])
{
    return part[1] == HS_UNREAD ? part[0] == HS_UNREAD || copies(known, part[0]) > 0
                                : memcmp(known, part, 2) == 0;
}

bool
hs_genotype_add(hs_genotype_t *self, const hs_parsed_pair_t *parsed, GError **error)
{
    const hs_gene_t *gene = parsed->gene;
    hs_allele_t *held = self->alleles[gene->index];
    hs_allele_bits_t *untested = &self->untested[gene->index];
    if (!self->named[gene->index] || held[0] == HS_UNREAD) {
        mark_named(self, gene);
        memcpy(held, parsed->alleles, 2);
        *untested = parsed->untested;
        return true;
    }
    if (parsed->alleles[0] == HS_UNREAD) {
        return true;
    }
    bool refined = fills_in(parsed->alleles, held);
    if (refined || fills_in(held, parsed->alleles) ||
        (gene->num_alleles > 2 && !gene->sex_linked && merge_tests(held, *untested, parsed))) {
        memmove(held, refined ? parsed->alleles : held, 2);
        *untested = hs_alleles_shared(*untested, parsed->untested);
        return true;
    }
    g_autofree char *first = hs_alleles_text(gene, held);
    g_autofree char *second = hs_alleles_text(gene, parsed->alleles);
    return hs_fail(error,
                   "%s is given twice, as %s and as %s. A horse has one pair of each gene: keep "
                   "one, or name the other gene, as in gene=%s.",
                   gene->key, first, second, second);
}

const hs_gene_t *
hs_genotype_first_gene(const hs_genotype_t *self, const hs_catalogue_t *catalogue)
{
    for (size_t i = 0; i < self->num_named; i++) {
        const hs_gene_t *gene = self->genes[i];
        if (gene != catalogue->sex && self->alleles[gene->index][0] != HS_UNREAD) {
            return gene;
        }
    }
    return NULL;
}

bool
hs_genotype_sex(const hs_genotype_t *self, const hs_catalogue_t *catalogue, bool *stallion)
{
    const hs_gene_t *sex = catalogue->sex;
    const hs_allele_t *alleles = self->alleles[sex->index];
    bool has_y = self->named[sex->index] && copies(alleles, sex->placeholder) > 0;
    if (!has_y && (!self->named[sex->index] || copies(alleles, HS_UNREAD) > 0)) {
        return false;
    }
    *stallion = has_y;
    return true;
}

/* Makes `alleles` a pair that the sex can hold, or fails. */
static bool
fit_to_sex(const hs_genotype_t *self, const hs_gene_t *gene, bool stallion, hs_allele_t alleles[2],
           GError **error)
{
    /* The game itself writes pairs of the other sex, since it gives a founder its sex last. */
    if ((self->coded || self->short_form) && alleles[0] != HS_UNREAD && alleles[1] != HS_UNREAD) {
        hs_pair_t pair = hs_gene_fit_pair(gene, hs_pair(alleles[0], alleles[1]), stallion);
        alleles[0] = hs_pair_allele(pair, 0);
        alleles[1] = hs_pair_allele(pair, 1);
        return true;
    }
    hs_allele_t y = gene->placeholder;
    hs_allele_t x = alleles[0] != y ? alleles[0] : alleles[1];
    hs_allele_t other = alleles[0] != y ? alleles[1] : y;
    if (stallion && x != y && (other == y || other == x || other == HS_UNREAD)) {
        alleles[0] = MIN(x, y);
        alleles[1] = MAX(x, y);
        return true;
    }
    if (!stallion && other != y) {
        return true;
    }
    g_autofree char *pair = hs_alleles_text(gene, alleles);
    return hs_fail(
        error, "A %s cannot be %s at %s, which is on the X chromosome. Write %s/%s or the like.",
        stallion ? "stallion" : "mare", pair, gene->key, gene->alleles[0],
        gene->alleles[stallion ? y : gene->default_allele]);
}

bool
hs_genotype_infer_sex(hs_genotype_t *self, const hs_catalogue_t *catalogue, GError **error)
{
    const hs_gene_t *sex = catalogue->sex;
    bool stallion = false;
    bool known = hs_genotype_sex(self, catalogue, &stallion);
    for (size_t i = 0; !known && i < self->num_named; i++) {
        const hs_gene_t *gene = self->genes[i];
        if (gene->sex_linked && copies(self->alleles[gene->index], gene->placeholder) > 0) {
            known = stallion = true;
            mark_named(self, sex);
            self->alleles[sex->index][0] = sex->default_allele;
            self->alleles[sex->index][1] = sex->placeholder;
        }
    }
    for (size_t i = 0; known && i < self->num_named; i++) {
        const hs_gene_t *gene = self->genes[i];
        if (gene->sex_linked &&
            !fit_to_sex(self, gene, stallion, self->alleles[gene->index], error)) {
            return false;
        }
    }
    return true;
}

char *
hs_genotype_text(const hs_genotype_t *self, const hs_catalogue_t *catalogue)
{
    GString *text = g_string_new(NULL);
    HS_FOR_EACH_POINTER (const hs_gene_t, gene, catalogue->code_order) {
        bool stallion;
        if (!self->named[gene->index]) {
            continue;
        }
        g_string_append(text, text->len > 0 ? ", " : "");
        if (gene == catalogue->sex && hs_genotype_sex(self, catalogue, &stallion)) {
            g_string_append(text, stallion ? "stallion" : "mare");
        } else {
            g_autofree char *pair = hs_alleles_text(gene, self->alleles[gene->index]);
            g_string_append_printf(text, "%s %s", gene->key, pair);
        }
    }
    g_string_append(text, text->len > 0 ? "" : "no gene named");
    return g_string_free(text, false);
}

bool
hs_genotype_horse(const hs_genotype_t *self, const hs_catalogue_t *catalogue, bool stallion,
                  hs_horse_t *horse, GError **error)
{
    hs_genotype_sex(self, catalogue, &stallion);
    hs_horse_init(horse, catalogue, stallion);
    for (size_t i = 0; i < catalogue->genes->len; i++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->genes, i);
        if (!self->named[i] || gene == catalogue->sex) {
            continue;
        }
        hs_allele_t alleles[2] = { self->alleles[i][0], self->alleles[i][1] };
        if (gene->sex_linked && !fit_to_sex(self, gene, stallion, alleles, error)) {
            return false;
        }
        if (alleles[0] == HS_UNREAD || alleles[1] == HS_UNREAD) {
            g_autofree char *pair = hs_alleles_text(gene, alleles);
            return hs_fail(error, "%s is %s, with an unknown allele. Write both of its alleles.",
                           gene->key, pair);
        }
        horse->pairs[i] = hs_pair(alleles[0], alleles[1]);
    }
    hs_genotype_state_eyes(self, catalogue, horse);
    return true;
}

void
hs_genotype_state_eyes(const hs_genotype_t *self, const hs_catalogue_t *catalogue,
                       hs_horse_t *horse)
{
    bool written[HS_MAX_GENES] = { false };
    for (size_t i = 0; i < self->num_named; i++) {
        written[self->genes[i]->index] = !hs_genotype_hides(self, self->genes[i], false);
    }
    hs_horse_state_eyes(horse, catalogue, written, self->whole || self->short_form);
}

bool
hs_genotype_hides(const hs_genotype_t *genotype, const hs_gene_t *gene, bool stallion)
{
    const hs_allele_t *alleles = genotype->alleles[gene->index];
    if (!genotype->named[gene->index] || gene->kind == HS_KIND_SEX) {
        return false;
    }
    if (stallion && gene->sex_linked) {
        return (alleles[0] == HS_UNREAD || alleles[0] == gene->placeholder) &&
               (alleles[1] == HS_UNREAD || alleles[1] == gene->placeholder);
    }
    return alleles[0] == HS_UNREAD || alleles[1] == HS_UNREAD;
}

bool
hs_genotype_omits(const hs_genotype_t *genotype, const hs_gene_t *gene)
{
    return !genotype->whole && !genotype->named[gene->index] && gene->kind != HS_KIND_SEX;
}

bool
hs_genotype_allows(const hs_genotype_t *genotype, const hs_gene_t *gene, hs_pair_t pair)
{
    const hs_allele_t *read = genotype->alleles[gene->index];
    bool any = false;
    for (int slot = 0; slot < 2; slot++) {
        any |= (read[0] == HS_UNREAD || read[0] == hs_pair_allele(pair, slot)) &&
               (read[1] == HS_UNREAD || read[1] == hs_pair_allele(pair, 1 - slot));
    }
    return any;
}
