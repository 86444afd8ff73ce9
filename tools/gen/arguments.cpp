#include "arguments.hpp"

#include "common/error.hpp"

namespace gen {

Arguments::Arguments(const std::vector<std::string> &words, const std::set<std::string> &options,
                     const std::set<std::string> &switches) {
    for (size_t i = 0; i < words.size(); i++) {
        const std::string &word = words[i];
        if (word.rfind("--", 0) != 0) {
            operands_.push_back(word);
            continue;
        }
        const size_t equals = word.find('=');
        const std::string name = word.substr(0, equals);
        std::string value;
        if (options.count(name) != 0) {
            if (equals != std::string::npos)
                value = word.substr(equals + 1);
            else if (i + 1 < words.size())
                value = words[++i];
            if (value.empty())
                throw UsageError(name + " needs a value");
        } else if (switches.count(word) == 0) {
            throw UsageError("unknown option " + word);
        }
        if (!values_.emplace(name, value).second)
            throw UsageError(name + " is given twice");
    }
}

bool Arguments::has(const std::string &name) const {
    return values_.count(name) != 0;
}

const std::vector<std::string> &Arguments::operands() const {
    return operands_;
}

const std::string &Arguments::text(const std::string &option) const {
    if (!has(option))
        throw UsageError(option + " is required");
    return values_.at(option);
}

const std::string &Arguments::only_operand(const std::string &what) const {
    if (operands_.size() != 1)
        throw UsageError("expected one " + what + ", but got " + std::to_string(operands_.size()));
    return operands_[0];
}

} // namespace gen
