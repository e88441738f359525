/* Written by `derive.py double`, for real.h to include. */

/* Each _LOW and _LOWEST is what the parts before it leave out. */
#define LN_2 0x1.62e42fefa39efp-1
#define LN_2_LOW 0x1.abc9e3b39803fp-56
#define LN_10 0x1.26bb1bbb55516p+1
#define LN_10_LOW (-0x1.f48ad494ea3e9p-53)
#define LOG2_E 0x1.71547652b82fep+0
#define LOG2_E_LOW 0x1.777d0ffda0d24p-56
#define LOG10_E 0x1.bcb7b1526e50ep-2
#define LOG10_E_LOW 0x1.95355baaafad3p-57
#define HALF_PI 0x1.921fb54442d18p+0
#define HALF_PI_LOW 0x1.1a62633145c07p-54
#define HALF_PI_LOWEST (-0x1.f1976b7ed8fbcp-110)
#define HALF_LN_2_PI 0x1.d67f1c864beb5p-1
#define HALF_LN_2_PI_LOW (-0x1.65b5a1b7ff5dfp-55)
#define TWO_THIRDS 0x1.5555555555555p-1
#define TWO_THIRDS_LOW 0x1.5555555555555p-55
#define TWO_OVER_PI 0x1.45f306dc9c883p-1
#define ROOT_HALF 0x1.6a09e667f3bcdp-1
#define ERFC_CENTRE 0x1p+2
#define ERFC_LIMIT 0x1.b8p+4
#define STIRLING_START 0x1p+3

/* 1 / (2 pi) in words of 64 bits, of which word 0 lies before the point. */
static inline uint64_t turns_per_radian(int index)
{
    uint64_t word = 0;
    word = index == 1 ? 0x28be60db9391054a : word;
    word = index == 2 ? 0x7f09d5f47d4d3770 : word;
    word = index == 3 ? 0x36d8a5664f10e410 : word;
    word = index == 4 ? 0x7f9458eaf7aef158 : word;
    word = index == 5 ? 0x6dc91b8e909374b8 : word;
    word = index == 6 ? 0x01924bba82746487 : word;
    word = index == 7 ? 0x3f877ac72c4a69cf : word;
    word = index == 8 ? 0xba208d7d4baed121 : word;
    word = index == 9 ? 0x3a671c09ad17df90 : word;
    word = index == 10 ? 0x4e64758e60d4ce7d : word;
    word = index == 11 ? 0x272117e2ef7e4a0e : word;
    word = index == 12 ? 0xc7fe25fff7816603 : word;
    word = index == 13 ? 0xfbcbc462d6829b47 : word;
    word = index == 14 ? 0xdb4d9fb3c9f2c26d : word;
    word = index == 15 ? 0xd3d18fd9a797fa8b : word;
    word = index == 16 ? 0x5d49eeb1faf97c5e : word;
    word = index == 17 ? 0xcf41ce7de294a4ba : word;
    word = index == 18 ? 0x9afed7ec47e35742 : word;
    word = index == 19 ? 0x1580cc11bf1edaea : word;
    return word;
}

/* exp(x) = 1 + x + x^2 p(x) */
static inline real exp_tail(real x)
{
    real sum = 0x1.adf708f81c34cp-26;
    sum = fma(sum, x, 0x1.28b453ba1d65ep-22);
    sum = fma(sum, x, 0x1.71dedd88e8acdp-19);
    sum = fma(sum, x, 0x1.a0199230f2bc1p-16);
    sum = fma(sum, x, 0x1.a01a0148f71dp-13);
    sum = fma(sum, x, 0x1.6c16c1874c158p-10);
    sum = fma(sum, x, 0x1.11111111225p-7);
    sum = fma(sum, x, 0x1.555555554f853p-5);
    sum = fma(sum, x, 0x1.555555555550fp-3);
    return fma(sum, x, 0x1.000000000000dp-1);
}

/* exp(x) = 1 + x + x^2 / 2 + x^3 p(x) */
static inline real precise_exp_tail(real x)
{
    real sum = 0x1.1f85a17ef5dc3p-29;
    sum = fma(sum, x, 0x1.af625533be067p-26);
    sum = fma(sum, x, 0x1.27e4d065e1ef4p-22);
    sum = fma(sum, x, 0x1.71ddf68f21a21p-19);
    sum = fma(sum, x, 0x1.a01a01ab59ef1p-16);
    sum = fma(sum, x, 0x1.a01a01b076095p-13);
    sum = fma(sum, x, 0x1.6c16c16c1570ep-10);
    sum = fma(sum, x, 0x1.111111110f5adp-7);
    sum = fma(sum, x, 0x1.5555555555557p-5);
    return fma(sum, x, 0x1.5555555555559p-3);
}

/* log(1 + x) = x + x^2 p(x) */
static inline real log_tail(real x)
{
    real sum = 0x1.ace136a40ba82p-6;
    sum = fma(sum, x, -0x1.ec87bc0f2382p-5);
    sum = fma(sum, x, 0x1.0bb4ae9824b61p-4);
    sum = fma(sum, x, -0x1.d11c6460da4acp-5);
    sum = fma(sum, x, 0x1.cf63eef0b5f55p-5);
    sum = fma(sum, x, -0x1.fb69c786d1074p-5);
    sum = fma(sum, x, 0x1.11def0c858431p-4);
    sum = fma(sum, x, -0x1.24dd71239cb77p-4);
    sum = fma(sum, x, 0x1.3b0a3324c9c83p-4);
    sum = fma(sum, x, -0x1.555051c668fdfp-4);
    sum = fma(sum, x, 0x1.745d4c9b70f3fp-4);
    sum = fma(sum, x, -0x1.9999cb159b477p-4);
    sum = fma(sum, x, 0x1.c71c719ffe9e2p-4);
    sum = fma(sum, x, -0x1.fffffee5743b5p-4);
    sum = fma(sum, x, 0x1.24924922be55dp-3);
    sum = fma(sum, x, -0x1.555555570998cp-3);
    sum = fma(sum, x, 0x1.99999999a0775p-3);
    sum = fma(sum, x, -0x1.fffffffffd988p-3);
    sum = fma(sum, x, 0x1.5555555555523p-2);
    return fma(sum, x, -0x1.0000000000004p-1);
}

/* 2 atanh(x) = 2 x + 2 x^3 / 3 + x^5 p(x^2) */
static inline real precise_log_tail(real x)
{
    real sum = 0x1.0e6afe2195062p-3;
    sum = fma(sum, x, 0x1.0f7b68f403a3fp-3);
    sum = fma(sum, x, 0x1.3b1f1fbe98683p-3);
    sum = fma(sum, x, 0x1.745ce8b428b2p-3);
    sum = fma(sum, x, 0x1.c71c72311bc44p-3);
    sum = fma(sum, x, 0x1.2492492454ee3p-2);
    return fma(sum, x, 0x1.9999999999b4cp-2);
}

/* cos(x) = 1 - x^2 / 2 + x^4 p(x^2) */
static inline real cos_tail(real x)
{
    real sum = -0x1.8f9c0fe672385p-37;
    sum = fma(sum, x, 0x1.1ee9c76e712f8p-29);
    sum = fma(sum, x, -0x1.27e4f7d2e990dp-22);
    sum = fma(sum, x, 0x1.a01a019c62da7p-16);
    sum = fma(sum, x, -0x1.6c16c16c14e2cp-10);
    return fma(sum, x, 0x1.555555555554ap-5);
}

/* sin(x) = x + x^3 p(x^2) */
static inline real sin_tail(real x)
{
    real sum = 0x1.5d889661af313p-33;
    sum = fma(sum, x, -0x1.ae5e435cfa07fp-26);
    sum = fma(sum, x, 0x1.71de354cb2a2fp-19);
    sum = fma(sum, x, -0x1.a01a019be1fabp-13);
    sum = fma(sum, x, 0x1.111111110f71p-7);
    return fma(sum, x, -0x1.5555555555548p-3);
}

/* tan(x) = x + x^3 p(x^2) */
static inline real tan_tail(real x)
{
    real sum = 0x1.6921e2bd82e88p-16;
    sum = fma(sum, x, -0x1.8fc32611d6c3bp-15);
    sum = fma(sum, x, 0x1.8d014d279effdp-14);
    sum = fma(sum, x, -0x1.0d5a5c0319085p-15);
    sum = fma(sum, x, 0x1.26efac6ef98f7p-13);
    sum = fma(sum, x, 0x1.ce1ed26800965p-13);
    sum = fma(sum, x, 0x1.3859d272ccf1bp-11);
    sum = fma(sum, x, 0x1.7d4fd49b0cc4bp-10);
    sum = fma(sum, x, 0x1.d6da2bcb6fd23p-9);
    sum = fma(sum, x, 0x1.226e0b4fcb5f2p-7);
    sum = fma(sum, x, 0x1.664f49ea4216dp-6);
    sum = fma(sum, x, 0x1.ba1ba1b2ff41dp-5);
    sum = fma(sum, x, 0x1.111111111a2c8p-3);
    return fma(sum, x, 0x1.55555555554d2p-2);
}

/* asin(x) = x + x^3 p(x^2) */
static inline real asin_tail(real x)
{
    real sum = 0x1.04fbc67cdbda1p-5;
    sum = fma(sum, x, -0x1.08868a923d7cdp-6);
    sum = fma(sum, x, 0x1.3f20bef217577p-6);
    sum = fma(sum, x, 0x1.ad039c008b9f5p-8);
    sum = fma(sum, x, 0x1.8e9fc26940bb2p-7);
    sum = fma(sum, x, 0x1.c70301f298704p-7);
    sum = fma(sum, x, 0x1.1c6ba0146a008p-6);
    sum = fma(sum, x, 0x1.6e89f85557e58p-6);
    sum = fma(sum, x, 0x1.f1c72c11eeafep-6);
    sum = fma(sum, x, 0x1.6db6db42dc67cp-5);
    sum = fma(sum, x, 0x1.333333336e26dp-4);
    return fma(sum, x, 0x1.555555555538fp-3);
}

/* atan(x) = x + x^3 p(x^2) */
static inline real atan_tail(real x)
{
    real sum = 0x1.b7c55a6d9bcd4p-17;
    sum = fma(sum, x, -0x1.3c99bdf631f79p-13);
    sum = fma(sum, x, 0x1.b0f185fa67115p-11);
    sum = fma(sum, x, -0x1.780ee16770454p-9);
    sum = fma(sum, x, 0x1.d59962d2ad472p-8);
    sum = fma(sum, x, -0x1.c60bc9d0a1defp-7);
    sum = fma(sum, x, 0x1.676c587f5ad2fp-6);
    sum = fma(sum, x, -0x1.e94e0fe7be15fp-6);
    sum = fma(sum, x, 0x1.2bf74338df2d6p-5);
    sum = fma(sum, x, -0x1.5988753a420fdp-5);
    sum = fma(sum, x, 0x1.82d01d9146ac1p-5);
    sum = fma(sum, x, -0x1.ae5b36241ef7bp-5);
    sum = fma(sum, x, 0x1.e1bae6ec3e99ep-5);
    sum = fma(sum, x, -0x1.110e4080760efp-4);
    sum = fma(sum, x, 0x1.3b13647ab07fcp-4);
    sum = fma(sum, x, -0x1.745d117d84af6p-4);
    sum = fma(sum, x, 0x1.c71c717cddaf8p-4);
    sum = fma(sum, x, -0x1.2492492371733p-3);
    sum = fma(sum, x, 0x1.9999999995164p-3);
    return fma(sum, x, -0x1.5555555555522p-2);
}

/* erf(x) = x + x p(x^2) */
static inline real erf_tail(real x)
{
    real sum = -0x1.abe1004c263f1p-31;
    sum = fma(sum, x, 0x1.d7298f0290a9p-27);
    sum = fma(sum, x, -0x1.5c08c58c8dedp-23);
    sum = fma(sum, x, 0x1.b97ffcd589cc3p-20);
    sum = fma(sum, x, -0x1.f4ca4de40ff53p-17);
    sum = fma(sum, x, 0x1.f9a2ba5a675fap-14);
    sum = fma(sum, x, -0x1.c02db035571f1p-11);
    sum = fma(sum, x, 0x1.565bccf8bd912p-8);
    sum = fma(sum, x, -0x1.b82ce311f49a9p-6);
    sum = fma(sum, x, 0x1.ce2f21a040a5ep-4);
    sum = fma(sum, x, -0x1.812746b0379b4p-2);
    return fma(sum, x, 0x1.06eba8214db68p-3);
}

/* erfc(x) = exp(-x^2) p((x - c) / (x + c)) / (x + c) */
static inline real erfc_factor(real x)
{
    real sum = -0x1.8ecb612c64ab5p-29;
    sum = fma(sum, x, -0x1.e4dfc4a09ae84p-27);
    sum = fma(sum, x, 0x1.54bf0353ba6fcp-27);
    sum = fma(sum, x, 0x1.0ce0bc8f0cb93p-23);
    sum = fma(sum, x, -0x1.7606ba1d1538bp-24);
    sum = fma(sum, x, -0x1.c82d34c593d42p-21);
    sum = fma(sum, x, 0x1.8086ed8c20086p-20);
    sum = fma(sum, x, 0x1.3b40ead6361e5p-18);
    sum = fma(sum, x, -0x1.3c7e9f7afb3e6p-16);
    sum = fma(sum, x, -0x1.e81dca806ca03p-19);
    sum = fma(sum, x, 0x1.72ce36e7a204cp-13);
    sum = fma(sum, x, -0x1.dd2827066e68ap-12);
    sum = fma(sum, x, -0x1.269b5f01f56d7p-12);
    sum = fma(sum, x, 0x1.908f46d085c25p-8);
    sum = fma(sum, x, -0x1.b00c05268c366p-6);
    sum = fma(sum, x, 0x1.38dbd2c968e1p-4);
    sum = fma(sum, x, -0x1.645fd8a4c7407p-3);
    sum = fma(sum, x, 0x1.52cac2370e4dap-2);
    sum = fma(sum, x, -0x1.14eacb1ad01f2p-1);
    sum = fma(sum, x, 0x1.8be202d26c759p-1);
    sum = fma(sum, x, -0x1.f3fe31ecb49c2p-1);
    return fma(sum, x, 0x1.18932bf08e154p+0);
}

/* lgamma(x) = (x - 1/2) log(x) - x + log(2 pi) / 2 + p(1 / x^2) / x */
static inline real stirling_tail(real x)
{
    real sum = 0x1.46a0008d209dep-8;
    sum = fma(sum, x, -0x1.ee7516845ae97p-10);
    sum = fma(sum, x, 0x1.b9213490348p-11);
    sum = fma(sum, x, -0x1.381332c489e55p-11);
    sum = fma(sum, x, 0x1.a01a015e9802cp-11);
    sum = fma(sum, x, -0x1.6c16c16c10ab5p-9);
    return fma(sum, x, 0x1.5555555555555p-4);
}

/* lgamma(1 + x) = x p(x) */
static inline real lgamma_near_1(real x)
{
    real sum = 0x1.1defb15bef908p-4;
    sum = fma(sum, x, -0x1.375ff388f6dfep-4);
    sum = fma(sum, x, 0x1.f42d275115d5p-5);
    sum = fma(sum, x, -0x1.08747e125ce1ap-4);
    sum = fma(sum, x, 0x1.24ddddaf97f7p-4);
    sum = fma(sum, x, -0x1.3bab79ef16906p-4);
    sum = fma(sum, x, 0x1.55698e19d6d7ap-4);
    sum = fma(sum, x, -0x1.7486f1cd0327dp-4);
    sum = fma(sum, x, 0x1.9a01dfa336428p-4);
    sum = fma(sum, x, -0x1.c8068d772639ep-4);
    sum = fma(sum, x, 0x1.010b36d0cd7cdp-3);
    sum = fma(sum, x, -0x1.2703a1b03349cp-3);
    sum = fma(sum, x, 0x1.5b40cb0f8b44ap-3);
    sum = fma(sum, x, -0x1.a8b9c17aea39bp-3);
    sum = fma(sum, x, 0x1.151322ac7de19p-2);
    sum = fma(sum, x, -0x1.9a4d55beab1a1p-2);
    sum = fma(sum, x, 0x1.a51a6625307d2p-1);
    return fma(sum, x, -0x1.2788cfc6fb619p-1);
}

/* lgamma(2 + x) = x p(x) */
static inline real lgamma_near_2(real x)
{
    real sum = -0x1.501ba421d57b9p-17;
    sum = fma(sum, x, 0x1.675dbb2352955p-16);
    sum = fma(sum, x, -0x1.78592caf6cf17p-15);
    sum = fma(sum, x, 0x1.a0da8888335b3p-14);
    sum = fma(sum, x, -0x1.d3ff0de387f19p-13);
    sum = fma(sum, x, 0x1.0b370c5b6d598p-11);
    sum = fma(sum, x, -0x1.38ac5aa747c31p-10);
    sum = fma(sum, x, 0x1.7add6e416dacp-9);
    sum = fma(sum, x, -0x1.e404fc22d16fap-8);
    sum = fma(sum, x, 0x1.51322ac7f344cp-6);
    sum = fma(sum, x, -0x1.13e001a55746fp-4);
    sum = fma(sum, x, 0x1.4a34cc4a60f97p-2);
    return fma(sum, x, 0x1.b0ee6072093cep-2);
}
