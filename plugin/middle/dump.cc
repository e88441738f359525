#include "plugin/middle/dump.h"

#include "plugin/options.h"

extern "C" {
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

void write_file(location_t location, const std::string &path, const char *text)
{
    FILE *file = fopen(path.c_str(), "w");
    bool is_written = file && fputs(text, file) >= 0;
    if (!file || fclose(file) != 0 || !is_written)
        error_at(location, "cannot write %qs: %m", path.c_str());
}

c_text kernel_text(const plan &analysed, char *(*spell)(const air_function *))
{
    device_limits limits = schedule_default_limits;
    limits.has_math_library = spell == target_opencl;
    kernel_variant variant = schedule_default_variant(&analysed);
    std::unique_ptr<kernel, decltype(&kernel_free)> scheduled(
        schedule_kernel(&analysed, &variant, &limits), kernel_free);
    return {spell(scheduled->function), free};
}

} // namespace

void dump_loop(const directive &clauses, const std::string &air, const plan &analysed)
{
    if (mkdir(options.dump_folder, ACCESSPERMS) != 0 && errno != EEXIST)
        return error_at(clauses.location, "cannot make the directory %qs: %m", options.dump_folder);
    std::string stem = path_stem(clauses.name);
    write_file(clauses.location, stem + ".air", air.c_str());
    write_file(clauses.location, stem + ".cl", kernel_text(analysed, target_opencl).get());
    write_file(clauses.location, stem + ".ptx", kernel_text(analysed, target_ptx).get());
}

} // namespace accel
