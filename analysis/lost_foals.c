#include "analysis/lost_foals.h"

#include "core/catalogue/gene_words.h"
#include "core/ranking.h"
#include "sim/survival.h"

static void
loss_clear(void *data)
{
    g_strfreev(((hs_loss_t *) data)->details);
}

hs_loss_t
hs_loss(const char *key, const hs_gene_t *gene, bool at_birth, double share)
{
    g_autofree char *title = gene != NULL && share > 0 ? hs_gene_title(gene) : NULL;
    const char *name = g_str_equal(key, HS_SURVIVAL_CAUSE) ? "low survival" : key;
    return (hs_loss_t){ key, title != NULL ? g_intern_string(title) : name, at_birth, share,
                        .gene = gene };
}

hs_lost_foals_t
hs_lost_foals(double not_conceived, double at_conception, double at_birth)
{
    GArray *causes = hs_owning_array(hs_loss_t, loss_clear);
    return (hs_lost_foals_t){ not_conceived, at_conception, at_birth, .causes = causes };
}

hs_lost_foals_t
hs_lost_foals_expected(const hs_catalogue_t *catalogue, const hs_losses_t *losses)
{
    hs_lost_foals_t self =
        hs_lost_foals(losses->not_conceived, losses->at_conception, losses->at_birth);
    self.errors.at_conception = hs_loss_estimate(losses, self.at_conception).error;
    self.errors.at_birth = hs_loss_estimate(losses, self.at_birth).error;
    self.errors.lost = hs_loss_estimate(losses, self.at_conception + self.at_birth).error;
    self.errors.not_conceived =
        self.not_conceived > 0 ? hs_loss_estimate(losses, self.not_conceived).error : 0;
    for (size_t i = 0; i < 2 * (size_t) catalogue->code_order->len; i++) {
        const hs_gene_t *gene = hs_gene_at(catalogue->code_order, i / 2);
        const double *shares = i % 2 ? losses->at_birth_by_gene : losses->at_conception_by_gene;
        hs_loss_t loss = hs_loss(gene->key, gene, i % 2, shares[gene->index]);
        loss.error = hs_loss_estimate(losses, loss.share).error;
        g_array_append_vals(self.causes, &loss, loss.share > 0);
    }
    return self;
}

void
hs_lost_foals_clear(hs_lost_foals_t *self)
{
    g_array_unref(self->causes);
}

static hs_estimate_t
share_of(const hs_loss_t *loss)
{
    return (hs_estimate_t){ loss->share, loss->error };
}

hs_node_t *
hs_lost_foals_add_data(const hs_lost_foals_t *self, hs_node_t *map)
{
    static const char *const stages[] = { "at_conception", "at_birth" };
    hs_node_t *data = hs_json_map(map, "losses");
    hs_json_estimate(data, "not_conceived",
                     (hs_estimate_t){ self->not_conceived, self->errors.not_conceived });
    hs_json_estimate(data, stages[0],
                     (hs_estimate_t){ self->at_conception, self->errors.at_conception });
    hs_json_estimate(data, stages[1], (hs_estimate_t){ self->at_birth, self->errors.at_birth });
    hs_node_t *by_gene = hs_json_map(data, "by_gene");
    HS_FOR_EACH (const hs_loss_t, loss, self->causes) {
        hs_node_t *entry = hs_node_get(by_gene, loss->key);
        if (entry == NULL) {
            entry = hs_json_map(by_gene, loss->key);
            hs_json_estimate(entry, stages[0], (hs_estimate_t){ 0 });
            hs_json_estimate(entry, stages[1], (hs_estimate_t){ 0 });
        }
        hs_json_estimate(entry, stages[loss->at_birth], share_of(loss));
    }
    return by_gene;
}

/* A copy that borrows the details. */
static GArray *
worst_first(const hs_lost_foals_t *self)
{
    GArray *causes = g_array_new(false, false, sizeof(hs_loss_t));
    g_array_append_vals(causes, self->causes->data, self->causes->len);
    hs_sort_largest_first(causes, hs_loss_t, share);
    return causes;
}

static const char *
stage_name(const hs_loss_t *loss)
{
    return loss->at_birth ? "birth" : "conception";
}

char *
hs_lost_foals_text(const hs_lost_foals_t *self, const char *subject)
{
    g_autoptr(GArray) causes = worst_first(self);
    if (causes->len == 0) {
        return NULL;
    }
    const hs_loss_t *worst = &g_array_index(causes, hs_loss_t, 0);
    hs_estimate_t lost = { hs_summed_share(self->at_conception + self->at_birth),
                           self->errors.lost };
    /* The other causes vary apart from the worst. */
    double most = worst->share / lost.value;
    double rest = sqrt(fabs(pow(lost.error, 2) - pow(worst->error, 2)));
    hs_estimate_t of_them = { most, hypot((1 - most) * worst->error, most * rest) / lost.value };
    hs_phrase_t part = hs_phrase("%s of them", hs_known_percent_text(of_them).text);
    g_autofree char *words = worst->gene != NULL ? hs_gene_words(worst->gene) : NULL;
    g_autofree char *cause =
        words != NULL ? g_strdup_printf("the %s gene", words) : g_strdup(worst->name);
    return g_strdup_printf("%s of %s lost, %s to %s at %s.", hs_about_share_text(lost).text,
                           subject, causes->len == 1 ? "all" : part.text, cause, stage_name(worst));
}

void
hs_describe_failed_matings(const hs_lost_foals_t *self, hs_answer_t *answer)
{
    if (self->not_conceived > 0) {
        hs_answer_say(
            answer, "Subfertility stops %s of the matings that would otherwise take.",
            hs_about_share_text((hs_estimate_t){ self->not_conceived, self->errors.not_conceived })
                .text);
    }
}

void
hs_describe_loss_causes(const hs_lost_foals_t *self, const char *const *details, size_t most_rows,
                        hs_answer_t *answer)
{
    g_autoptr(GArray) causes = worst_first(self);
    if (causes->len > 0) {
        hs_answer_table(answer, HS_NAMES("Lost to", "At", "Of conceptions"));
        hs_answer_more_cells(answer, details);
    }
    hs_estimate_t others = { 0 };
    for (size_t i = 0; i < causes->len; i++) {
        const hs_loss_t *loss = &g_array_index(causes, hs_loss_t, i);
        if (i < most_rows) {
            hs_answer_row(answer, HS_NAMES(loss->name, stage_name(loss),
                                           hs_known_share_text(share_of(loss)).text));
            hs_answer_more_cells(answer, (const char *const *) loss->details);
        } else {
            others = hs_estimate_either(others, share_of(loss));
        }
    }
    if (others.value > 0) {
        hs_answer_row(answer, HS_NAMES("all others", "", hs_known_share_text(others).text));
    }
}
