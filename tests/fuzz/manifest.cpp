// The manifest, with its moduli and towers. NTL's own test of irreducibility judges what is read.
#include <NTL/GF2EXFactoring.h>
#include <NTL/GF2XFactoring.h>

#include <set>

#include "gen_file.hpp"
#include "manifest.hpp"
#include "ring.hpp"

namespace {

// Last line first, since the order must not matter.
std::string print(const gen::Manifest &manifest) {
    std::string text;
    for (const auto *list : {&manifest.fields, &manifest.towers})
        for (const gen::Field &f : *list)
            text.insert(0, std::to_string(f.degree) + " " + modulus_text(f.modulus) +
                               (f.name.empty() ? "" : " name=" + f.name) +
                               (f.memory ? " memory=" + std::to_string(*f.memory) : "") + "\n");
    return text;
}

void check(const gen::Field &f) {
    CHECK(f.degree >= 2 && f.degree <= (f.is_tower() ? 128 : 4096));
    CHECK(f.modulus.field_degree() == f.degree && f.modulus.terms.begin()->second == 1);
    CHECK(gen::in_ring(f.modulus, [](const auto &g) { return IterIrredTest(g) != 0; }));
    CHECK(f.memory.value_or(0) >= 0 && f.memory.value_or(0) <= 256 << 20 && f.name.size() <= 32);
    CHECK(f.id().find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos);
}

} // namespace

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    const auto manifest = read_consistently(gen::read_manifest, print, {data, data + size});
    if (!manifest)
        return 0;
    std::set<std::string> ids;
    for (const auto *list : {&manifest->fields, &manifest->towers}) {
        for (const gen::Field &field : *list) {
            check(field);
            CHECK(field.is_tower() == (list == &manifest->towers));
            CHECK(ids.insert(field.id()).second);
        }
    }
    return 0;
}
