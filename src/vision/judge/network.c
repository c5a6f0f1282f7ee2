#include "vision/judge/network.h"

#include <math.h>
#include <string.h>

#include "vision/report.h"

/* Signed bytes, in units of 1 / 127. A layer has a row of `outputs` weights for each input in its
 * window (by y, then x, then channel), and then a row of biases. */
__asm__(".pushsection .rodata\n"
        "stored_weights: .incbin \"src/vision/judge/weights.bin\"\n"
        "stored_weights_end:\n"
        ".popsection");
extern const int8_t stored_weights[] __attribute__((visibility("hidden")));
extern const int8_t stored_weights_end[] __attribute__((visibility("hidden")));

/* As in train/train.py. The planes' sides are 24, 10, 4, 1 and 1. */
static const struct layer {
    int window, stride, outputs;
} layers[] = {{6, 2, 24}, {4, 2, 40}, {4, 1, 64}, {1, 1, 2 + DIGITS}};

enum { MOST_VALUES = 10 * 10 * 24 };

struct planes {
    int side, channels;
    float values[MOST_VALUES]; /* by y, then x, then channel */
};

struct network {
    size_t count;
    float weights[];
};

struct network *network_create(void)
{
    const size_t count = (uintptr_t)stored_weights_end - (uintptr_t)stored_weights;
    struct network *network = allocate(1, sizeof *network + count * sizeof(float));
    network->count = count;
    for (size_t i = 0; i < count; i++)
        network->weights[i] = (float)stored_weights[i] / INT8_MAX;
    return network;
}

/* Adds up one window, whose top left value is `in`. Negative values count as 0. */
static void sum_window(const struct layer *layer, const float *restrict weights, const float *in,
                       int row_length, int row_step, float *restrict sums)
{
    const int outputs = layer->outputs;
    memcpy(sums, weights + layer->window * row_length * outputs, (size_t)outputs * sizeof *sums);
    for (int y = 0; y < layer->window; y++)
        for (int i = 0; i < row_length; i++, weights += outputs) {
            const float value = in[y * row_step + i];
            if (value > 0)
                for (int output = 0; output < outputs; output++)
                    sums[output] += value * weights[output];
        }
}

/* Returns the next layer's weights. */
static const float *convolve(const struct layer *layer, const float *weights,
                             const struct planes *in, struct planes *out)
{
    const int row_length = layer->window * in->channels, row_step = in->side * in->channels;
    out->side = (in->side - layer->window) / layer->stride + 1;
    out->channels = layer->outputs;
    for (int y = 0; y < out->side; y++)
        for (int x = 0; x < out->side; x++)
            sum_window(layer, weights,
                       in->values + layer->stride * (y * row_step + x * in->channels), row_length,
                       row_step, out->values + (y * out->side + x) * out->channels);
    return weights + (layer->window * row_length + 1) * layer->outputs;
}

struct opinion network_judge(const struct network *network, const struct glyph *glyph)
{
    struct planes planes[2] = {{.side = GLYPH_SIDE, .channels = 1}};
    memcpy(planes[0].values, glyph->ink, sizeof glyph->ink);
    const float *weights = network->weights;
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        weights = convolve(&layers[i], weights, &planes[i % 2], &planes[(i + 1) % 2]);

    const float *scores = planes[COUNT_OF(layers) % 2].values;
    struct opinion opinion = {.by_hand = 1 / (1 + expf(-scores[1 + DIGITS]))};
    for (int digit = 0; digit <= DIGITS; digit++) {
        float odds_against = 0;
        for (int other = 0; other <= DIGITS; other++)
            odds_against += expf(scores[other] - scores[digit]);
        opinion.digit[digit] = 1 / odds_against;
    }
    return opinion;
}
