/* A changed number often keeps some of its bytes, so the search cannot stop at words. */
#include "libgomp-offload/transfer/changes.h"

#include <stdint.h>
#include <string.h>

#ifdef __x86_64__
#include <immintrin.h>
#endif

/* Unchanged bytes go to a dummy, since a branch on each would be hard to predict. */
static inline void write_bytes(char *host, char *before, const char *now, size_t bytes)
{
    char dummy;
#pragma GCC unroll 8
    for (size_t i = 0; i < bytes; i++)
        *(now[i] != before[i] ? host + i : &dummy) = now[i];
    memcpy(before, now, bytes);
}

void changes_write_portably(char *host, char *before, const char *now, size_t bytes)
{
    enum { WORD = sizeof(uint64_t) };
    size_t at = 0;
    for (; at + WORD <= bytes; at += WORD)
        if (memcmp(now + at, before + at, WORD) != 0)
            write_bytes(host + at, before + at, now + at, WORD);
    write_bytes(host + at, before + at, now + at, bytes - at);
}

#ifdef __x86_64__
/* The bytes that a mask leaves out are not accessed, and cannot fault. */
__attribute__((target("avx512bw"))) static void write_with_masks(char *host, char *before,
                                                                 const char *now, size_t bytes)
{
    for (size_t at = 0; at < bytes; at += sizeof(__m512i)) {
        __mmask64 inside = bytes - at < sizeof(__m512i) ? (1ULL << (bytes - at)) - 1 : UINT64_MAX;
        __m512i values = _mm512_maskz_loadu_epi8(inside, now + at);
        __mmask64 changed =
            _mm512_cmpneq_epi8_mask(values, _mm512_maskz_loadu_epi8(inside, before + at));
        if (changed) {
            _mm512_mask_storeu_epi8(host + at, changed, values);
            _mm512_mask_storeu_epi8(before + at, changed, values);
        }
    }
}
#endif

void changes_write(char *host, char *before, const char *now, size_t bytes)
{
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512bw")) {
        write_with_masks(host, before, now, bytes);
        return;
    }
#endif
    changes_write_portably(host, before, now, bytes);
}
