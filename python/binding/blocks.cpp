// rs.h, over runs of blocks. Every block of a run has the full length, but for the last.
#include <gf2n/rs.h>
#include <nanobind/stl/vector.h>

#include <algorithm>
#include <functional>
#include <limits>

#include "field.hpp"
#include "gil.hpp"

namespace binding {
namespace {

using Positions = std::vector<size_t>;

struct ByteCalls {
    using Handle = gf2n_rs;
    using Symbol = uint8_t;
    static constexpr auto make = gf2n_rs_new;
    static constexpr auto encode = gf2n_rs_encode;
    static constexpr auto decode = gf2n_rs_decode;
    static constexpr auto free = gf2n_rs_free;
};

struct WordCalls {
    using Handle = gf2n_rs16;
    using Symbol = uint16_t;
    static constexpr auto make = gf2n_rs16_new;
    static constexpr auto encode = gf2n_rs16_encode;
    static constexpr auto decode = gf2n_rs16_decode;
    static constexpr auto free = gf2n_rs16_free;
};

template <typename Symbol> class Symbols : public Buffer {
public:
    Symbols(nb::handle object, Access access) {
        borrow_contiguous(object, access, {"the symbols"});
        if (static_cast<size_t>(view().itemsize) != sizeof(Symbol) ||
            (size() > 0 && reinterpret_cast<uintptr_t>(bytes()) % alignof(Symbol) != 0))
            throw Mismatch(sentence("symbols must be aligned, and of ", sizeof(Symbol), " bytes"));
    }
    Symbol *at(size_t index) const {
        return static_cast<Symbol *>(view().buf) + index;
    }
    size_t count() const {
        return size() / sizeof(Symbol);
    }
};

template <typename Calls> class Blocks {
    using Handle = typename Calls::Handle;
    using Symbol = typename Calls::Symbol;

public:
    template <typename Make>
    Blocks(Field field, size_t parity, size_t length, Make make)
        : field_(std::move(field)), parity_(parity), length_(length) {
        if (parity >= length || length > std::numeric_limits<Symbol>::max())
            check(GF2N_ERR_ARGUMENT);
        Handle *made = nullptr;
        check(result_of(long_work, [&] { return make(&made); }));
        handle_.reset(made, Calls::free);
    }

    static Blocks of_roots(const Field &f, unsigned parity, size_t length, unsigned first_root,
                           unsigned step) {
        return {f, parity, length,
                [&](Handle **out) { return Calls::make(out, f.get(), parity, first_root, step); }};
    }

    void encode(nb::handle blocks, nb::handle message) const {
        const Symbols<Symbol> coded(blocks, Access::write);
        const Symbols<Symbol> plain(message, Access::read);
        require_matching(coded, plain);
        const auto encode_block = [&](size_t start, size_t length, size_t plain_start) {
            std::copy_n(plain.at(plain_start), length - parity_, coded.at(start));
            return Calls::encode(handle_.get(), coded.at(start), length);
        };
        for_each_block(coded, encode_block);
    }

    // Mends the blocks in place, copies out their messages, and gives the positions that changed.
    // The erasures ascend.
    Positions decode(nb::handle message, nb::handle blocks, const Positions &erasures) const {
        const Symbols<Symbol> plain(message, Access::write);
        const Symbols<Symbol> coded(blocks, Access::write);
        require_matching(coded, plain);
        if (std::adjacent_find(erasures.begin(), erasures.end(), std::greater_equal<>()) !=
                erasures.end() ||
            (!erasures.empty() && erasures.back() >= coded.count()))
            throw Failure(GF2N_ERR_ARGUMENT, "erasures must ascend, and lie within the blocks");

        Positions changed;
        std::vector<Symbol> listed(length_); // a block's erasures, and then its changes
        auto next = erasures.begin();
        const auto decode_block = [&](size_t start, size_t length, size_t plain_start) {
            size_t count = 0;
            for (; next != erasures.end() && *next < start + length; ++next)
                listed[count++] = static_cast<Symbol>(*next - start);
            const gf2n_status status = Calls::decode(handle_.get(), coded.at(start), length,
                                                     listed.data(), count, listed.data(), &count);
            if (status != GF2N_OK)
                return status;
            for (size_t i = 0; i < count; i++)
                changed.push_back(start + listed[i]);
            std::copy_n(coded.at(start), length - parity_, plain.at(plain_start));
            return GF2N_OK;
        };
        for_each_block(coded, decode_block);
        return changed;
    }

private:
    void require_matching(const Symbols<Symbol> &coded, const Symbols<Symbol> &plain) const {
        const size_t room = length_ - parity_;
        if (coded.count() != plain.count() + (plain.count() + room - 1) / room * parity_)
            throw Failure(GF2N_ERR_SIZE, "the blocks do not match the message in length");
        if (coded.overlaps(plain))
            throw Failure(GF2N_ERR_ARGUMENT, "the blocks overlap the message");
    }

    template <typename Step> void for_each_block(const Symbols<Symbol> &coded, Step step) const {
        size_t start = 0;
        const double cost = static_cast<double>(coded.size()) * static_cast<double>(parity_) / 8;
        const gf2n_status status = result_of(cost, [&] {
            try {
                for (size_t plain = 0; start < coded.count(); start += length_) {
                    const gf2n_status result =
                        step(start, std::min(length_, coded.count() - start), plain);
                    if (result != GF2N_OK)
                        return result;
                    plain += length_ - parity_;
                }
                return GF2N_OK;
            } catch (const std::bad_alloc &) {
                return GF2N_ERR_MEMORY;
            }
        });
        if (status == GF2N_ERR_CORRUPT)
            throw Failure(status, sentence("the block at ", start, " is damaged beyond repair"));
        check(status);
    }

    Field field_;
    size_t parity_, length_;
    std::shared_ptr<Handle> handle_;
};

template <typename Calls> nb::class_<Blocks<Calls>> bind(nb::module_ &module, const char *name) {
    return nb::class_<Blocks<Calls>>(module, name)
        .def_static("of_roots", Blocks<Calls>::of_roots)
        .def("encode", &Blocks<Calls>::encode)
        .def("decode", &Blocks<Calls>::decode);
}

Blocks<ByteCalls> ccsds(const Field &f, unsigned parity, size_t length) {
    return {f, parity, length, [&](gf2n_rs **out) { return gf2n_rs_new_ccsds(out, parity); }};
}

} // namespace

void bind_blocks(nb::module_ &module) {
    bind<ByteCalls>(module, "ByteBlocks").def_static("ccsds", ccsds);
    bind<WordCalls>(module, "WordBlocks");
}

} // namespace binding
