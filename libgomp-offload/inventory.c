/* Lists every device, and every back end that has none. */
#include "libgomp-offload/inventory.h"

#include "libgomp-offload/device.h"
#include "libgomp-offload/host.h"
#include "libgomp-offload/json.h"
#include "libgomp-offload/settings.h"

#include <string.h>

static const char *const class_spellings[] = {
    [DEVICE_CPU] = "cpu", [DEVICE_GPU] = "gpu", [DEVICE_ACCELERATOR] = "accelerator"};

static json_t *limits_to_json(const struct device_limits *limits)
{
    return json_pack(
        "{si si sI sI sI sb sb sb}", "compute_units", (int)limits->compute_units, "max_group_size",
        (int)limits->max_group_size, "local_bytes", (json_int_t)limits->local_bytes, "memory_bytes",
        (json_int_t)limits->memory_bytes, "max_allocation_bytes",
        (json_int_t)limits->max_allocation_bytes, "fp64", limits->has_fp64, "fp32_denormals",
        limits->has_fp32_denormals, "int64_atomics", !limits->has_only_32_bit_atomics);
}

static json_t *device_to_json(const struct device *device)
{
    const struct driver_description *description = &device->description;
    return json_pack("{ss ss so so so}", "name", device->name, "kind",
                     class_spellings[description->limits.device_class], "hardware",
                     json_from_bytes(description->hardware), "software",
                     json_from_bytes(description->software), "limits",
                     limits_to_json(&description->limits));
}

static json_t *host_to_json(const char *name, const char *hardware, unsigned threads)
{
    return json_pack("{ss ss ss s{si}}", "name", name, "kind", "cpu", "hardware", hardware,
                     "limits", "threads", (int)threads);
}

/* Under `auto`, the default is where the largest loops go. */
static const char *find_default(const struct choice *choice)
{
    if (choice->kind == CHOICE_SEQ || choice->kind == CHOICE_HOST)
        return choice_spellings[choice->kind];
    struct setback absence = {0};
    const struct choice any_gpu = {.kind = CHOICE_GPU};
    const struct device *device =
        device_find(choice->kind == CHOICE_AUTO ? &any_gpu : choice, &absence);
    setback_clear(&absence);
    return device ? device->name : "host";
}

static void mark_default(json_t *devices, const char *name)
{
    size_t index;
    json_t *device;
    json_array_foreach(devices, index, device) {
        bool is_default = strcmp(json_string_value(json_object_get(device, "name")), name) == 0;
        json_object_set_new(device, "default", json_boolean(is_default));
    }
}

char *accel_inventory(void)
{
    json_t *devices = json_array(), *absent = json_array();
    for (enum choice_kind kind = CHOICE_CUDA; kind < CHOICE_KIND_COUNT; kind++) {
        const struct back_end *back_end = back_end_load(kind);
        for (unsigned i = 0; i < back_end->device_count; i++)
            json_array_append_new(devices, device_to_json(&back_end->devices[i]));
        if (back_end->absence)
            json_array_append_new(absent, json_pack("{ss so}", "name", choice_spellings[kind],
                                                    "cause", json_from_bytes(back_end->absence)));
    }
    json_array_append_new(devices, host_to_json("host", "host threads", host_thread_count()));
    json_array_append_new(devices, host_to_json("seq", "the calling thread", 1));
    struct choice choice = {0};
    choice_find(settings_get()->device_rules, "", &choice);
    mark_default(devices, find_default(&choice));
    json_t *inventory =
        json_pack("{ss ss so so}", "version", ACCEL_VERSION, "default",
                  choice_spellings[choice.kind], "devices", devices, "absent", absent);
    char *text = json_dumps(inventory, JSON_INDENT(2));
    json_decref(inventory);
    return text;
}
