/* The plugin's entry point: checks the compiler, reads the options and installs the parts. */
#include "plugin/gcc.h"

#include <langhooks.h>
#include <plugin-version.h>

#include "plugin/front/attach.h"
#include "plugin/front/cxx.h"
#include "plugin/front/markers.h"
#include "plugin/front/pragma.h"
#include "plugin/front/spelling.h"
#include "plugin/offload.h"
#include "plugin/options.h"

int plugin_is_GPL_compatible;

namespace accel
{

plugin_options options;

namespace
{

void read_switch(const std::string &option, const char *value, bool &setting)
{
    if (value)
        error("%qs takes no value", option.c_str());
    setting = true;
}

void read_dump_folder(const std::string &option, const char *value)
{
    if (value && *value)
        options.dump_folder = value;
    else
        error("%qs needs a directory, as in %<%s=DIR%>", option.c_str(), option.c_str());
}

void read_option(const char *plugin_name, const plugin_argument &argument)
{
    const std::string key = argument.key;
    const std::string option = std::string("-fplugin-arg-") + plugin_name + "-" + key;
    if (key == "report")
        read_switch(option, argument.value, options.report);
    else if (key == "strict")
        read_switch(option, argument.value, options.strict);
    else if (key == "dump")
        read_dump_folder(option, argument.value);
    else
        error("unknown option %qs%s", option.c_str(),
              suggest_among(key, {"report", "strict", "dump"}).c_str());
}

} // namespace
} // namespace accel

int plugin_init(plugin_name_args *plugin_info, plugin_gcc_version *version)
{
    /* GCC's own check also compares configure lines, which relocated compilers rewrite. */
    if (strcmp(version->basever, gcc_version.basever) != 0) {
        error("accel was built for GCC %s, but this is GCC %s; rebuild it with this compiler",
              gcc_version.basever, version->basever);
        return 1;
    }
    for (int index = 0; index < plugin_info->argc; index++)
        accel::read_option(plugin_info->base_name, plugin_info->argv[index]);

    /* Build systems pass the same flags to the C++ and Fortran compilers and to the LTO link. */
    if (lang_GNU_CXX())
        accel::register_cxx_warnings(plugin_info->base_name);
    if (!lang_GNU_C())
        return 0;
    accel::register_marker_roots(plugin_info->base_name);
    accel::register_pragma(plugin_info->base_name);
    accel::register_attachment(plugin_info->base_name);
    accel::register_offload_passes(plugin_info->base_name);
    return 0;
}
