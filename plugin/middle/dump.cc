#include "plugin/middle/dump.h"

#include "plugin/options.h"

extern "C" {
#include "codegen/air/text.h"
#include "codegen/plan/link.h"
#include "codegen/schedule/schedule.h"
#include "codegen/target/target.h"
}

namespace accel
{
namespace
{

/* Loops may share a name, as those from one macro do. */
std::string path_stem(std::string name)
{
    static std::map<std::string, unsigned> uses;
    std::replace(name.begin(), name.end(), '/', '_');
    unsigned earlier = uses[name]++;
    return std::string(options.dump_folder) + "/" + name +
           (earlier ? "." + std::to_string(earlier + 1) : "");
}

void write_file(location_t location, const std::string &path, const std::string &contents)
{
    FILE *file = fopen(path.c_str(), "w");
    bool is_written = file && fwrite(contents.data(), 1, contents.size(), file) == contents.size();
    if (!file || fclose(file) != 0 || !is_written)
        error_at(location, "cannot write %qs: %m", path.c_str());
}

std::string spell_kernel(const plan &analysed, const target &language)
{
    device_limits limits = schedule_default_limits;
    limits.has_math_library = language.has_math_library;
    kernel_variant variant = schedule_default_variant(&analysed);
    std::unique_ptr<kernel, decltype(&kernel_free)> scheduled(
        schedule_kernel(&analysed, &variant, &limits), kernel_free);
    spelling code = language.spell(scheduled->function);
    return {c_text(code.bytes, free).get(), code.size};
}

void write_kernels(location_t location, const std::string &stem, const std::string &air)
{
    char *error = nullptr;
    std::unique_ptr<air_function, decltype(&air_function_free)> function(
        air_parse(air.c_str(), &error), air_function_free);
    std::string heading = link_blanks(function.get())
                              ? "// The routines that this loop calls are left out, and give 0.\n"
                                "// ACCEL_DUMP has the whole kernel.\n"
                              : "";
    std::unique_ptr<plan, decltype(&plan_free)> analysed(plan_new(function.get()), plan_free);
    if (analysed->host_cause)
        return;
    for (const target &language : targets)
        write_file(location, stem + "." + language.extension,
                   (language.is_text ? heading : "") + spell_kernel(*analysed, language));
}

} // namespace

void dump_loop(const directive &clauses, const std::string &air)
{
    if (mkdir(options.dump_folder, ACCESSPERMS) != 0 && errno != EEXIST)
        return error_at(clauses.location, "cannot make the directory %qs: %m", options.dump_folder);
    std::string stem = path_stem(clauses.name);
    write_file(clauses.location, stem + ".air", air);
    write_kernels(clauses.location, stem, air);
}

} // namespace accel
