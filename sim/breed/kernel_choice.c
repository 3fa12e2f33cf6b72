#include "sim/kernel/kernel.h"

extern const hs_kernel_t hs_kernel_plain, hs_kernel_avx2, hs_kernel_avx512;

const hs_kernel_t *
hs_kernel(size_t rank)
{
    const hs_kernel_t *forms[3] = { NULL };
    size_t count = 0;
#ifdef __x86_64__
    bool avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    if (avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vpopcntdq")) {
        forms[count++] = &hs_kernel_avx512;
    }
    if (avx2) {
        forms[count++] = &hs_kernel_avx2;
    }
#endif
    forms[count++] = &hs_kernel_plain;
    return rank < count ? forms[rank] : NULL;
}
