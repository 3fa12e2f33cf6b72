#include "analysis/design/target.h"

#include "core/spelling/typed_selector.h"
#include "core/text/share.h"

#include <math.h>

static void
clear_target(void *target)
{
    hs_selector_free(((hs_target_t *) target)->selector);
}

GArray *
hs_target_list_new(void)
{
    return hs_owning_array(hs_target_t, clear_target);
}

bool
hs_target_list_add(GArray *targets, const hs_catalogue_t *catalogue, const char *text,
                   GError **error)
{
    const char *sign = strrchr(text, '=');
    if (!sign) {
        return hs_fail(
            error, "--want '%s' needs =, <= or >= and then a share, as in 'base is bay = 60%%'.",
            text);
    }
    hs_target_t target = { .relation = HS_EXACTLY };
    const char *end = sign;
    if (end > text && strchr("<>=", end[-1])) {
        end--;
        target.relation = *end == '<' ? HS_AT_MOST : *end == '>' ? HS_AT_LEAST : HS_EXACTLY;
    }
    g_autofree char *selector = g_strstrip(g_strndup(text, end - text));
    g_autofree char *share = g_strstrip(g_strdup(sign + 1));
    if (hs_parse_share(share, &target.share, error)) {
        target.selector = hs_selector_read(catalogue, selector, error);
    }
    if (!target.selector) {
        g_prefix_error(error, "--want '%s': ", text);
        return false;
    }
    g_array_append_val(targets, target);
    return true;
}

bool
hs_target_is_absolute(const hs_target_t *self)
{
    return (self->share == 0 && self->relation != HS_AT_LEAST) ||
           (self->share == 1 && self->relation != HS_AT_MOST);
}

double
hs_target_tolerance(const hs_target_t *self)
{
    double rarer = fmin(self->share, 1 - self->share);
    return rarer > 0 ? fmin(0.001, 0.02 * rarer) : 1e-14;
}

double
hs_target_error(const hs_target_t *self, double share)
{
    if (isnan(share)) {
        return INFINITY;
    }
    double over = (share - self->share) / hs_target_tolerance(self);
    if (self->relation == HS_EXACTLY) {
        return fabs(over);
    }
    /* A bound is kept all but to the letter. */
    return fmax(0, self->relation == HS_AT_MOST ? over : -over) * 1000;
}

const char *
hs_target_sign(const hs_target_t *self)
{
    static const char *const signs[] = { "=", "<=", ">=" };
    return signs[self->relation];
}

char *
hs_target_text(const hs_target_t *self)
{
    return g_strdup_printf("%s %s %s", self->selector ? self->selector->text : "foals lost",
                           hs_target_sign(self), hs_percent_text(self->share).text);
}
