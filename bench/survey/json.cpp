#include "survey/json.hpp"

#include <cstdio>

namespace bench {

Json::Json(double number) {
    char digits[32];
    std::snprintf(digits, sizeof digits, "%.9g", number);
    text_ = digits;
}

Json::Json(const std::string &string) : text_("\"") {
    for (const char c : string) {
        if (c == '"' || c == '\\')
            text_ += '\\';
        text_ += c >= ' ' && c <= '~' ? c : '?';
    }
    text_ += '"';
}

Json Json::null() {
    Json json;
    json.text_ = "null";
    return json;
}

Json Json::array(const std::vector<Json> &items) {
    Json json;
    for (const Json &item : items)
        json.text_ += (json.text_.empty() ? "\n" : ",\n") + item.text_;
    json.text_ = "[" + json.text_ + "]";
    return json;
}

Json Json::object(const std::vector<std::pair<std::string, Json>> &members) {
    Json json;
    for (const auto &[name, value] : members)
        json.text_ += (json.text_.empty() ? "" : ", ") + Json(name).text_ + ": " + value.text_;
    json.text_ = "{" + json.text_ + "}";
    return json;
}

} // namespace bench
