/* Sets against plain maps of their bytes. */
#include "libgomp-offload/residence/byte-set.h"
#include "testsuite/unit/runtime/fixtures.h"
#include "testsuite/unit/unit.h"

#include <stdlib.h>

enum { SPACE = 4096 };

static void mark(unsigned char *map, const struct box *box)
{
    for (uint64_t run = 0; run < box_count_runs(box); run++)
        for (uint64_t i = 0; i < box->width; i++)
            map[box_run_start(box, run) + i] = 1;
}

static struct box pick_box(void)
{
    for (;;) {
        struct box box = {.start = pick(0, SPACE / 2), .width = pick(1, pick(0, 3) ? 4 : 300)};
        uint64_t pitch = box.width;
        for (int64_t axes = pick(0, 3); axes > 0; axes--) {
            pitch += pick(1, pick(0, 1) ? 4 : 200);
            box.axes[box.axis_count++] = (struct box_axis){pick(2, 20), pitch};
        }
        if (box_end(&box) <= SPACE)
            return box;
    }
}

static bool agrees(const struct byte_set *set, const unsigned char *map)
{
    unsigned char listed[SPACE] = {0};
    uint64_t size = 0, listed_size = 0, begin = 0, end = 0;
    struct box_list boxes = byte_set_boxes(set);
    for (unsigned i = 0; i < boxes.count; i++) {
        mark(listed, &boxes.items[i]);
        listed_size += boxes.items[i].width * box_count_runs(&boxes.items[i]);
    }
    free(boxes.items);
    for (uint64_t i = 0; i < SPACE; i++)
        if (map[i]) {
            begin = size++ ? begin : i;
            end = i + 1;
        }
    return memcmp(listed, map, SPACE) == 0 && listed_size == size && byte_set_size(set) == size &&
           byte_set_begin(set) == begin && byte_set_end(set) == end;
}

static bool step_agrees(struct byte_set *set, unsigned char *map)
{
    unsigned char other_map[SPACE] = {0}, common_map[SPACE];
    struct byte_set other = {0};
    for (int64_t count = pick(1, 2); count > 0; count--) {
        struct box box = pick_box();
        byte_set_add_box(&other, &box);
        mark(other_map, &box);
    }
    bool adds = pick(0, 1);
    for (unsigned i = 0; i < SPACE; i++) {
        common_map[i] = map[i] && other_map[i];
        map[i] = other_map[i] ? adds : map[i];
    }
    struct byte_set common = byte_set_common(set, &other);
    bool is_right = agrees(&common, common_map) &&
                    byte_set_covers(set, &other) == !memcmp(common_map, other_map, SPACE);
    if (adds)
        byte_set_add(set, &other);
    else
        byte_set_remove(set, &other);
    byte_set_free(&common);
    byte_set_free(&other);
    return is_right && agrees(set, map);
}

UNIT_TEST(operations_are_exact)
{
    for (unsigned trial = 0; trial < 1000; trial++) {
        unsigned char map[SPACE] = {0};
        struct byte_set set = {0};
        for (unsigned step = 0; step < 8; step++)
            CU_ASSERT_FATAL(step_agrees(&set, map));
        byte_set_free(&set);
    }
}

UNIT_TEST(the_shell_of_a_huge_cube_is_a_few_boxes)
{
    const uint64_t side = 1 << 16, row = 8 * side, plane = row * side, start = 4096;
    struct box inside = {
        "", start + plane + row + 8, row - 16, 2, {{side - 2, row}, {side - 2, plane}}};
    struct byte_set shell = byte_set_of_range(start, start + plane * side), core = {0};
    byte_set_add_box(&core, &inside);
    byte_set_remove(&shell, &core);
    CU_ASSERT_EQUAL(byte_set_boxes(&core).count, 1);
    CU_ASSERT(byte_set_boxes(&shell).count < 10);
    byte_set_add(&shell, &core);
    CU_ASSERT_EQUAL(shell.count, 1);
}
