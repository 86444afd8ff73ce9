// Wide codes. Rebuilding loses as much as the code bears, and solves for that loss in each run.
#include "erasure/wide.hpp"

#include <numeric>
#include <random>

#include "targets.hpp"

namespace bench {
namespace {

struct Race {
    size_t k, m;
    double encoding_target;
};

constexpr Race races[] = {{32, 32, 1.4},     {128, 128, 1.4},   {1000, 200, 1.4},   {700, 300, 1.4},
                          {3334, 6666, 1.4}, {1024, 1024, 1.7}, {32768, 32768, 1.7}};
constexpr double rebuilding_target = 2;
constexpr size_t small_shard = 64;
constexpr size_t most_bytes = 64 * mebibyte;

std::vector<Shape> shapes_of(const Race &race, Job job) {
    std::vector<Shape> shapes;
    for (const size_t size : {kibibyte, 4 * kibibyte}) {
        Shape shape = {race.k, race.m, size};
        if ((race.k + race.m) * size > most_bytes)
            continue;
        shapes.push_back(shape);
        shape.has_mixed_loss = true;
        if (job == Job::rebuild && race.k == race.m && race.k >= 1024)
            shapes.push_back(shape);
    }
    return shapes;
}

// For the plot of speed against the number of shards.
std::vector<Shape> growing_shapes() {
    std::vector<Shape> shapes;
    for (const unsigned level : {5U, 7U, 9U, 12U, 15U, 17U, 19U})
        shapes.push_back({size_t{1} << level, size_t{1} << level, small_shard});
    return shapes;
}

std::string name_of(Job job, Shape shape) {
    return (job == Job::encode ? "wide-encode-" : "wide-rebuild-") + shape.name();
}

// The same for every coder.
std::vector<size_t> lost_shards(Shape shape) {
    std::vector<size_t> shards(shape.k + (shape.has_mixed_loss ? shape.m : 0));
    std::iota(shards.begin(), shards.end(), 0);
    std::shuffle(shards.begin(), shards.end(), std::mt19937(static_cast<unsigned>(shape.k)));
    shards.resize(std::min(shards.size(), shape.m));
    return shards;
}

// The peers' formats are their own, so the check is that the lost data comes back.
void time_wide(Timer &timer, Job job, Shape shape, const WideOpener &open) {
    const size_t count = shape.k + shape.m;
    const std::vector<size_t> lost = lost_shards(shape);
    const auto present = std::make_unique<bool[]>(count);
    std::fill_n(present.get(), count, true);
    for (const size_t shard : lost)
        present[shard] = false;
    const Bytes data = random_data(shape.k * shape.size);
    Bytes bytes(count * shape.size);
    std::copy(data.begin(), data.end(), bytes.begin());

    const WideCoder run = open(shape, bytes.data(), present.get());
    if (!run)
        return timer.skip("it does not take this shape");
    bool is_right = run(Job::encode, true);
    for (const size_t shard : lost)
        std::fill_n(&bytes[shard * shape.size], shape.size, 0);
    is_right = is_right && run(Job::rebuild, true);
    const size_t calls = 1 + 64 * kibibyte / data.size();
    timer.measure(
        calls * shape.k, calls * data.size(),
        [&] {
            for (size_t call = 0; call < calls; call++)
                is_right = run(job, false) && is_right;
        },
        [&] { return is_right && std::equal(data.begin(), data.end(), bytes.begin()); });
}

// Without a field, it is Leopard's code.
WideCoder open_ours(const gf2n_field *field, Shape shape, uint8_t *bytes, const bool *present) {
    gf2n_erasure *made = nullptr;
    if (field != nullptr)
        gf2n_erasure_new(&made, field, shape.k, shape.m, GF2N_MATRIX_CAUCHY);
    else
        gf2n_erasure_new_leopard(&made, shape.k, shape.m);
    const std::shared_ptr<gf2n_erasure> code(made, gf2n_erasure_free);
    std::vector<uint8_t *> shards;
    for (size_t i = 0; i < shape.k + shape.m; i++)
        shards.push_back(bytes + i * shape.size);
    std::vector<uint8_t *> without_lost_parity = shards; // the peers rebuild only data too
    for (size_t i = shape.k; i < shards.size(); i++)
        without_lost_parity[i] = present[i] ? shards[i] : nullptr;
    return [=](Job job, bool /*must_store*/) {
        return (job == Job::encode ? gf2n_erasure_encode(code.get(), shards.data(), shape.size)
                                   : gf2n_erasure_rebuild(code.get(), without_lost_parity.data(),
                                                          present, shape.size)) == GF2N_OK;
    };
}

void add_ours() {
    const auto add_code = [](const std::string &name, const gf2n_field *field, size_t most_shards) {
        add_wide_benchmarks(name, 0, most_shards,
                            [field](Shape shape, uint8_t *bytes, const bool *present) {
                                return open_ours(field, shape, bytes, present);
                            });
    };
    for (const unsigned degree : {8U, 16U, 32U, 64U})
        if (const gf2n_field *field = gf2n_field_get(degree))
            add_code(std::to_string(degree) + "/auto", field, size_t{1} << std::min(degree, 20U));
    if (gf2n_field_get(16) != nullptr)
        add_code("16/leopard", nullptr, size_t{1} << 16);
}

// Each side takes the smallest of its fields that holds the shape.
void add_wide_targets() {
    for (const Job job : {Job::encode, Job::rebuild}) {
        for (const Race &race : races) {
            for (const Shape shape : shapes_of(race, job)) {
                const std::string name = name_of(job, shape);
                const std::map<unsigned, double> target = {
                    {race.k + race.m <= 256 ? 8 : 16,
                     job == Job::encode ? race.encoding_target : rebuilding_target}};
                add_targets(name + "/N/auto", name + "/N/klauspost", target);
                add_targets(name + "/N/auto", name + "/16/reed-solomon-simd", target);
            }
        }
        add_targets(name_of(job, growing_shapes().back()) + "/N/auto",
                    name_of(job, {4096, 4096, small_shard}) + "/N/auto", {{32, 0.25}, {64, 0.25}});
    }
}

const Group ours(add_ours);
const Group wide_targets(add_wide_targets);

} // namespace

void add_wide_benchmarks(const std::string &subject, size_t least_shards, size_t most_shards,
                         const WideOpener &open) {
    for (const Job job : {Job::encode, Job::rebuild}) {
        std::vector<Shape> shapes = growing_shapes();
        for (const Race &race : races)
            for (const Shape shape : shapes_of(race, job))
                shapes.push_back(shape);
        for (const Shape shape : shapes)
            if (shape.k + shape.m >= least_shards && shape.k + shape.m <= most_shards)
                add(name_of(job, shape) + "/" + subject,
                    [=](Timer &timer) { time_wide(timer, job, shape, open); });
    }
}

} // namespace bench
