#include "plugin/hold/library.h"

#include "plugin/middle/names.h"

namespace accel
{
namespace
{

struct family {
    library_function behaviour;
    const char *names;
};

/* Each also stands for its forms that end in f and l. */
const family mathematics[] = {
    {{call_kind::bounded, ""},
     "acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh drem erf erfc exp exp10 "
     "exp2 expm1 fabs fdim floor fma fmax fmin fmod gamma hypot ilogb j0 j1 jn ldexp lgamma llrint "
     "llround log log10 log1p log2 logb lrint lround nearbyint nextafter nexttoward pow remainder "
     "rint round scalbln scalbn sin sinh sqrt tan tanh tgamma trunc y0 y1 yn cabs cacos cacosh "
     "carg "
     "casin casinh catan catanh ccos ccosh cexp clog cpow csin csinh csqrt ctan ctanh"},
    {{call_kind::bounded, "-o"}, "frexp modf"},
    {{call_kind::bounded, "--o"}, "remquo"},
    {{call_kind::bounded, "-oo"}, "sincos"},
    {{call_kind::bounded, "s"}, "nan"},
};

const family standard[] = {
    {{call_kind::bounded, ""},
     "malloc aligned_alloc memalign valloc rand srand random srandom drand48 lrand48 mrand48 "
     "srand48 abs labs llabs div ldiv lldiv difftime getpid sysconf putchar putchar_unlocked "
     "getchar toupper tolower isalnum isalpha isdigit islower isprint isspace isupper alloca "
     "alloca_with_align alloca_with_align_and_max stack_save"},
    {{call_kind::bounded, "-"}, "stack_restore prefetch va_start va_end va_copy eh_pointer"},
    {{call_kind::bounded, "o"}, "rand_r posix_memalign"},
    {{call_kind::bounded, "b"}, "erand48 nrand48 jrand48"},
    {{call_kind::bounded, "F"}, "printf"},
    {{call_kind::bounded, "-F"}, "__printf_chk"},
    {{call_kind::bounded, "SF"}, "fprintf"},
    {{call_kind::bounded, "S-F"}, "__fprintf_chk"},
    {{call_kind::bounded, "bF"}, "sprintf"},
    {{call_kind::bounded, "b--F"}, "__sprintf_chk"},
    {{call_kind::bounded, "wnF"}, "snprintf"},
    {{call_kind::bounded, "wn--F"}, "__snprintf_chk"},
    {{call_kind::bounded, "s"}, "puts perror strlen strchr strrchr atoi atol atoll atof getenv"},
    {{call_kind::bounded, "so"}, "strtod strtof strtol strtoll strtoul strtoull"},
    {{call_kind::bounded, "ss"}, "strcmp strcasecmp strstr strspn strcspn strpbrk fopen"},
    {{call_kind::bounded, "bs"}, "strcpy strcat"},
    {{call_kind::bounded, "S"}, "fflush fclose ferror feof ftell fseek rewind fgetc getc"},
    {{call_kind::bounded, "-S"}, "fputc putc fputc_unlocked putc_unlocked"},
    {{call_kind::bounded, "sS"}, "fputs fputs_unlocked"},
    {{call_kind::bounded, "wnS"}, "fgets"},
    {{call_kind::bounded, "rnnS"}, "fwrite fwrite_unlocked"},
    {{call_kind::bounded, "wnnS"}, "fread fread_unlocked"},
    {{call_kind::bounded, "rrn"}, "memcmp bcmp"},
    {{call_kind::bounded, "lln"}, "strncmp strncasecmp"},
    {{call_kind::bounded, "l-n"}, "memchr"},
    {{call_kind::bounded, "ln"}, "strnlen"},
    {{call_kind::bounded, "wln"}, "strncpy"},
    {{call_kind::copy, "wrn"}, "memcpy memmove mempcpy __memcpy_chk __memmove_chk __mempcpy_chk"},
    {{call_kind::fill, "w-n"}, "memset __memset_chk"},
    {{call_kind::fill, "wn"}, "bzero"},
    {{call_kind::allocates, ""}, "calloc"},
    {{call_kind::reallocates, "-"}, "realloc reallocarray"},
    {{call_kind::frees, "-"}, "free"},
    {{call_kind::clock, ""}, "clock __rdtsc ia32_rdtsc"},
    {{call_kind::clock, "o"}, "time times timespec_get __rdtscp ia32_rdtscp"},
    {{call_kind::clock, "-o"}, "clock_gettime getrusage"},
    {{call_kind::clock, "oo"}, "gettimeofday"},
};

/* Their prefixes are reserved, so these are trusted wherever they are declared. */
const family reserved[] = {
    {{call_kind::bounded, ""},
     "omp_get_thread_num omp_get_num_threads omp_get_max_threads omp_get_num_procs omp_get_level "
     "omp_in_parallel omp_set_num_threads omp_get_wtick MPI_Wtick"},
    {{call_kind::bounded, "-o"}, "MPI_Comm_rank MPI_Comm_size"},
    {{call_kind::clock, ""}, "omp_get_wtime MPI_Wtime"},
};

using index = std::map<std::string, const library_function *>;

void enter(index &known, const family &members, const char *suffix)
{
    for (const char *name = members.names; *name; name += strspn(name, " ")) {
        size_t length = strcspn(name, " ");
        known[std::string(name, length) + suffix] = &members.behaviour;
        name += length;
    }
}

index index_standard()
{
    index known;
    for (const family &members : mathematics)
        for (const char *suffix : {"", "f", "l"})
            enter(known, members, suffix);
    for (const family &members : standard)
        enter(known, members, "");
    return known;
}

index index_reserved()
{
    index known;
    for (const family &members : reserved)
        enter(known, members, "");
    return known;
}

} // namespace

const library_function *find_library_function(tree callee)
{
    static const index standard_names = index_standard(), reserved_names = index_reserved();
    static const std::string prefix = "__builtin_";
    std::string name = user_name(callee);
    if (name.compare(0, prefix.size(), prefix) == 0)
        name.erase(0, prefix.size());
    auto found = reserved_names.find(name);
    if (found != reserved_names.end())
        return found->second;
    found = standard_names.find(name);
    return found != standard_names.end() && is_of_system(callee) ? found->second : nullptr;
}

bool has_memory_streams()
{
    static const bool has_any = [] {
        cgraph_node *node;
        FOR_EACH_FUNCTION(node)
        for (const char *opener : {"fmemopen", "open_memstream", "fopencookie"})
            if (user_name(node->decl) == opener)
                return true;
        return false;
    }();
    return has_any;
}

bool is_of_system(tree callee)
{
    return fndecl_built_in_p(callee) || DECL_IN_SYSTEM_HEADER(callee);
}

} // namespace accel
