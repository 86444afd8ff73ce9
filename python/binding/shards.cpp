#include "shards.hpp"

#include <algorithm>
#include <cstring>

namespace binding {
namespace {

// Never released, as the interpreter is gone by the time that statics are destroyed.
nb::handle numpy_empty;
nb::handle numpy_bytes;

// An empty buffer may have no address, but NULL would mean that it is absent.
uint8_t *address_of(const Buffer &buffer) {
    static uint8_t nothing;
    return buffer.size() == 0 ? &nothing : buffer.bytes();
}

// Wider items are most often NumPy's default int64, from someone who meant one byte for each.
bool holds_symbols(const Py_buffer &view, size_t element_size) {
    return view.itemsize == 1 ||
           (static_cast<size_t>(view.itemsize) == element_size && view.format != nullptr &&
            view.format[0] != '>' && std::strpbrk(view.format, "HILQ") != nullptr);
}

} // namespace

Shards::Shards(nb::handle object, const ShardRules &rules) : rules_(rules) {
    if (PyObject_CheckBuffer(object.ptr()) != 0)
        take_rows(object);
    else
        take_each(object);
    if (size_ % rules.element_size != 0)
        throw Failure(GF2N_ERR_SIZE,
                      sentence("this code takes shards in multiples of ", rules.element_size,
                               " bytes, but those of ", rules.name, " have ", size_));
}

void Shards::require_count(size_t given) const {
    if (given != rules_.count)
        throw Failure(GF2N_ERR_SIZE,
                      sentence(rules_.name, " must have ", rules_.count, " shards, not ", given));
}

void Shards::take_rows(nb::handle array) {
    array_.borrow_strided(array, rules_.access, {rules_.name});
    const Py_buffer &view = array_.view();
    if (view.ndim != 2)
        throw Failure(GF2N_ERR_SIZE, sentence(rules_.name, " must be a list of ", rules_.count,
                                              " buffers or an array of shape (", rules_.count,
                                              ", size), not one ", view.ndim, "-D buffer"));
    if (!holds_symbols(view, rules_.element_size))
        throw Mismatch(sentence(rules_.name, " has items of ", view.itemsize,
                                " bytes: convert their values with .astype(numpy.uint8), or take "
                                "their bytes with .view(numpy.uint8)"));
    require_count(static_cast<size_t>(view.shape[0]));
    const Py_ssize_t row_size = view.shape[1] * view.itemsize;
    const bool is_strided = view.strides != nullptr && view.len > 0; // ctypes gives no strides
    if (is_strided && view.shape[1] > 1 && view.strides[1] != view.itemsize)
        throw Failure(GF2N_ERR_ARGUMENT,
                      sentence("the rows of ", rules_.name,
                               " are not contiguous: copy it with numpy.ascontiguousarray"));
    size_ = static_cast<size_t>(row_size);
    pointers_.resize(rules_.count);
    for (Py_ssize_t i = 0; i < view.shape[0]; i++)
        pointers_[static_cast<size_t>(i)] =
            address_of(array_) + i * (is_strided ? view.strides[0] : row_size);
}

void Shards::take_each(nb::handle sequence) {
    if (PySequence_Check(sequence.ptr()) == 0 && PyIter_Check(sequence.ptr()) == 0)
        throw Mismatch(sentence(rules_.name, " must be a list of buffers or a 2-D array, not ",
                                nb::inst_name(sequence).c_str()));
    const nb::tuple items(sequence); // a list could change while its items lend their memory
    require_count(items.size());
    each_ = std::make_unique<Buffer[]>(rules_.count);
    pointers_.resize(rules_.count);
    Name first{rules_.name};
    for (size_t i = 0; i < rules_.count; i++) {
        const nb::object item = items[i];
        if (rules_.may_be_absent && item.is_none())
            continue;
        const Name name{rules_.name, static_cast<Py_ssize_t>(i)};
        each_[i].borrow_contiguous(item, rules_.access, name);
        pointers_[i] = address_of(each_[i]);
        if (first.index < 0) {
            first = name;
            size_ = each_[i].size();
        } else if (each_[i].size() != size_) {
            throw Failure(GF2N_ERR_SIZE, sentence(name, " has ", each_[i].size(), " bytes, but ",
                                                  first, " has ", size_));
        }
    }
}

std::unique_ptr<bool[]> Shards::presence() const {
    auto present = std::make_unique<bool[]>(count());
    for (size_t i = 0; i < count(); i++)
        present[i] = pointers_[i] != nullptr;
    return present;
}

void Shards::require_size_of(const Shards &other) const {
    if (count() > 0 && size_ != other.size_)
        throw Failure(GF2N_ERR_SIZE,
                      sentence("the shards of ", rules_.name, " have ", size_,
                               " bytes, but those of ", other.rules_.name, " have ", other.size_));
}

// All have one size, so a shard that overlaps any other overlaps its neighbour in memory.
void Shards::require_apart_from(std::initializer_list<const Shards *> inputs) const {
    struct Place {
        uintptr_t start;
        const Shards *owner;
        Name name;
    };
    std::vector<Place> places;
    const auto add = [&](const Shards *owner) {
        places.reserve(places.size() + owner->count());
        for (size_t i = 0; i < owner->count(); i++)
            if (owner->pointers_[i] != nullptr)
                places.push_back({reinterpret_cast<uintptr_t>(owner->pointers_[i]),
                                  owner,
                                  {owner->rules_.name, static_cast<Py_ssize_t>(i)}});
    };
    std::for_each(inputs.begin(), inputs.end(), add);
    add(this);
    std::sort(places.begin(), places.end(),
              [](const Place &a, const Place &b) { return a.start < b.start; });
    for (size_t i = 1; i < places.size(); i++) {
        const Place &low = places[i - 1];
        const Place &high = places[i];
        if ((low.owner == this || high.owner == this) && high.start - low.start < size_)
            throw Failure(GF2N_ERR_ARGUMENT, sentence(low.name, " and ", high.name, " overlap"));
    }
}

void find_numpy() {
    const nb::module_ numpy = nb::module_::import_("numpy");
    numpy_empty = nb::object(numpy.attr("empty")).release();
    numpy_bytes = numpy.attr("dtype")("uint8").release();
}

nb::object new_shards(size_t count, size_t size) {
    return numpy_empty(nb::make_tuple(count, size), numpy_bytes);
}

} // namespace binding
