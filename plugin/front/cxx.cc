/* The directives stay unknown to g++, since it allows no pragma that it knows between another, such
   as OpenMP's, and its loop. */
#include "plugin/front/c-api.h"

#include "plugin/front/cxx.h"
#include "plugin/front/tokens.h"
#include "plugin/options.h"

namespace accel
{
namespace
{

decltype(cpp_callbacks::def_pragma) on_unknown_pragma_of_gcc;

void on_unknown_pragma(cpp_reader *reader, location_t line)
{
    if (peek_word(reader, 0) != "accel")
        return on_unknown_pragma_of_gcc(reader, line);
    /* That one stands in headers that the two languages share, and C++ loses nothing by it. */
    if (peek_word(reader, 1) != "routine")
        warn_or_fail(line, "%qs is ignored in C++; move this code to a C file", "#pragma accel");
}

void on_pragmas(void * /*event*/, void * /*data*/)
{
    if (!flag_preprocess_only)
        on_unknown_pragma_of_gcc =
            std::exchange(cpp_get_callbacks(parse_in)->def_pragma, on_unknown_pragma);
}

} // namespace

void register_cxx_warnings(const char *plugin_name)
{
    register_callback(plugin_name, PLUGIN_PRAGMAS, on_pragmas, nullptr);
}

} // namespace accel
