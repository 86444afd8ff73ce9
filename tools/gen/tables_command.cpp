// gf2n-gen tables. Everything is checked and written under temporary names before the first file
// is replaced, so bad input or a full disk leaves the existing tables as they were.
#include <cerrno>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <new>
#include <random>
#include <sstream>

#include "arguments.hpp"
#include "commands.hpp"
#include "common/error.hpp"
#include "common/progress.hpp"
#include "common/words.hpp"
#include "emit.hpp"

namespace gen {
namespace {

namespace fs = std::filesystem;
using Files = std::map<fs::path, std::string>;

std::string content_of(const fs::path &path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

bool is_generated(const fs::path &path) {
    return content_of(path).rfind("/* " + generated_notice, 0) == 0;
}

fs::path temporary_name(const fs::path &path) {
    static const std::string suffix = ".gf2n-gen-" + std::to_string(std::random_device()());
    return path.string() + suffix;
}

void write_temporary(const fs::path &path, const std::string &content) {
    if (fs::exists(path) && !is_generated(path))
        throw Error(path.string() + ": gf2n-gen did not write this, so it will not replace it");
    fs::create_directories(path.parent_path());
    std::ofstream file(temporary_name(path), std::ios::binary);
    file << content;
    file.close();
    if (!file)
        throw Error(path.string() + ": cannot write it: " + std::strerror(errno));
}

// Files that would not change are left alone, so that nothing is rebuilt for them.
void replace_files(const Files &files) {
    std::set_new_handler(nullptr); // so that running out of memory leaves no temporary file
    std::vector<fs::path> changed;
    try {
        for (const auto &[path, content] : files) {
            if (content_of(path) == content)
                continue;
            changed.push_back(path);
            write_temporary(path, content);
        }
    } catch (const std::exception &) {
        std::error_code ignored;
        for (const fs::path &path : changed)
            fs::remove(temporary_name(path), ignored);
        throw;
    }
    for (const fs::path &path : changed) {
        fs::rename(temporary_name(path), path);
        std::cout << "wrote " << printable(path.string()) << "\n";
    }
}

void remove_unlisted(const fs::path &directory, const Files &files) {
    for (const fs::directory_entry &entry : fs::directory_iterator(directory)) {
        const fs::path &path = entry.path();
        const std::string name = path.filename().string();
        const bool is_description = name.rfind("field_", 0) == 0 || name.rfind("tower_", 0) == 0;
        if (is_description && path.extension() == ".h" && files.count(path) == 0 &&
            is_generated(path)) {
            fs::remove(path);
            std::cout << "removed " << printable(path.string()) << "\n";
        }
    }
}

} // namespace

int tables_command(const std::vector<std::string> &words) {
    const Arguments arguments(words, {"--out", "--costs"}, {});
    const fs::path directory = arguments.text("--out");
    const fs::path manifest_path = arguments.only_operand("manifest");
    const Manifest manifest = read_manifest(manifest_path);
    const fs::path beside_manifest = manifest_path.parent_path() / "costs.txt";
    CostFile costs;
    if (arguments.has("--costs"))
        costs = read_cost_file(arguments.text("--costs"));
    else if (fs::exists(beside_manifest))
        costs = read_cost_file(beside_manifest);

    Files files = {{directory / "field_list.h", field_list_header(manifest)},
                   {directory / "gf2n" / "typed.h", typed_header(manifest.fields)},
                   {directory / "gf2n" / "inline.h", inline_header(manifest.fields)}};
    for (const Field &field : manifest.fields) {
        const Activity activity("deriving the constants of gf2n" + field.id());
        files[directory / ("field_" + field.id() + ".h")] = field_header(field, costs);
    }
    for (const Field &tower : manifest.towers)
        files[directory / ("tower_" + tower.id() + ".h")] = tower_header(tower);

    replace_files(files);
    remove_unlisted(directory, files);
    return exit_yes;
}

} // namespace gen
