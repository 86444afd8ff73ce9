// A JSON value, held as its text.
#pragma once

#include <string>
#include <utility>
#include <vector>

namespace bench {

class Json {
public:
    Json(double number);
    Json(const std::string &string);

    static Json null();
    static Json array(const std::vector<Json> &items); // one to a line
    static Json object(const std::vector<std::pair<std::string, Json>> &members);

    [[nodiscard]] const std::string &text() const {
        return text_;
    }

private:
    Json() = default;

    std::string text_;
};

} // namespace bench
