#include "core/horse/overwriting.h"

#include "core/arrays.h"
#include "core/horse/values.h"

enum { ALL_LOCI = (1 << HS_NUM_EYE_LOCI) - 1 };
/* The rarest eyes that one gene asks for come once in about 1,800 rolls. */
enum { MOST_ROLLS = 20000 };

static bool
agrees(const hs_horse_t *self, const hs_eyes_t *eyes, hs_eye_request_t request, hs_eye_loci_t loci)
{
    for (size_t k = 0; k < HS_NUM_EYE_LOCI; k++) {
        int allele = hs_eye_allele(request, k);
        if ((loci >> k & 1) && allele >= 0 &&
            self->pairs[eyes->loci[k]->index] != hs_pair(allele, allele)) {
            return false;
        }
    }
    return true;
}

/* Whether the genes that ask can leave these loci as they are. */
static bool
can_agree(const hs_horse_t *self, const hs_eyes_t *eyes, hs_eye_loci_t loci)
{
    /* By set of loci: whether the later askers can agree and leave just those to earlier ones. */
    bool open[ALL_LOCI + 1] = { false };
    open[loci] = true;
    for (size_t a = eyes->num_askers; a-- > 0;) {
        bool asks = hs_rule_holds(eyes->askers[a].when, self);
        /* Upwards, since what a choice leaves of a set comes before that set. */
        for (hs_eye_loci_t set = 1; asks && set <= ALL_LOCI; set++) {
            if (!open[set]) {
                continue;
            }
            open[set] = false;
            HS_FOR_EACH (const hs_eye_choice_t, choice, eyes->askers[a].choices) {
                hs_eye_loci_t left = set;
                for (size_t k = 0; k < HS_NUM_EYE_LOCI; k++) {
                    left &= ~((hs_eye_loci_t) (hs_eye_allele(choice->request, k) >= 0) << k);
                }
                open[left] |= agrees(self, eyes, choice->request, set);
            }
        }
    }
    return memchr(open, true, sizeof open) != NULL;
}

void
hs_horse_state_eyes(hs_horse_t *self, const hs_catalogue_t *catalogue, const bool *named,
                    bool complete)
{
    hs_eye_loci_t stated = hs_eye_loci_among(catalogue->eyes, named);
    bool all = complete && (stated != 0 || can_agree(self, catalogue->eyes, ALL_LOCI));
    self->stated_eyes = (uint8_t) (all ? ALL_LOCI : stated);
}

static int
shown_slot(const hs_horse_t *self, const hs_eyes_t *eyes, size_t asker)
{
    hs_pair_t pair = self->pairs[eyes->askers[asker].gene->index];
    const hs_eye_copy_t *copies = self->eye_copies[asker];
    return hs_shown_slot((hs_allele_t[]){ hs_pair_allele(pair, 0), hs_pair_allele(pair, 1) },
                         (uint32_t[]){ copies[0].priority, copies[1].priority });
}

static void
grant(hs_horse_t *self, const hs_eyes_t *eyes, hs_eye_request_t request)
{
    for (size_t k = 0; k < HS_NUM_EYE_LOCI; k++) {
        int allele = hs_eye_allele(request, k);
        if (allele >= 0 && !(self->stated_eyes >> k & 1)) {
            self->pairs[eyes->loci[k]->index] = hs_pair(allele, allele);
        }
    }
    self->eyes_made = true;
}

/* A bit for each asker that asks. */
static unsigned
find_askers(const hs_horse_t *self, const hs_eyes_t *eyes)
{
    unsigned asking = 0;
    for (size_t a = 0; a < eyes->num_askers; a++) {
        asking |= (unsigned) hs_rule_holds(eyes->askers[a].when, self) << a;
    }
    return asking;
}

static hs_eye_request_t
request_of(const hs_horse_t *self, const hs_eyes_t *eyes, unsigned asking)
{
    hs_eye_request_t request = 0;
    for (; asking != 0; asking &= asking - 1) {
        size_t a = (size_t) __builtin_ctz(asking);
        hs_eye_copy_t shown = self->eye_copies[a][shown_slot(self, eyes, a)];
        unsigned choice = shown.has_values ? shown.choice : eyes->askers[a].without_values;
        request = hs_eye_overlay(request, hs_eye_choice(&eyes->askers[a], choice)->request);
    }
    return request;
}

void
hs_horse_overwrite_eyes(hs_horse_t *self, const hs_eyes_t *eyes)
{
    grant(self, eyes, request_of(self, eyes, find_askers(self, eyes)));
}

static bool
is_banded(const hs_eye_asker_t *asker, size_t input, const hs_strain_t *strain)
{
    return hs_value_band(asker->gene, asker->inputs[input].value, strain) != NULL;
}

static bool
has_bands(const hs_eye_asker_t *asker, const hs_strain_t *strain)
{
    bool banded = false;
    for (size_t i = 0; i < asker->num_inputs; i++) {
        banded |= is_banded(asker, i, strain);
    }
    return banded;
}

void
hs_eye_roll(const hs_eye_asker_t *asker, const hs_strain_t *strain, hs_random_t *random,
            unsigned choices[2])
{
    if (!has_bands(asker, strain)) {
        choices[0] = choices[1] = hs_eye_choice_at(asker, hs_random_uniform(random));
        return;
    }
    double values[2][HS_MAX_EYE_INPUTS];
    for (size_t i = 0; i < asker->num_inputs; i++) {
        size_t value = asker->inputs[i].value;
        values[0][i] = values[1][i] = hs_value_draw(asker->gene, value, NULL, random);
        if (is_banded(asker, i, strain)) {
            values[1][i] = hs_value_draw(asker->gene, value, strain, random);
        }
    }
    choices[0] = hs_eye_choice_of(asker, values[0]);
    choices[1] = hs_eye_choice_of(asker, values[1]);
}

/* Even a default allele holds a roll while the founder is made; `kept` is what it passes on. */
static void
roll_copies(hs_horse_t *self, const hs_eyes_t *eyes, unsigned asking, const hs_strain_t *strain,
            hs_random_t *random, hs_eye_copy_t (*kept)[2])
{
    for (size_t a = 0; a < eyes->num_askers; a++) {
        const hs_eye_asker_t *asker = &eyes->askers[a];
        for (int slot = 0; asker->num_inputs > 0 && slot < 2; slot++) {
            bool holds = hs_allele_holds_values(
                asker->gene, hs_pair_allele(self->pairs[asker->gene->index], slot));
            if (holds || (asking >> a & 1)) {
                unsigned choices[2];
                hs_eye_roll(asker, strain, random, choices);
                uint16_t priority = (uint16_t) hs_random_word(random);
                self->eye_copies[a][slot] = (hs_eye_copy_t){ true, (uint8_t) choices[0], priority };
                kept[a][slot] = (hs_eye_copy_t){ holds, (uint8_t) choices[1], priority };
            }
        }
    }
}

int
hs_horse_found_eyes(hs_horse_t *self, const hs_eyes_t *eyes, const hs_strain_t *strain,
                    hs_random_t *random)
{
    unsigned asking = find_askers(self, eyes);
    hs_eye_copy_t kept[HS_MAX_EYE_ASKERS][2] = { 0 };
    hs_eye_request_t request = 0;
    int rolls = 0;
    int most = self->stated_eyes != 0 && can_agree(self, eyes, self->stated_eyes) ? MOST_ROLLS : 1;
    do {
        roll_copies(self, eyes, asking, strain, random, kept);
        request = request_of(self, eyes, asking);
    } while (++rolls < most && !agrees(self, eyes, request, self->stated_eyes));
    grant(self, eyes, request);
    memcpy(self->eye_copies, kept, sizeof kept);
    return rolls;
}

void
hs_horse_eyes_by_values(hs_horse_t *self, const hs_eyes_t *eyes, const hs_epigenome_t *epigenome)
{
    hs_eye_request_t request = 0;
    for (unsigned asking = self->eyes_made ? 0 : find_askers(self, eyes); asking != 0;
         asking &= asking - 1) {
        const hs_eye_asker_t *asker = &eyes->askers[__builtin_ctz(asking)];
        g_autofree hs_gene_copy_t *shown =
            hs_epigenome_shown(epigenome, asker->gene, self->pairs[asker->gene->index]);
        double values[HS_MAX_EYE_INPUTS] = { 0 };
        for (size_t i = 0; i < asker->num_inputs; i++) {
            values[i] = shown->values[asker->inputs[i].value].numbers[0];
        }
        request =
            hs_eye_overlay(request, hs_eye_choice(asker, hs_eye_choice_of(asker, values))->request);
    }
    grant(self, eyes, request);
}

void
hs_horse_inherit_eye_copies(hs_horse_t *self, size_t asker, const hs_allele_t alleles[2],
                            const hs_eye_copy_t copies[2])
{
    int first = alleles[1] < alleles[0];
    self->eye_copies[asker][0] = copies[first];
    self->eye_copies[asker][1] = copies[1 - first];
}
