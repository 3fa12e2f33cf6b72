#include "sim/breed/lost_alleles.h"

#include "sim/breed/spans.h"

static void
search_spans(hs_batch_t *batch, hs_worker_t *worker, size_t herd, size_t first, size_t end)
{
    memset(worker->lacking, 0xff, batch->model->timeline.scans->len * sizeof(hs_plane_t));
    for (size_t index = first; index < end; index++) {
        uint32_t first_rep = 0;
        hs_span_t span = hs_span_at(batch, herd, index, &first_rep);
        batch->kernel->scan(&worker->tile, &span, worker->lacking);
    }
}

/* All lanes of all workers belong to the one replicate, and end up in the first. */
static void
search_one_rep(hs_batch_t *batch, size_t herd)
{
    size_t num_spans = hs_count_spans(batch, herd);
    int parts = num_spans * HS_TILE > HS_SEGMENT ? batch->threads : 1;
#pragma omp parallel for num_threads(parts) schedule(static) if (parts > 1)
    for (int part = 0; part < parts; part++) {
        search_spans(batch, &batch->workers[part], herd, num_spans * (size_t) part / (size_t) parts,
                     num_spans * (size_t) (part + 1) / (size_t) parts);
    }
    for (size_t k = 0; k < batch->model->timeline.scans->len; k++) {
        for (int i = 0; i < parts * HS_LANES; i++) {
            batch->workers->lacking[k].lanes[0] &=
                batch->workers[i / HS_LANES].lacking[k].lanes[i % HS_LANES];
        }
    }
}

void
hs_count_lost_alleles(hs_batch_t *batch, size_t herd, uint64_t *losses)
{
    uint32_t lanes = 1U << batch->model->lane_shift;
    size_t num_groups = (batch->num_reps + lanes - 1) / lanes;
    size_t spans_each = hs_count_spans(batch, herd) / num_groups;
    uint64_t num_living = 0;
    for (size_t group = 0; group < num_groups; group++) {
        hs_plane_t living = { 0 };
        uint64_t before = num_living;
        for (size_t lane = 0; lane < lanes; lane++) {
            bool lives = hs_batch_heads(batch, herd)[group * lanes + lane].size > 0;
            living.lanes[lane] = -(hs_word_t) lives;
            num_living += lives;
        }
        if (num_living == before) {
            continue;
        }
        if (lanes == 1) {
            search_one_rep(batch, herd);
        } else {
            search_spans(batch, batch->workers, herd, group * spans_each, (group + 1) * spans_each);
        }
        batch->kernel->sum_holders(&batch->model->timeline, batch->workers->lacking, &living,
                                   losses);
    }
    HS_FOR_EACH (const hs_allele_scan_t, scan, batch->model->timeline.scans) {
        for (hs_word_t left = scan->sought; left != 0; left &= left - 1) {
            losses[scan->labels[__builtin_ctzll(left)]] += num_living;
        }
    }
}
