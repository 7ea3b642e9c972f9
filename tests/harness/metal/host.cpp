// Runs one stage of a compiled shader. The input is 32-bit words: the stage, the number of groups, the lanes in each,
// the words in and out of a lane, the number of resources, each resource after its length, and every lane's input. The
// output is the resources again and every lane's output, whose first word says whether it was discarded.
// The lanes of a group (a workgroup, or a quad of fragments) are coroutines that take turns at barriers.
#include "host.h"

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <ucontext.h>
#include <vector>

namespace __host {
namespace {

constexpr size_t STACK_BYTES = 1 << 20;

struct Lane {
    ucontext_t context;
    void *stack = std::malloc(STACK_BYTES);
    unsigned *in, *out;
    float offered;
    bool done;
};

std::vector<std::vector<unsigned>> resources;
std::vector<Lane> lanes;
ucontext_t scheduler;
unsigned stage, current;

std::vector<unsigned> read_words(size_t count) {
    std::vector<unsigned> words(count);
    if (std::fread(words.data(), 4, count, stdin) != count) std::abort();
    return words;
}

void run_lane() {
    invoke(stage, lanes[current].in, lanes[current].out + 1);
    lanes[current].done = true;
}

void run_group() {
    for (Lane &lane : lanes) {
        getcontext(&lane.context);
        lane.context.uc_stack = {.ss_sp = lane.stack, .ss_size = STACK_BYTES};
        lane.context.uc_link = &scheduler;
        lane.done = false;
        makecontext(&lane.context, run_lane, 0);
    }
    while (std::any_of(lanes.begin(), lanes.end(), [](const Lane &lane) { return !lane.done; }))
        for (current = 0; current < lanes.size(); current++)
            if (!lanes[current].done) swapcontext(&scheduler, &lanes[current].context);
}

// A lookup in a cube as one in a layer. Filtering does not cross an edge.
Lookup on_face(Lookup lookup) {
    auto [x, y, z] = lookup.at;
    int axis = std::abs(z) >= std::max(std::abs(x), std::abs(y)) ? 2 : std::abs(y) >= std::abs(x);
    float major = lookup.at[axis];
    unsigned face = 2 * axis + (major < 0);
    const float across[] = {-z, z, x, x, x, -x}, down[] = {-y, -y, z, -z, -y, -y};
    lookup.at[0] = across[face] / std::abs(major) / 2 + 0.5F;
    lookup.at[1] = down[face] / std::abs(major) / 2 + 0.5F;
    lookup.layer = 6 * lookup.layer + face;
    return lookup;
}

unsigned wrap(int index, int size, unsigned mode) {
    int period = mode == 2 ? 2 * size : size, wrapped = (index % period + period) % period;
    return mode == 0 ? std::clamp(index, 0, size - 1) : wrapped < size ? wrapped : period - 1 - wrapped;
}

// The texel at a corner (a bit for each axis) of the filter's footprint, and its weight.
Texel corner(Image *image, const Sampler *sampler, Lookup lookup, unsigned level, bool linear, unsigned bits,
             float &weight) {
    if (image->shape == CUBE) lookup = on_face(lookup);
    const unsigned *size = image->levels[level].size;
    unsigned at[3] = {0, 0, std::min(lookup.layer, size[2] - 1)};
    weight = 1;
    for (unsigned axis = 0; axis < (image->shape == VOLUME ? 3 : 2); axis++) {
        float position = lookup.at[axis] * size[axis] - (linear ? 0.5F : 0), first = std::floor(position);
        unsigned far = bits >> axis & 1;
        weight *= far ? position - first : 1 - (position - first);
        at[axis] =
            wrap(int(first) + far + lookup.offset[axis], size[axis], image->shape == CUBE ? 0 : sampler->address[axis]);
    }
    Texel found = texel(image, at[0], at[1], at[2], level);
    float depth = found.values[0];
    if (lookup.compares)
        found.values[0] = sampler->compare >> ((lookup.reference >= depth) + (lookup.reference > depth)) & 1;
    return found;
}

void accumulate(Texel &sum, Texel part, float weight) {
    for (int i = 0; i < 4 && weight; i++) sum.values[i] += part.values[i] * weight;
}

Texel filter(Image *image, const Sampler *sampler, const Lookup &lookup, unsigned level, bool linear) {
    float weight;
    if (!linear) return corner(image, sampler, lookup, level, false, 0, weight);
    Texel sum = {};
    for (unsigned bits = 0; bits < (image->shape == VOLUME ? 8 : 4); bits++) {
        Texel part = corner(image, sampler, lookup, level, true, bits, weight);
        accumulate(sum, part, weight);
    }
    return sum;
}

} // namespace

void *resource(unsigned index) { return resources[index].data(); }
void barrier() { swapcontext(&lanes[current].context, &scheduler); }
void discard() { lanes[current].out[0] = 1; }
unsigned lane() { return current; }

float exchange(float value, unsigned other) {
    lanes[current].offered = value;
    barrier();
    float theirs = lanes[std::min<size_t>((current & ~3U) | other, lanes.size() - 1)].offered;
    barrier();
    return theirs;
}

float derivative(float value, unsigned axis) {
    float theirs = exchange(value, (current & 3) ^ axis);
    return current & axis ? value - theirs : theirs - value;
}

Texel &texel(Image *image, unsigned x, unsigned y, unsigned z, unsigned level) {
    static Texel outside;
    if (level >= image->level_count) return outside = {};
    const auto &[size, first_word] = image->levels[level];
    if (x >= size[0] || y >= size[1] || z >= size[2]) return outside = {};
    return reinterpret_cast<Texel *>(reinterpret_cast<unsigned *>(image) + first_word)[(z * size[1] + y) * size[0] + x];
}

float level_of_detail(Image *image, const Lookup &lookup) {
    if (lookup.detail == LEVEL) return lookup.amount;
    float across = 0, down = 0, scale = 1;
    if (image->shape == CUBE)
        scale = 0.5F / std::max({std::abs(lookup.at[0]), std::abs(lookup.at[1]), std::abs(lookup.at[2])});
    for (int axis = 0; axis < (image->shape == FLAT ? 2 : 3); axis++) {
        float size = scale * image->levels[0].size[image->shape == CUBE ? 0 : axis];
        across = std::hypot(across,
                            size * (lookup.detail == GRADIENT ? lookup.along_x[axis] : derivative(lookup.at[axis], 1)));
        down = std::hypot(down,
                          size * (lookup.detail == GRADIENT ? lookup.along_y[axis] : derivative(lookup.at[axis], 2)));
    }
    return std::log2(std::max(across, down)) + lookup.amount;
}

Texel sample(Image *image, const Sampler *sampler, const Lookup &lookup) {
    float detail = std::fmin(std::fmax(level_of_detail(image, lookup), sampler->lowest), sampler->highest);
    bool linear = detail > 0 ? sampler->min_linear : sampler->mag_linear;
    float level = std::clamp(detail, 0.0F, image->level_count - 1.0F), finer = std::floor(level);
    if (!sampler->mip_linear || level == finer) return filter(image, sampler, lookup, std::ceil(level - 0.5F), linear);
    Texel sum = {};
    accumulate(sum, filter(image, sampler, lookup, finer, linear), 1 - (level - finer));
    accumulate(sum, filter(image, sampler, lookup, finer + 1, linear), level - finer);
    return sum;
}

Texel gather(Image *image, const Sampler *sampler, const Lookup &lookup, unsigned component) {
    const unsigned corners[] = {2, 3, 1, 0};
    Texel gathered;
    float weight;
    for (int i = 0; i < 4; i++)
        gathered.bits[i] = corner(image, sampler, lookup, 0, true, corners[i], weight).bits[component];
    return gathered;
}

unsigned half_bits(float value) {
    float size = std::abs(value);
    int exponent = size < 0x1p-14F ? -14 : std::ilogb(size);
    unsigned bits =
        size < 65520 ? ((exponent + 14) << 10) + unsigned(std::rint(std::ldexp(size, 10 - exponent))) : 0x7c00;
    return std::isnan(value) ? 0x7e00 : bits | std::signbit(value) << 15;
}

float half_value(unsigned bits) {
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    float size = exponent == 31 ? (fraction ? NAN : INFINITY)
                                : std::ldexp(float(fraction + (exponent ? 1024 : 0)), std::max(exponent, 1) - 25);
    return bits >> 15 ? -size : size;
}

} // namespace __host

int main() {
    using namespace __host;
    std::vector<unsigned> header = read_words(6);
    stage = header[0];
    size_t groups = header[1], in_words = header[3], out_words = header[4];
    lanes.resize(header[2]);
    for (unsigned i = 0; i < header[5]; i++) resources.push_back(read_words(read_words(1)[0]));
    std::vector<unsigned> in = read_words(groups * lanes.size() * in_words), out(groups * lanes.size() * out_words);
    for (size_t next = 0; groups--; run_group())
        for (Lane &lane : lanes) lane.in = in.data() + next * in_words, lane.out = out.data() + next++ * out_words;
    resources.push_back(out);
    for (const auto &words : resources) std::fwrite(words.data(), 4, words.size(), stdout);
}
