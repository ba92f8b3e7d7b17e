#include "model/json_reader.h"

#include "model/letter_case.h"
#include "model/limits.h"
#include "model/wording.h"

#include <algorithm>
#include <cmath>
#include <set>

#ifdef __GLIBC__
#include <clocale>
#include <langinfo.h>
#endif

namespace throng {
namespace {

using Json = nlohmann::json;

// Enough for the most agents, each with a position and a velocity, and the most wall edges.
constexpr std::size_t mostValues = 8 * limits::agents + 8 * limits::wallEdges;

#ifdef __GLIBC__
// The JSON library allows for the locale's decimal mark only if that is one byte. Pashto's is two, and would
// cut 0.15 down to 0. While this lives, such a thread has the plain locale.
class PlainDecimalMark {
public:
    PlainDecimalMark() {
        if (std::string_view(nl_langinfo(RADIXCHAR)).size() != 1) {
            hosts_ = uselocale(newlocale(LC_ALL_MASK, "C", nullptr));
        }
    }
    PlainDecimalMark(const PlainDecimalMark&) = delete;
    PlainDecimalMark& operator=(const PlainDecimalMark&) = delete;
    ~PlainDecimalMark() {
        if (hosts_ != nullptr) {
            freelocale(uselocale(hosts_));
        }
    }

private:
    locale_t hosts_ = nullptr;
};
#else
struct PlainDecimalMark {};
#endif

// Reads the text once without building anything, so that a hostile file is refused before it costs memory.
class Screening final : public Json::json_sax_t {
public:
    explicit Screening(std::string_view text) : text_(text) {}

    bool null() override { return countValue(); }
    bool boolean(bool) override { return countValue(); }
    bool number_integer(number_integer_t) override { return countValue(); }
    bool number_unsigned(number_unsigned_t) override { return countValue(); }
    bool number_float(number_float_t, const string_t&) override { return countValue(); }
    bool string(string_t&) override { return countValue(); }
    bool binary(binary_t&) override { return countValue(); }
    bool start_object(std::size_t) override { return open(false); }
    bool start_array(std::size_t) override { return open(true); }
    bool end_object() override { return close(); }
    bool end_array() override { return close(); }

    bool key(string_t& name) override {
        Level& level = levels_.back();
        level.key = name;
        if (!level.keys.insert(name).second) {
            throw InputError(place(levels_.size() - 1) + " has the key " + inQuotes(name) +
                             " twice; keep one");
        }
        return true;
    }

    bool parse_error(std::size_t position, const std::string&, const Json::exception& error) override {
        const std::string_view before = text_.substr(0, std::max<std::size_t>(position, 1) - 1);
        const char lineEnd = text_.find('\n') == std::string_view::npos ? '\r' : '\n';
        const auto line = std::count(before.begin(), before.end(), lineEnd) + 1;
        const std::size_t column = before.size() - (before.rfind(lineEnd) + 1) + 1;
        throw InputError("line " + std::to_string(line) + ", column " + std::to_string(column) + ": " +
                         (position > text_.size() ? "the file ends too soon; it may have been cut off"
                                                  : "not valid JSON: " + cause(error.what(), before.size())));
    }

private:
    struct Level {
        bool isList = false;
        std::size_t items = 0;
        std::string key;
        std::set<std::string> keys;
    };

    // The library's message, less its code, its own account of the place and its echo of the input.
    std::string cause(std::string message, std::size_t offset) const {
        if (message.find("invalid literal") != std::string::npos) {
            return causeOfStrayWord(offset);
        }
        const std::size_t last = text_.substr(0, offset).find_last_not_of(" \t\r\n");
        if (last != std::string_view::npos && text_[last] == ',' &&
            text_.find_first_of("]}", offset) == offset) {
            return "a comma follows the last item; take it out";
        }
        const std::size_t dash = message.find(" - ");
        message.erase(0, dash == std::string::npos ? message.find("] ") + 2 : dash + 3);
        return message.substr(0, std::min<std::size_t>(message.find("; last read"), 120));
    }

    std::string causeOfStrayWord(std::size_t offset) const {
        constexpr std::string_view separators = " \t\r\n,:[]{}";
        const std::size_t start = text_.substr(0, offset).find_last_of(separators) + 1;
        const std::string_view word = text_.substr(start, text_.find_first_of(separators, start) - start);
        const bool isComment = word.starts_with('/') || word.starts_with('#');
        const bool isSwitch = sameButForCase(word, "true") || sameButForCase(word, "false");
        return "unexpected " + inQuotes(word) +
               (isComment  ? "; JSON has no comments"
                : isSwitch ? "; write it in lower case"
                           : "");
    }

    std::string place(std::size_t depth) const {
        std::string path;
        for (std::size_t i = 0; i < depth; ++i) {
            const Level& level = levels_[i];
            const std::string key = inQuotes(level.key);
            path += level.isList ? "[" + std::to_string(level.items - 1) + "]"
                                 : (i == 0 ? "" : ".") + key.substr(1, key.size() - 2);
        }
        return path.empty() ? "the top level" : path;
    }

    bool countValue() {
        if (!levels_.empty()) {
            ++levels_.back().items;
        }
        if (++values_ > mostValues) {
            throw InputError("the file holds more than " + countText(mostValues) +
                             " values, which is the limit");
        }
        return true;
    }

    bool open(bool isList) {
        countValue();
        if (levels_.size() == limits::nesting) {
            throw InputError(place(2) + " is nested more than " + countText(limits::nesting) +
                             " levels deep, which is the limit");
        }
        levels_.push_back({.isList = isList});
        return true;
    }

    bool close() {
        levels_.pop_back();
        return true;
    }

    std::string_view text_;
    std::vector<Level> levels_;
    std::size_t values_ = 0;
};

} // namespace

Json parseJson(std::string_view text) {
    if (text.size() > limits::fileBytes) {
        throw InputError("the file is larger than " + countText(limits::fileBytes >> 20U) +
                         " MB, which is the limit");
    }
    if (text.find_first_not_of(" \t\r\n") == std::string_view::npos) {
        throw InputError("the file is empty");
    }
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
        throw InputError("the text is UTF-16; give it as UTF-8");
    }
    [[maybe_unused]] const PlainDecimalMark mark;
    Screening screening(text);
    Json::sax_parse(text, &screening);
    return Json::parse(text);
}

std::string JsonNode::place() const {
    if (parent_ == nullptr) {
        return "the top level";
    }
    if (key_.empty()) {
        return parent_->place() + "[" + std::to_string(index_) + "]";
    }
    return (parent_->parent_ == nullptr ? "" : parent_->place() + ".") + std::string(key_);
}

void JsonNode::refuse(const std::string& complaint) const {
    throw InputError(place() + " " + complaint);
}

void JsonNode::refuseType(const std::string& expected) const {
    const std::string found = value_.is_string()   ? "the text " + inQuotes(value_.get<std::string>())
                              : value_.is_array()  ? "a list"
                              : value_.is_object() ? "an object"
                                                   : value_.dump();
    refuse("must be " + expected + ", not " + found);
}

const Json& JsonNode::object() const {
    if (!value_.is_object()) {
        refuseType("an object");
    }
    return value_;
}

std::optional<JsonNode> JsonNode::find(std::string_view key) const& {
    auto found = object().end();
    for (auto member = value_.begin(); member != value_.end(); ++member) {
        if (!sameButForCase(member.key(), key)) {
            continue;
        }
        if (found != value_.end()) {
            refuse("has both " + inQuotes(found.key()) + " and " + inQuotes(member.key()) + "; keep one");
        }
        found = member;
    }
    if (found == value_.end()) {
        return std::nullopt;
    }
    return JsonNode(*found, this, found.key(), 0);
}

JsonNode JsonNode::at(std::string_view key) const& {
    const std::optional<JsonNode> member = find(key);
    if (!member) {
        refuse("needs the key " + inQuotes(key));
    }
    return *member;
}

void JsonNode::warnOfKeysOtherThan(const std::vector<std::string_view>& known, Warnings& warnings) const {
    constexpr std::size_t mostWarnings = 100;
    for (auto member = object().begin(); member != value_.end() && warnings.size() <= mostWarnings;
         ++member) {
        const auto isThis = [&](std::string_view key) { return sameButForCase(key, member.key()); };
        if (std::none_of(known.begin(), known.end(), isThis)) {
            warnings.push_back(warnings.size() == mostWarnings ? "there are more unknown keys"
                                                               : (parent_ == nullptr ? "" : place() + ": ") +
                                                                     unknownName("key", member.key(), known));
        }
    }
}

std::size_t JsonNode::listSize() const {
    if (!value_.is_array()) {
        refuseType("a list");
    }
    return value_.size();
}

JsonNode JsonNode::operator[](std::size_t index) const& {
    return {value_.at(index), this, {}, index};
}

double JsonNode::number() const {
    if (!value_.is_number()) {
        refuseType("a number");
    }
    return value_.get<double>();
}

float JsonNode::singlePrecision() const {
    const double value = number();
    if (std::abs(value) > std::numeric_limits<float>::max()) {
        refuse("is far too large: " + numberText(value));
    }
    // Hosts differ in what they do with denormal floats. A zero keeps its sign, which the hash sees.
    const bool isDenormal = value != 0 && std::abs(value) < std::numeric_limits<float>::min();
    return isDenormal ? 0 : static_cast<float>(value);
}

std::uint64_t JsonNode::wholeNumber(std::uint64_t max) const {
    const double value = number();
    if (value != std::floor(value)) {
        refuseType("a whole number");
    }
    constexpr double lastExactWhole = 9007199254740992.0;
    const bool exact = value_.is_number_unsigned() || (value >= 0 && value <= lastExactWhole);
    if (!exact || value_.get<std::uint64_t>() > max) {
        refuseType("from 0 to " + std::to_string(max));
    }
    return value_.get<std::uint64_t>();
}

bool JsonNode::boolean() const {
    if (value_.is_number() && (number() == 0 || number() == 1)) {
        return number() == 1;
    }
    if (!value_.is_boolean()) {
        refuseType("true or false");
    }
    return value_.get<bool>();
}

const std::string& JsonNode::text() const {
    if (!value_.is_string()) {
        refuseType("text in quotes");
    }
    return value_.get_ref<const std::string&>();
}

} // namespace throng
