#include "language/constants.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "os/error.hpp"
#include "text/unicode.hpp"

namespace bunker::language {
namespace {

bool is_word_byte(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

class Speller {
  public:
    explicit Speller(const ConstantSyntax& syntax) : syntax_(syntax) {}

    std::string operator()(bool value) const { return value ? syntax_.yes : syntax_.no; }

    std::string operator()(std::int64_t value) const {
        // As a literal, the lowest is the negation of a number that is too large.
        const std::string digits = value == INT64_MIN ? fmt::format("({}-1)", value + 1) : std::to_string(value);
        return fill(syntax_.integer, {{"digits", digits}});
    }

    std::string operator()(double value) const {
        std::string digits = fmt::to_string(value);
        if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
        return fill(syntax_.real, {{"digits", digits}});
    }

    std::string operator()(const std::string& value) const {
        std::string escaped;
        for (std::string_view rest = value; !rest.empty();) {
            const auto character = syntax_.character.empty() ? std::nullopt : text::first_character(rest);
            if (is_word_byte(rest[0]) || rest[0] == ' ') {
                escaped += rest[0];
            } else if (character) {
                escaped += fill(syntax_.character, {{"hex", fmt::format("{:08x}", std::uint32_t{character->code})}});
            } else {
                escaped += fill(syntax_.byte, {{"hex", fmt::format("{:02x}", static_cast<unsigned char>(rest[0]))}});
            }
            rest.remove_prefix(character ? character->length : 1);
        }
        return fill(syntax_.string, {{"text", escaped}});
    }

    std::string operator()(const std::vector<Value>& values) const {
        std::string items;
        for (const Value& value : values) items += (items.empty() ? "" : ", ") + std::visit(*this, value.held);
        return fill(syntax_.list, {{"items", items}});
    }

  private:
    const ConstantSyntax& syntax_;
};

}  // namespace

void check_constant_name(const std::string& name) {
    if (name.empty() || (name[0] >= '0' && name[0] <= '9') || !std::ranges::all_of(name, is_word_byte)) {
        throw BadRequest("{} cannot name a constant; use letters, digits and _, and no digit first",
                         text::quoted(name));
    }
}

std::string define_constants(const ConstantSyntax& syntax, const std::vector<Constant>& constants) {
    std::string source = syntax.header + "\n";
    for (const Constant& constant : constants) {
        check_constant_name(constant.name);
        const std::string value = std::visit(Speller(syntax), constant.value.held);
        source += fill(syntax.define, {{"name", constant.name}, {"value", value}}) + "\n";
    }
    return source;
}

std::string fill(std::string_view pattern, const std::map<std::string, std::string, std::less<>>& values) {
    std::string filled;
    while (!pattern.empty()) {
        const std::size_t end = pattern[0] == '{' ? pattern.find('}') : std::string_view::npos;
        const auto found = end == std::string_view::npos ? values.end() : values.find(pattern.substr(1, end - 1));
        filled += found == values.end() ? pattern.substr(0, 1) : found->second;
        pattern.remove_prefix(found == values.end() ? 1 : end + 1);
    }
    return filled;
}

}  // namespace bunker::language
