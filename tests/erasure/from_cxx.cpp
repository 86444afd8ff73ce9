// verify takes a list of either kind from C++.
#include <gf2n/gf2n.h>

#include <array>

int main() {
    gf2n_erasure *code = nullptr;
    if (gf2n_erasure_new(&code, gf2n_field_get(64), 1, 1, GF2N_MATRIX_CAUCHY) != GF2N_OK)
        return 1;
    std::array<uint8_t, 8> data{1, 2, 3};
    std::array<uint8_t, 8> parity{};
    const std::array<uint8_t *, 2> plain{data.data(), parity.data()};
    const std::array<const uint8_t *, 2> read_only{data.data(), parity.data()};
    const bool is_right =
        gf2n_erasure_verify(code, read_only.data(), 8) == GF2N_ERR_CORRUPT &&
        gf2n_erasure_encode_const(code, plain.data(), &plain[1], 8) == GF2N_OK &&
        gf2n_erasure_verify(code, plain.data(), 8) == GF2N_OK &&
        gf2n_erasure_verify_with_scratch(code, read_only.data(), 8, nullptr, 0) == GF2N_OK;
    gf2n_erasure_free(code);
    return is_right ? 0 : 1;
}
