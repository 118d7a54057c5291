// The streaming comparators against plain models that hold whole strings, on seeded random input.
#include <fmt/format.h>

#include <catch2/catch.hpp>
#include <map>
#include <random>
#include <sstream>

#include "compare/compare.hpp"
#include "os/fd.hpp"
#include "text/names.hpp"
#include "text/unicode.hpp"

using namespace bunker;
using namespace bunker::compare;
using namespace std::literals;

namespace {

using Strings = std::vector<std::string>;
constexpr std::string_view spaces = " \t\n\v\f\r";
constexpr std::string_view trimmed = " \t\n\v\r\0"sv;

std::string left_trim(std::string text, std::string_view set) {
    return text.erase(0, text.find_first_not_of(set));
}

std::string right_trim(std::string text, std::string_view set) {
    return text.erase(text.find_last_not_of(set) + 1);
}

Strings lines_of(const std::string& text) {
    Strings lines;
    std::istringstream reader(right_trim(text, spaces));
    for (std::string line; std::getline(reader, line);) lines.push_back(right_trim(line, spaces));
    return lines;
}

// Tokens, and the runs of white space between them.
Strings runs_of(const std::string& text) {
    Strings runs;
    for (const char byte : text) {
        if (runs.empty() || spaces.contains(byte) != spaces.contains(runs.back()[0])) runs.emplace_back();
        runs.back() += byte;
    }
    return runs;
}

std::string loose_form(const std::string& text) {
    std::string form;
    for (const std::string& line : lines_of(text)) {
        for (const std::string& run : runs_of(line)) form += spaces.contains(run[0]) ? " " : run;
        if (!line.empty()) form += '\n';
    }
    return form;
}

// Texts are equal under a rule without tolerance when their forms are.
Strings form_of(const Rule& rule, std::string text) {
    if (rule.mode == Mode::lines) return lines_of(text);
    if (rule.mode == Mode::diff_loose) return {loose_form(text)};
    if (rule.mode == Mode::tokens) {
        Strings runs = runs_of(rule.case_sensitive ? text : text::lower(text));
        std::erase_if(runs, [&](const auto& run) { return !rule.space_change_sensitive && spaces.contains(run[0]); });
        return runs;
    }
    if (rule.mode == Mode::diff_strict) {
        for (auto at = text.find("\r\n"); at != std::string::npos; at = text.find("\r\n", at)) text.erase(at, 1);
    }
    if (rule.trim == Trim::left || rule.trim == Trim::both) text = left_trim(text, trimmed);
    if (rule.trim == Trim::right || rule.trim == Trim::both) text = right_trim(text, trimmed);
    return {text};
}

Match model(const Rule& rule, const std::string& output, const std::string& answer) {
    if (form_of(rule, output) == form_of(rule, answer)) return Match::equal;
    return rule.mode == Mode::diff_strict && loose_form(output) == loose_form(answer) ? Match::spacing
                                                                                      : Match::different;
}

class Dice {
  public:
    int below(std::size_t limit) { return static_cast<int>(engine_() % limit); }
    int between(int low, int high) { return low + below(high - low + 1); }

    // Now and then longer than all that a stream keeps of its past.
    std::string piece() {
        static const Strings pieces{" ", " ", "\n", "\n", "\r\n", "\r", "\t", "\f", "\0"s, "a", "A", "b", "é"};
        const std::string& one = pieces[below(pieces.size())];
        return below(20) == 0 ? std::string(below(300), one[0]) : one;
    }

    // Two texts that are nearly the same.
    std::pair<std::string, std::string> texts() {
        std::string one;
        std::string other;
        for (int count = below(10); count > 0; --count) {
            const std::string shared = piece();
            one += below(10) == 0 ? piece() : shared;
            other += below(10) == 0 ? shared + piece() : shared;
        }
        return below(2) == 0 ? std::pair(one, other) : std::pair(other, one);
    }

    // One of the many ways to write a number of thousandths.
    std::string spell(long thousandths) {
        const int zeros = below(3);
        std::string digits =
            std::string(below(3), '0') + std::to_string(std::abs(thousandths)) + std::string(zeros, '0');
        const int decimals = below(digits.size() + 1);
        if (decimals > 0 || below(2) == 0) digits.insert(digits.size() - decimals, ".");
        const int exponent = decimals - zeros - 3;
        const char* sign = thousandths < 0 ? "-" : below(4) == 0 ? "+" : "";
        return sign + digits + (exponent == 0 ? "" : fmt::format("{}{}", "eE"[below(2)], exponent));
    }

  private:
    std::mt19937 engine_{7};
};

// Compares in memory, and requires the same outcome from files that are read a few bytes at a time.
Outcome run_both_ways(const Rule& rule, const std::string& output, const std::string& answer, Dice& dice) {
    Stream whole_output(output);
    Stream whole_answer(answer);
    Outcome whole = compare::compare(rule, whole_output, whole_answer);

    const os::Fd output_file = os::sealed_copy(output);
    const os::Fd answer_file = os::sealed_copy(answer);
    Stream output_pieces(output_file.get(), "output", dice.between(1, 3));
    Stream answer_pieces(answer_file.get(), "answer", dice.between(1, 70));
    const Outcome in_pieces = compare::compare(rule, output_pieces, answer_pieces);
    REQUIRE(in_pieces.match == whole.match);
    REQUIRE(in_pieces.message == whole.message);
    return whole;
}

}  // namespace

TEST_CASE("each rule agrees with its model, however the bytes arrive") {
    const Rule rule =
        GENERATE(parse_rule("exact", {}), parse_rule("exact", {"ltrim"}), parse_rule("exact", {"rtrim"}),
                 parse_rule("exact", {"trim"}), parse_rule("lines", {}), parse_rule("diff-strict", {}),
                 parse_rule("diff-loose", {}), parse_rule("tokens", {}), parse_rule("tokens", {"case_sensitive"}),
                 parse_rule("tokens", {"space_change_sensitive"}), parse_rule("tokens", {"float_tolerance", "1"}));
    Dice dice;
    std::map<Match, int> seen;
    for (int round = 0; round < 4000; ++round) {
        const auto [output, answer] = dice.texts();
        CAPTURE(describe(rule), text::quoted(output), text::quoted(answer));
        const Outcome outcome = run_both_ways(rule, output, answer, dice);
        REQUIRE(outcome.match == model(rule, output, answer));
        REQUIRE(outcome.message.empty() == (outcome.match == Match::equal));
        ++seen[outcome.match];
        if (outcome.match == Match::equal) continue;

        const std::string_view sides = std::string_view(outcome.message).substr(outcome.message.find("expected ") + 9);
        const std::size_t middle = sides.find(", got ");
        REQUIRE(sides.substr(0, middle) != sides.substr(middle + 6));
    }
    CHECK(seen[Match::equal] > 500);
    CHECK(seen[Match::different] > 500);
}

TEST_CASE("tolerances agree with integer arithmetic, however the numbers are written") {
    Dice dice;
    int accepted = 0;
    for (int round = 0; round < 10000; ++round) {
        const long absolute = dice.below(2) == 0 ? dice.below(30) : -1;
        const long relative = absolute < 0 || dice.below(2) == 0 ? dice.below(1500) : -1;
        const Rule rule{.mode = Mode::tokens,
                        .absolute_tolerance = absolute < 0 ? "" : dice.spell(absolute),
                        .relative_tolerance = relative < 0 ? "" : dice.spell(relative)};
        std::string output;
        std::string answer;
        bool within = true;
        for (int count = 0; count < 2; ++count) {
            const long expected = dice.between(-20, 20) * (dice.below(2) == 0 ? 1L : 500L);
            const long allowed = std::max(absolute, relative * std::abs(expected) / 1000);
            const long error = (allowed + dice.between(-1, 1)) * dice.between(-1, 1);
            within = within && (std::abs(error) <= absolute ||
                                (relative >= 0 && std::abs(error) * 1000 <= relative * std::abs(expected)));
            output += dice.spell(expected + error) + "\n";
            answer += dice.spell(expected) + " ";
        }
        CAPTURE(describe(rule), output, answer);
        REQUIRE((run_both_ways(rule, output, answer, dice).match == Match::equal) == within);
        accepted += within ? 1 : 0;
    }
    CHECK(accepted > 2000);
    CHECK(accepted < 8000);
}
