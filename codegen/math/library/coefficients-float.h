/* Written by `derive.py float`, for real.h to include. */

/* Each _LOW and _LOWEST is what the parts before it leave out. */
#define LN_2 0x1.62e43p-1F
#define LN_2_LOW (-0x1.05c61p-29F)
#define LN_10 0x1.26bb1cp+1F
#define LN_10_LOW (-0x1.12aabap-25F)
#define LOG2_E 0x1.715476p+0F
#define LOG2_E_LOW 0x1.4ae0cp-26F
#define LOG10_E 0x1.bcb7b2p-2F
#define LOG10_E_LOW (-0x1.5b235ep-27F)
#define HALF_PI 0x1.921fb6p+0F
#define HALF_PI_LOW (-0x1.777a5cp-25F)
#define HALF_PI_LOWEST (-0x1.ee59dap-50F)
#define HALF_LN_2_PI 0x1.d67f1cp-1F
#define HALF_LN_2_PI_LOW 0x1.0c97d6p-26F
#define TWO_THIRDS 0x1.555556p-1F
#define TWO_THIRDS_LOW (-0x1.555556p-26F)
#define TWO_OVER_PI 0x1.45f306p-1F
#define ROOT_HALF 0x1.6a09e6p-1F
#define ERFC_CENTRE 0x1p+1F
#define ERFC_LIMIT 0x1.48p+3F
#define STIRLING_START 0x1p+3F

/* 1 / (2 pi) in words of 64 bits, of which word 0 lies before the point. */
static inline uint64_t turns_per_radian(int index)
{
    uint64_t word = 0;
    word = index == 1 ? 0x28be60db9391054a : word;
    word = index == 2 ? 0x7f09d5f47d4d3770 : word;
    word = index == 3 ? 0x36d8a5664f10e410 : word;
    word = index == 4 ? 0x7f9458eaf7aef158 : word;
    word = index == 5 ? 0x6dc91b8e909374b8 : word;
    return word;
}

/* exp(x) = 1 + x + x^2 p(x) */
static inline real exp_tail(real x)
{
    real sum = 0x1.687d4p-10F;
    sum = fma(sum, x, 0x1.1241bep-7F);
    sum = fma(sum, x, 0x1.555b7cp-5F);
    sum = fma(sum, x, 0x1.555486p-3F);
    return fma(sum, x, 0x1.fffff8p-2F);
}

/* exp(x) = 1 + x + x^2 / 2 + x^3 p(x) */
static inline real precise_exp_tail(real x)
{
    real sum = 0x1.a2895ap-13F;
    sum = fma(sum, x, 0x1.6d4952p-10F);
    sum = fma(sum, x, 0x1.110fe4p-7F);
    sum = fma(sum, x, 0x1.5554ecp-5F);
    return fma(sum, x, 0x1.555556p-3F);
}

/* log(1 + x) = x + x^2 p(x) */
static inline real log_tail(real x)
{
    real sum = -0x1.3806e4p-4F;
    sum = fma(sum, x, 0x1.085e02p-3F);
    sum = fma(sum, x, -0x1.0f4874p-3F);
    sum = fma(sum, x, 0x1.226e92p-3F);
    sum = fma(sum, x, -0x1.542512p-3F);
    sum = fma(sum, x, 0x1.99a414p-3F);
    sum = fma(sum, x, -0x1.000434p-2F);
    sum = fma(sum, x, 0x1.55555p-2F);
    return fma(sum, x, -0x1.fffff8p-2F);
}

/* 2 atanh(x) = 2 x + 2 x^3 / 3 + x^5 p(x^2) */
static inline real precise_log_tail(real x)
{
    real sum = 0x1.dfdcf2p-3F;
    sum = fma(sum, x, 0x1.24511cp-2F);
    return fma(sum, x, 0x1.999a04p-2F);
}

/* cos(x) = 1 - x^2 / 2 + x^4 p(x^2) */
static inline real cos_tail(real x)
{
    real sum = 0x1.99e5c8p-16F;
    sum = fma(sum, x, -0x1.6c0c24p-10F);
    return fma(sum, x, 0x1.55554ap-5F);
}

/* sin(x) = x + x^3 p(x^2) */
static inline real sin_tail(real x)
{
    real sum = -0x1.99262ap-13F;
    sum = fma(sum, x, 0x1.1106dap-7F);
    return fma(sum, x, -0x1.555544p-3F);
}

/* tan(x) = x + x^3 p(x^2) */
static inline real tan_tail(real x)
{
    real sum = 0x1.240642p-8F;
    sum = fma(sum, x, -0x1.2a623ap-14F);
    sum = fma(sum, x, 0x1.67342ap-7F);
    sum = fma(sum, x, 0x1.5be44ap-6F);
    sum = fma(sum, x, 0x1.baef94p-5F);
    sum = fma(sum, x, 0x1.110d1ep-3F);
    return fma(sum, x, 0x1.555562p-2F);
}

/* asin(x) = x + x^3 p(x^2) */
static inline real asin_tail(real x)
{
    real sum = 0x1.59652cp-5F;
    sum = fma(sum, x, 0x1.8c2538p-6F);
    sum = fma(sum, x, 0x1.74808cp-5F);
    sum = fma(sum, x, 0x1.3301acp-4F);
    return fma(sum, x, 0x1.5555cap-3F);
}

/* atan(x) = x + x^3 p(x^2) */
static inline real atan_tail(real x)
{
    real sum = -0x1.d01aa8p-10F;
    sum = fma(sum, x, 0x1.6229f6p-7F);
    sum = fma(sum, x, -0x1.fb7a72p-6F);
    sum = fma(sum, x, 0x1.d90e88p-5F);
    sum = fma(sum, x, -0x1.57adeep-4F);
    sum = fma(sum, x, 0x1.c069bp-4F);
    sum = fma(sum, x, -0x1.241cdp-3F);
    sum = fma(sum, x, 0x1.99917ep-3F);
    return fma(sum, x, -0x1.55553cp-2F);
}

/* erf(x) = x + x p(x^2) */
static inline real erf_tail(real x)
{
    real sum = 0x1.4c2f4cp-14F;
    sum = fma(sum, x, -0x1.a5099ep-11F);
    sum = fma(sum, x, 0x1.542deep-8F);
    sum = fma(sum, x, -0x1.b7fe8ep-6F);
    sum = fma(sum, x, 0x1.ce2d5p-4F);
    sum = fma(sum, x, -0x1.81274p-2F);
    return fma(sum, x, 0x1.06eba8p-3F);
}

/* erfc(x) = exp(-x^2) p((x - c) / (x + c)) / (x + c) */
static inline real erfc_factor(real x)
{
    real sum = -0x1.ef5b52p-12F;
    sum = fma(sum, x, -0x1.92bd84p-11F);
    sum = fma(sum, x, 0x1.8782dap-9F);
    sum = fma(sum, x, 0x1.a69facp-8F);
    sum = fma(sum, x, -0x1.600538p-6F);
    sum = fma(sum, x, -0x1.2a801ap-5F);
    sum = fma(sum, x, 0x1.1e2d5ep-2F);
    sum = fma(sum, x, -0x1.5fd38ap-1F);
    return fma(sum, x, 0x1.058672p+0F);
}

/* lgamma(x) = (x - 1/2) log(x) - x + log(2 pi) / 2 + p(1 / x^2) / x */
static inline real stirling_tail(real x)
{
    real sum = 0x1.a5283cp-11F;
    sum = fma(sum, x, -0x1.6c2558p-9F);
    return fma(sum, x, 0x1.555556p-4F);
}

/* lgamma(1 + x) = x p(x) */
static inline real lgamma_near_1(real x)
{
    real sum = 0x1.11b6acp-3F;
    sum = fma(sum, x, -0x1.43d68p-3F);
    sum = fma(sum, x, 0x1.5b53b8p-3F);
    sum = fma(sum, x, -0x1.a7b25cp-3F);
    sum = fma(sum, x, 0x1.151056p-2F);
    sum = fma(sum, x, -0x1.9a4e8ep-2F);
    sum = fma(sum, x, 0x1.a51a6ap-1F);
    return fma(sum, x, -0x1.2788dp-1F);
}

/* lgamma(2 + x) = x p(x) */
static inline real lgamma_near_2(real x)
{
    real sum = 0x1.86b418p-9F;
    sum = fma(sum, x, -0x1.eb4cfcp-8F);
    sum = fma(sum, x, 0x1.511fa6p-6F);
    sum = fma(sum, x, -0x1.13dd64p-4F);
    sum = fma(sum, x, 0x1.4a34dp-2F);
    return fma(sum, x, 0x1.b0ee6p-2F);
}
