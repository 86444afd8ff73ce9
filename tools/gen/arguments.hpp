// One command's arguments: --option VALUE or --option=VALUE, switches, and operands.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

namespace gen {

class Arguments {
public:
    Arguments(const std::vector<std::string> &words, const std::set<std::string> &options,
              const std::set<std::string> &switches);

    [[nodiscard]] bool has(const std::string &name) const;
    [[nodiscard]] const std::vector<std::string> &operands() const;
    // These throw UsageError if what they ask for is missing or malformed.
    [[nodiscard]] const std::string &text(const std::string &option) const;
    [[nodiscard]] const std::string &only_operand(const std::string &what) const;

private:
    std::map<std::string, std::string> values_;
    std::vector<std::string> operands_;
};

} // namespace gen
