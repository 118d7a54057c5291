#include "language/constants.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "language/placeholders.hpp"
#include "os/error.hpp"
#include "text/unicode.hpp"

namespace bunker::language {
namespace {

bool is_word_byte(char c) {
    return c == '_' || (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

class Speller {
  public:
    Speller(const ConstantSyntax& syntax, std::string_view name) : syntax_(syntax), name_(name) {}

    std::string operator()(bool value) const { return value ? syntax_.yes : syntax_.no; }

    std::string operator()(std::int64_t value) const {
        return fill(value == INT64_MIN ? syntax_.lowest_integer : syntax_.integer, {{"digits", std::to_string(value)}});
    }

    std::string operator()(double value) const {
        std::string digits = fmt::to_string(value);
        if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
        return fill(syntax_.real, {{"digits", digits}});
    }

    std::string operator()(const std::string& value) const {
        if (!syntax_.nul && value.contains('\0')) refuse("a NUL byte");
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
        if (syntax_.list.empty()) refuse("a list");
        std::string items;
        for (const Value& value : values) {
            if (!syntax_.nested_lists && std::holds_alternative<std::vector<Value>>(value.held)) {
                refuse("a list in a list");
            }
            items += (items.empty() ? "" : syntax_.separator) + std::visit(*this, value.held);
        }
        return fill(syntax_.list, {{"items", items}});
    }

  private:
    [[noreturn]] void refuse(std::string_view what) const {
        throw BadRequest("the constant {} holds {}, which this language cannot take", name_, what);
    }

    const ConstantSyntax& syntax_;
    std::string_view name_;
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
        const std::string value = std::visit(Speller(syntax, constant.name), constant.value.held);
        source += fill(syntax.define, {{"name", constant.name}, {"value", value}}) + "\n";
    }
    return source;
}

}  // namespace bunker::language
