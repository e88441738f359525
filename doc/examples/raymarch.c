/* Renders a scene by ray marching. It is plain C, and one pragma puts it on the GPU.
 * Usage: raymarch PICTURE.png [REFERENCE.png] */
#include <err.h>
#include <math.h>
#include <png.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { WIDTH = 1280, HEIGHT = 720, PIXELS = WIDTH * HEIGHT };

#define HORIZON 30.0f
#define SUN_X (-0.64f)
#define SUN_Y 0.60f
#define SUN_Z (-0.48f)

static float length(float x, float y, float z)
{
    return sqrtf(x * x + y * y + z * z);
}

static float saturate(float value)
{
    return fminf(fmaxf(value, 0), 1);
}

static float mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

/* The lesser of two distances, rounded off so that the two shapes melt together. */
static float melt(float a, float b)
{
    float overlap = fmaxf(0.5f - fabsf(a - b), 0);
    return fminf(a, b) - 0.5f * overlap * overlap;
}

/* The distance from a point to the scene: three rings round a ball, on a floor set with beads. */
static float scene(float x, float y, float z)
{
    float above = y - 1.25f;
    float level_ring = length(length(x, 0, z) - 1.1f, above, 0);
    float front_ring = length(length(x, above, 0) - 1.1f, z, 0);
    float side_ring = length(length(0, above, z) - 1.1f, x, 0);
    float rings = melt(melt(level_ring, front_ring), side_ring) - 0.07f;
    float ball = length(x, above, z) - 0.62f;
    float bead = length(x - 3 * floorf(x / 3) - 1.5f, y - 0.25f, z - 3 * floorf(z / 3) - 1.5f);
    return melt(fminf(rings, ball), melt(bead - 0.3f, y));
}

/* How far a ray goes from (x, y, z) in the direction (dx, dy, dz). */
static float march(float x, float y, float z, float dx, float dy, float dz)
{
    float travelled = 0;
    for (int step = 0; step < 200 && travelled < HORIZON; step++) {
        float clearance = scene(x + travelled * dx, y + travelled * dy, z + travelled * dz);
        travelled += clearance;
        if (clearance < 0.0002f * travelled)
            break;
    }
    return fminf(travelled, HORIZON);
}

/* How much sun reaches a point. A near miss on the way gives a soft shadow. */
static float sunlight(float x, float y, float z)
{
    float light = 1, travelled = 0.05f;
    for (int step = 0; step < 40; step++) {
        float clearance =
            scene(x + travelled * SUN_X, y + travelled * SUN_Y, z + travelled * SUN_Z);
        light = fminf(light, 9 * clearance / travelled);
        travelled += fminf(fmaxf(clearance, 0.03f), 0.15f);
    }
    return saturate(light);
}

static void shade(float u, float v, float *color)
{
    const float eye_x = 2.4f, eye_y = 2.6f, eye_z = -4.5f, nudge = 0.01f;
    float dx = 0.88f * u - 0.14f * v - 0.68f, dy = 0.96f * v - 0.44f;
    float dz = 0.47f * u + 0.26f * v + 1.27f, norm = length(dx, dy, dz);
    dx /= norm, dy /= norm, dz /= norm;
    float depth = march(eye_x, eye_y, eye_z, dx, dy, dz);
    float x = eye_x + depth * dx, y = eye_y + depth * dy, z = eye_z + depth * dz;

    float here = scene(x, y, z), nx = scene(x + nudge, y, z) - here;
    float ny = scene(x, y + nudge, z) - here, nz = scene(x, y, z + nudge) - here;
    norm = length(nx, ny, nz) + 1e-9f;
    nx /= norm, ny /= norm, nz /= norm;

    float facing = nx * SUN_X + ny * SUN_Y + nz * SUN_Z;
    float sun = saturate(facing) * sunlight(x, y, z);
    float sky =
        (0.6f + 0.4f * ny) * saturate(scene(x + nx / 4, y + ny / 4, z + nz / 4) * 3 + 0.25f);
    float glint =
        saturate(dx * SUN_X + dy * SUN_Y + dz * SUN_Z - 2 * facing * (dx * nx + dy * ny + dz * nz));
    for (int i = 0; i < 5; i++)
        glint *= glint;

    float gold = saturate(y * 3 - 0.2f), core = saturate(9 - 10 * length(x, y - 1.25f, z));
    float red = mix(mix(0.10f, 0.95f, gold), 0.85f, core) * (1.1f * sun + 0.25f * sky);
    float green = mix(mix(0.28f, 0.55f, gold), 0.06f, core) * (0.9f * sun + 0.30f * sky);
    float blue = mix(mix(0.38f, 0.12f, gold), 0.10f, core) * (0.7f * sun + 0.45f * sky);
    float haze = depth * depth / (HORIZON * HORIZON), dusk = saturate(5 * dy);
    haze *= 2 - haze;
    color[0] = mix(red + glint * sun, mix(0.95f, 0.25f, dusk), haze);
    color[1] = mix(green + glint * sun, mix(0.62f, 0.35f, dusk), haze);
    color[2] = mix(blue + glint * sun, mix(0.42f, 0.65f, dusk), haze);
}

static void render(float *image)
{
#pragma accel parallel
    for (int row = 0; row < HEIGHT; row++)
        for (int column = 0; column < WIDTH; column++)
            shade((column - 0.5f * WIDTH) / HEIGHT, (0.5f * HEIGHT - row) / HEIGHT,
                  &image[3 * (row * WIDTH + column)]);
}

static double milliseconds_to_render(float *image)
{
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    render(image);
    clock_gettime(CLOCK_MONOTONIC, &end);
    return (end.tv_sec - start.tv_sec) * 1e3 + (end.tv_nsec - start.tv_nsec) / 1e6;
}

static void save(const char *path, const png_byte *bytes)
{
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = WIDTH, .height = HEIGHT, .format = PNG_FORMAT_RGB};
    if (!png_image_write_to_file(&png, path, 0, bytes, 0, NULL))
        errx(EXIT_FAILURE, "%s: %s", path, png.message);
}

static void load(const char *path, png_byte *bytes)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&png, path))
        errx(EXIT_FAILURE, "%s: %s", path, png.message);
    if (png.width != WIDTH || png.height != HEIGHT)
        errx(EXIT_FAILURE, "%s is not %d by %d pixels", path, WIDTH, HEIGHT);
    png.format = PNG_FORMAT_RGB;
    if (!png_image_finish_read(&png, NULL, bytes, 0, NULL))
        errx(EXIT_FAILURE, "%s: %s", path, png.message);
}

/* A device may fuse multiply-adds, and so tip a ray that grazes an edge to the other side. */
static bool agrees_with(const char *path, const png_byte *bytes)
{
    static png_byte reference[3 * PIXELS];
    load(path, reference);
    int outliers = 0;
    for (int i = 0; i < 3 * PIXELS; i++)
        outliers += abs(bytes[i] - reference[i]) > 2;
    bool agrees = outliers <= 3 * PIXELS / 10000;
    printf("   %s: %d of %d values off by more than 2/255", agrees ? "agrees" : "DISAGREES",
           outliers, 3 * PIXELS);
    return agrees;
}

int main(int argc, char **argv)
{
    static float image[3 * PIXELS];
    static png_byte bytes[3 * PIXELS];
    if (argc < 2 || argc > 3)
        errx(EXIT_FAILURE, "usage: raymarch PICTURE.png [REFERENCE.png]");

    double first = milliseconds_to_render(image);
    printf("%8.1f ms a frame (%6.0f ms for the first)", milliseconds_to_render(image), first);
    for (int i = 0; i < 3 * PIXELS; i++)
        bytes[i] = (png_byte)lroundf(255 * sqrtf(saturate(image[i])));
    save(argv[1], bytes);
    bool agrees = argc < 3 || agrees_with(argv[2], bytes);
    putchar('\n');
    return agrees ? EXIT_SUCCESS : EXIT_FAILURE;
}
