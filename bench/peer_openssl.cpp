// OpenSSL's GMAC, whose work is Horner's rule in GF(2^128), and its BN_GF2m multiplication.
#include <openssl/bn.h>
#include <openssl/crypto.h>
#include <openssl/evp.h>

#include <memory>

#include "elementwise.hpp"
#include "hashes.hpp"

namespace bench {
namespace {

using Cipher = std::unique_ptr<EVP_CIPHER_CTX, decltype(&EVP_CIPHER_CTX_free)>;

Bytes aes(const Bytes &key, Bytes block) {
    const Cipher cipher(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
    int length = 0;
    EVP_EncryptInit_ex(cipher.get(), EVP_aes_128_ecb(), nullptr, key.data(), nullptr);
    EVP_EncryptUpdate(cipher.get(), block.data(), &length, block.data(), 16);
    return block;
}

// The same tag from gf2n_hash, to show that both sides do the same work.
Bytes our_gmac(const Bytes &key, Bytes nonce, Bytes data) {
    const uint64_t bits = 8 * data.size();
    for (int shift = 56; shift >= 0; shift -= 8)
        data.push_back(static_cast<uint8_t>(bits >> shift));
    data.resize(data.size() + 8);
    nonce.insert(nonce.end(), {0, 0, 0, 1});

    gf2n_hash ghash;
    Bytes tag(16);
    gf2n_hash_init(&ghash, GF2N_HASH_GHASH, aes(key, Bytes(16)).data());
    gf2n_hash_update(&ghash, tag.data(), data.data(), data.size());
    const Bytes mask = aes(key, nonce);
    for (size_t i = 0; i < tag.size(); i++)
        tag[i] ^= mask[i];
    return tag;
}

// Only the data is timed, as more of one long message. Starting and ending one takes AES, which is
// no part of the hash.
void time_gmac(Timer &timer, size_t size) {
    const Bytes key = random_data(16);
    const Bytes nonce = random_data(12);
    const Bytes data = random_data(size);
    Bytes tag(16);
    const Cipher cipher(EVP_CIPHER_CTX_new(), EVP_CIPHER_CTX_free);
    EVP_EncryptInit_ex(cipher.get(), EVP_aes_128_gcm(), nullptr, key.data(), nonce.data());
    int length = 0;
    const auto work = [&] {
        EVP_EncryptUpdate(cipher.get(), nullptr, &length, data.data(), static_cast<int>(size));
    };
    timer.measure(size / 16, size, work, [&] {
        EVP_EncryptFinal_ex(cipher.get(), tag.data(), &length);
        EVP_CIPHER_CTX_ctrl(cipher.get(), EVP_CTRL_GCM_GET_TAG, 16, tag.data());
        EVP_EncryptInit_ex(cipher.get(), nullptr, nullptr, nullptr, nonce.data());
        return tag == our_gmac(key, nonce, data);
    });
}

#ifndef OPENSSL_NO_EC2M

void time_bignum_mul(Timer &timer, const reference &ref) {
    std::vector<int> exponents;
    for (unsigned i = ref.degree + 1; i-- > 0;)
        if ((ref.modulus[i / 64] >> i % 64 & 1) != 0)
            exponents.push_back(static_cast<int>(i));
    exponents.push_back(-1);

    const Elementwise job{ref, Operation::mul};
    const std::unique_ptr<BN_CTX, decltype(&BN_CTX_free)> pool(BN_CTX_new(), BN_CTX_free);
    const int size = static_cast<int>(ref.size);
    std::vector<BIGNUM *> a;
    std::vector<BIGNUM *> b;
    std::vector<BIGNUM *> r;
    BN_CTX_start(pool.get());
    for (size_t at = 0; at < job.a.size(); at += ref.size) {
        a.push_back(BN_lebin2bn(&job.a[at], size, BN_CTX_get(pool.get())));
        b.push_back(BN_lebin2bn(&job.b[at], size, BN_CTX_get(pool.get())));
        r.push_back(BN_CTX_get(pool.get()));
    }
    const auto work = [&] {
        for (size_t i = 0; i < r.size(); i++)
            BN_GF2m_mod_mul_arr(r[i], a[i], b[i], exponents.data(), pool.get());
    };
    job.measure(timer, work,
                [&](size_t i, uint8_t *packed) { BN_bn2lebinpad(r[i], packed, size); });
    BN_CTX_end(pool.get());
}

#endif

void add_benchmarks() {
    const std::string version = OpenSSL_version(OPENSSL_VERSION); // its name, number and date
    peers()["openssl"] = version.substr(0, version.find(' ', version.find(' ') + 1));
    for (const HashLength &length : hash_lengths)
        add(std::string("ghash") + length.suffix + "/128/openssl-gmac",
            [=](Timer &timer) { time_gmac(timer, length.size); });
    for (const subject *s : default_fields()) {
        if (s->ref.degree == 128)
            add("horner/128/openssl-gmac", [](Timer &timer) { time_gmac(timer, 65536); });
#ifndef OPENSSL_NO_EC2M
        add("mul/" + std::to_string(s->ref.degree) + "/openssl",
            [=](Timer &timer) { time_bignum_mul(timer, s->ref); });
#endif
    }
}

const Group group(add_benchmarks);

} // namespace
} // namespace bench
