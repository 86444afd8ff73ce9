// gf2n._native: the C library's calls, on buffers. _native.pyi lists them.
#include "field.hpp"

namespace binding {
namespace {

void set_error(const char *maker, const nb::tuple &arguments) {
    const nb::object error = nb::module_::import_("gf2n._errors").attr(maker)(*arguments);
    PyErr_SetObject(error.type().ptr(), error.ptr());
}

void translate(const std::exception_ptr &thrown, void * /*payload*/) {
    try {
        std::rethrow_exception(thrown);
    } catch (const Failure &failure) {
        set_error("of_status", nb::make_tuple(static_cast<int>(failure.status), failure.what()));
    } catch (const Mismatch &mismatch) {
        set_error("MismatchError", nb::make_tuple(mismatch.what()));
    }
}

} // namespace
} // namespace binding

NB_MODULE(_native, module) {            // NOLINT: the macro's own names and copies
    nanobind::set_leak_warnings(false); // a daemon thread may hold objects at exit
    nanobind::register_exception_translator(binding::translate);
    module.def("version", gf2n_version);
    module.def("cpu_features", gf2n_cpu_features);
    auto field = binding::bind_field(module);
    binding::bind_algebra(field);
    binding::bind_erasure(module);
    binding::bind_blocks(module);
}
