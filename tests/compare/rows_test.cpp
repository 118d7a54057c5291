// The rules and their messages, by example.
#include <catch2/catch.hpp>

#include "compare/compare.hpp"
#include "os/error.hpp"
#include "os/fd.hpp"

using namespace bunker;
using namespace bunker::compare;
using namespace std::literals;

namespace {

using Flags = std::vector<std::string>;

Outcome run(std::string_view mode, const Flags& flags, std::string_view output, std::string_view answer) {
    Stream got(output);
    Stream expected(answer);
    return compare::compare(parse_rule(mode, flags), got, expected);
}

struct Row {
    Flags flags;
    std::string output;
    std::string answer;
    bool equal;
};

void check_rows(std::string_view mode, const std::vector<Row>& rows) {
    for (const Row& row : rows) {
        CAPTURE(row.flags, row.output, row.answer);
        CHECK(run(mode, row.flags, row.output, row.answer).match == (row.equal ? Match::equal : Match::different));
    }
}

std::string times(std::size_t count, std::string_view text) {
    std::string all;
    while (count-- > 0) all += text;
    return all;
}

}  // namespace

TEST_CASE("exact trims what PHP trims, at the chosen ends of both sides") {
    const std::vector<Row> rows{
        {{}, "x", "x", true},
        {{"none"}, "x\n", "x", false},
        {{"trim"}, " \t\n\r\0\vx \t\n\r\0\v"s, "x", true},
        {{"trim"}, "x\f", "x", false},
        {{"trim"}, "\nx\t", " x\n", true},
        {{"trim"}, "x\r\ny", "x\ny", false},
        {{"ltrim"}, " x", "\nx", true},
        {{"ltrim"}, "x ", "x", false},
        {{"rtrim"}, "x ", "x\n\n", true},
        {{"rtrim"}, " x", "x", false},
        {{"rtrim"}, "x  y", "x ", false},
        {{"rtrim"}, " \n", "", true},
    };
    check_rows("exact", rows);
}

TEST_CASE("lines forgives only white space that ends a line or the file") {
    const std::vector<Row> rows{
        {{}, "x \t\r\ny\f\v", "x\ny\n", true},
        {{}, "x\n \n\n", "x", true},
        {{}, "x\n \ny", "x\n\ny", true},
        {{}, "x\n\ny", "x\ny", false},
        {{}, "\nx", "x", false},
        {{}, " x", "x", false},
        {{}, "x  y", "x y", false},
        {{}, "x\0"s, "x", false},
        {{}, "X", "x", false},
    };
    check_rows("lines", rows);
}

TEST_CASE("tokens compares words as the ICPC default validator does") {
    const std::vector<Row> rows{
        {{}, "\n yes\t\v\f\r\nNO", "YES no\n", true},
        {{}, "É", "é", false},
        {{}, "[", "{", false},
        {{}, "x y", "xy", false},
        {{}, "x y z", "x y", false},
        {{}, "1.0", "1", false},
        {{}, "x\0y"s, "x\0z"s, false},
        {{}, "x\0"s, "x", false},
        {{"case_sensitive"}, "Yes", "yes", false},
        {{"space_change_sensitive"}, "X y\n", "x Y\n", true},
        {{"space_change_sensitive"}, "x\ty", "x y", false},
        {{"space_change_sensitive"}, "x", "x\n", false},
        {{"space_change_sensitive", "float_tolerance", "0"}, "1.0 2\n", "1 2.00\n", true},
        {{"space_change_sensitive", "float_tolerance", "0"}, "1.0  2", "1 2", false},
    };
    check_rows("tokens", rows);
}

TEST_CASE("only decimal numbers get a tolerance") {
    const Flags wide{"float_tolerance", "1e9"};
    for (const char* number : {"2", "+2", "-2", "2.", ".2", "002.50", "2e3", "2.E+3", "-.2e-03"}) {
        check_rows("tokens", {{wide, number, "1", true}, {wide, "1", number, true}});
    }
    for (const char* word : {"inf", "nan", "0x1", "100e", "1e+", ".", "-", "e1", ".e1", "1.2.3", "1e1.0", "--1", "1,0",
                             "1f", "1e-100000000000000000"}) {
        check_rows("tokens", {{wide, word, "1", false}, {wide, "1", word, false}, {wide, word, word, true}});
    }
    check_rows("tokens", {{wide, "NaN INF", "nan inf", true}});
}

TEST_CASE("a tolerance includes its boundary and nothing beyond") {
    const Flags zero{"float_tolerance", "0"};
    const Flags absolute{"float_absolute_tolerance", "0.1"};
    const Flags relative{"float_relative_tolerance", "0.25"};
    const Flags either{"float_absolute_tolerance", "1", "float_relative_tolerance", "0.01"};
    const std::vector<Row> rows{
        {absolute, "1.1 0.9 -0.05", "1 1 0.05", true},
        {absolute, "1.1000000000000000000000000000001", "1", false},
        {absolute, "0.1", "-1e-99999999999999999", false},
        {absolute, "0.1", "1e-99999999999999999", true},
        {absolute, "9007199254740993", "9007199254740992", false},
        {relative, "-5 3", "-4 4", true},
        {relative, "4", "3", false},
        {relative, "1e-30", "0", false},
        {relative, "1.25e5000", "1e5000", true},
        {relative, "1.26e5000", "1e5000", false},
        {either, "2 1010", "1 1000", true},
        {either, "1011", "1000", false},
        {zero, "-0 3.14000000e-2 0e9999", "0.0 0.0314 0", true},
        {zero, "1e-4000", "0", false},
    };
    check_rows("tokens", rows);
}

TEST_CASE("digits past the thousandth never let a wrong number pass") {
    const Flags zero{"float_tolerance", "0"};
    const std::string threes = times(5000, "3");
    const std::string zeros = times(5000, "0");
    const std::vector<Row> rows{
        {zero, zeros + "7." + zeros, "7", true},
        {zero, "0." + zeros + "7e5001", "7" + zeros + "e-5000", true},
        {zero, "7." + zeros + "1", "7", false},
        {zero, threes + "E1", threes + "e1", true},
        {{"float_absolute_tolerance", "1"}, threes + "5", threes + "3", false},
        {{"float_absolute_tolerance", "1"}, "1." + zeros + "1", "0", false},
        {{"float_relative_tolerance", "1e-9"}, threes + "5", threes + "3", true},
        {{"float_absolute_tolerance", "1e-6"}, "0." + threes, "0.333333", true},
    };
    check_rows("tokens", rows);
}

TEST_CASE("diff-strict calls spacing what only diff-loose accepts") {
    using enum Match;
    const std::vector<std::tuple<std::string, std::string, Match>> rows{
        {"1 2\r\n3\n", "1 2\n3\r\n", equal},
        {"7\r\r\n", "7\r\n", spacing},
        {"7\r", "7", spacing},
        {"7", "7\n", spacing},
        {"1\t\v\f\r2 \n", "1 2\n", spacing},
        {"\t\t7\n", " 7\n", spacing},
        {"\n \n1\n\t\n2\n\n ", "1\n2\n", spacing},
        {"", " \n", spacing},
        {"1\n 2\n", "1\n2\n", different},
        {"1\n \n2\n", "1\n 2\n", different},
        {"12\n", "1 2\n", different},
        {"1\r2\n", "1\n2\n", different},
        {"1 \n2\n", "1 2\n", different},
        {"1 \nno\n", "1\nNo\n", different},
        {"1\n", "1\n2\n", different},
        // GNU diff gives other results for these: blank lines in different places on both sides, and NUL bytes.
        {"1\n\n\n2\n3\n", "1\n2\n\n\n3\n", spacing},
        {"1\0  2\n"s, "1\0 2\n"s, spacing},
        {"1\0\r\n"s, "1\0\n"s, equal},
    };
    for (const auto& [one, other, strict] : rows) {
        CAPTURE(one, other);
        CHECK(run("diff-strict", {}, one, other).match == strict);
        CHECK(run("diff-strict", {}, other, one).match == strict);
        CHECK(run("diff-loose", {}, one, other).match == (strict == different ? different : equal));
    }
}

TEST_CASE("the message names the first difference that counts, by its line in the output") {
    const std::vector<std::array<std::string, 4>> rows{
        {"lines", "1\n2\n3\n4", "1\r\n2\r\nFizz\r\n5", R"(line 3: expected "Fizz", got "3")"},
        {"lines", "1\n2", "1\n2\nFizz", R"(line 3: expected "Fizz", got the end of the output)"},
        {"lines", "1\n\n\n2\n", "1\n", R"(line 4: expected the end of the output, got "2")"},
        {"lines", "1\n", "1 2\n", R"(line 1: expected "1 2", got "1")"},
        {"lines", "\uFEFF1", "1", R"(line 1: expected "1", got "\u{feff}1")"},
        {"lines", "\x1b[2J\xff\"", "é", R"(line 1: expected "é", got "\x1b[2J\xff\"")"},
        {"exact", "1\r\n", "1\n", R"(line 1: expected "1", got "1\r")"},
        {"exact", "1", "1\n", R"(line 1: expected "1\n", got "1")"},
        {"exact", "1\n\n", "1\n", R"(line 2: expected the end of the output, got "\n")"},
        {"tokens", "1\n\n22 334 4", "1 22 335 5", R"(line 3: expected "335", got "334")"},
        {"tokens", "1 2", "1 2 3", R"(line 1: expected "3", got the end of the output)"},
        {"tokens", "1\n\n2", "1", R"(line 3: expected the end of the output, got "2")"},
        {"diff-loose", "1\n\n\n2\n", "1\n3\n", R"(line 4: expected "3", got "2")"},
        {"diff-loose", "1\n2\n", "1 2\n", R"(line 1: expected "1 2", got "1")"},
        {"diff-strict", "1\r\n2 \n3 \n", "1\n2\n3\n", R"(line 2: expected "2", got "2 ")"},
        {"diff-strict", "1 \n2\n", "1\n3\n", R"(line 2: expected "3", got "2")"},
    };
    for (const auto& [mode, output, answer, message] : rows) CHECK(run(mode, {}, output, answer).message == message);
}

TEST_CASE("a long line is shown as a window of whole characters") {
    const auto line = [](const char* middle) { return "\n" + times(100, "€") + middle + times(100, "€"); };
    const auto window = [](const char* middle) { return "...\"" + times(13, "€") + middle + times(13, "€") + "\"..."; };
    CHECK(run("lines", {}, line("é"), line("è")).message ==
          "line 2, byte 302: expected " + window("è") + ", got " + window("é"));
}

TEST_CASE("a failed read is an error, not the end of the output") {
    const os::Pipe pipe = os::make_pipe();
    Stream output(pipe.write.get(), "the output");
    Stream answer(""sv);
    CHECK_THROWS_WITH(compare::compare({}, output, answer), Catch::Contains("cannot read the output"));
}

TEST_CASE("a bad rule is refused with its cause") {
    const std::vector<std::tuple<std::string, Flags, std::string>> rows{
        {"token", {}, R"(did you mean "tokens"?)"},
        {"diff_loose", {}, R"(did you mean "diff-loose"?)"},
        {"exact", {"rtrin"}, R"(did you mean "rtrim"?)"},
        {"exact", {"ltrim", "rtrim"}, "exact takes one flag"},
        {"lines", {"trim"}, "lines takes no flags"},
        {"tokens", {"case-sensitive"}, R"(did you mean "case_sensitive"?)"},
        {"tokens", {"float_tolerance"}, "float_tolerance needs a number"},
        {"tokens", {"float_tolerance", "-1"}, R"(but got "-1")"},
        {"tokens", {"float_tolerance", "nan"}, R"(but got "nan")"},
        {"tokens", {"float_relative_tolerance", "1", "float_tolerance", "2"}, "already set to 1"},
    };
    for (const auto& [mode, flags, cause] : rows) {
        CHECK_THROWS_AS(parse_rule(mode, flags), BadRequest);
        CHECK_THROWS_WITH(parse_rule(mode, flags), Catch::Contains(cause));
    }
}

TEST_CASE("a rule's description tells its flags") {
    CHECK(describe(parse_rule("exact", {"rtrim"})) == "exact bytes, ignoring white space at the end");
    CHECK(describe(parse_rule("tokens", {"case_sensitive", "float_tolerance", "1e-6"})) ==
          "tokens, in the same letter case, numbers within 1e-6 absolute or 1e-6 relative");
}
