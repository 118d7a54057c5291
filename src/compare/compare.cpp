// Every rule accepts identical bytes. So each comparator races over what the streams have in common, and thinks only
// where they part: it marks the place, steps over what the rule forgives, and either goes on or reports the mark.
// What it must know of the bytes behind it is folded into a state of fixed size.
#include "compare/compare.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "compare/decimal.hpp"
#include "compare/message.hpp"
#include "compare/spaces.hpp"

namespace bunker::compare {
namespace {

std::string_view common_prefix(std::string_view left, std::string_view right) {
    const std::size_t size = std::min(left.size(), right.size());
    std::size_t at = 0;
    for (std::uint64_t a = 0, b = 0; at + sizeof a <= size; at += sizeof a) {
        std::memcpy(&a, left.data() + at, sizeof a);
        std::memcpy(&b, right.data() + at, sizeof b);
        if (a == b) continue;
        const int bit = std::endian::native == std::endian::little ? std::countr_zero(a ^ b) : std::countl_zero(a ^ b);
        return left.substr(0, at + bit / 8);
    }
    while (at < size && left[at] == right[at]) ++at;
    return left.substr(0, at);
}

// The longest end of `bytes` whose every byte passes `test`.
std::string_view tail(std::string_view bytes, auto test) {
    return {std::find_if_not(bytes.rbegin(), bytes.rend(), test).base(), bytes.end()};
}

struct Pair {
    Stream& output;
    Stream& answer;

    // Moves to where the streams part, and marks it. False if they end together. `see` gets all the bytes on the way.
    bool find_mismatch(auto see) {
        for (bool more = true; more;) {
            const std::string_view left = output.available();
            const std::string_view right = answer.available();
            const std::string_view same = common_prefix(left, right);
            see(same);
            advance(same.size());
            more = !same.empty() && (same.size() == left.size() || same.size() == right.size());
        }
        mark();
        return !ended();
    }
    bool find_mismatch() {
        return find_mismatch([](std::string_view) {});
    }
    void advance(std::size_t count) {
        output.advance(count);
        answer.advance(count);
    }
    void skip(auto take) {
        output.skip(take);
        answer.skip(take);
    }
    void mark() {
        output.mark();
        answer.mark();
    }
    bool ended() { return output.ended() && answer.ended(); }
    bool either_ended() { return output.ended() || answer.ended(); }

    // Reports the marked places.
    Outcome difference(Quote quote) {
        return {Match::different, difference_message(output.marked(), answer.marked(), quote)};
    }

    // For when one stream has ended, and the other has passed white space since its mark to reach more text.
    // If that is on a later line, it says more than the line ending at the mark would.
    Outcome different_length(Quote quote) {
        Place got = output.marked();
        Place expected = answer.marked();
        mark();
        if (output.ended()) {
            if (Place missing = answer.marked(); missing.line > expected.line) {
                got = {.line = got.line + missing.line - expected.line};
                expected = std::move(missing);
            }
        } else if (Place extra = output.marked(); extra.line > got.line) {
            got = std::move(extra);
            expected = {};
        }
        return {Match::different, difference_message(got, expected, quote)};
    }
};

Outcome compare_exact(Pair both, Trim trim) {
    if (trim == Trim::left || trim == Trim::both) both.skip(is_trimmed);
    if (!both.find_mismatch()) return {};
    // Trimming the ends removes a mismatch only by removing all that follows it, on both sides.
    both.skip(is_trimmed);
    if (both.ended()) return trim == Trim::right || trim == Trim::both ? Outcome{} : both.difference(Quote::line);
    return both.either_ended() ? both.different_length(Quote::line) : both.difference(Quote::line);
}

Outcome compare_lines(Pair both) {
    while (both.find_mismatch()) {
        both.skip(is_space_in_line);
        if (both.output.peek() == '\n' && both.answer.peek() == '\n') continue;
        both.skip(is_space);
        if (both.ended()) break;
        return both.either_ended() ? both.different_length(Quote::line_text) : both.difference(Quote::line_text);
    }
    return {};
}

// All that diff-loose sees of the white space since the last word. A file starts as if after a line feed.
class Gap {
  public:
    // False for a byte that is not white space.
    bool take(int byte) {
        if (!is_space(byte)) return false;
        new_line_ |= byte == '\n';
        ends_in_space_ = byte != '\n';
        return true;
    }
    void see(std::string_view bytes) {
        const std::string_view spaces = tail(bytes, is_space);
        if (spaces.size() < bytes.size()) new_line_ = ends_in_space_ = false;
        for (const char byte : spaces) take(byte);
    }
    Gap continued_in(Stream& stream) const {
        Gap gap = *this;
        stream.skip([&gap](int byte) { return gap.take(byte); });
        return gap;
    }
    bool new_line() const { return new_line_; }
    bool operator==(const Gap&) const = default;

  private:
    bool new_line_ = true;
    bool ends_in_space_ = false;
};

Outcome compare_loose(Pair both, Gap gap) {
    while (both.find_mismatch([&gap](std::string_view same) { gap.see(same); })) {
        const Gap got = gap.continued_in(both.output);
        const Gap expected = gap.continued_in(both.answer);
        if (both.ended()) break;
        if (both.either_ended()) return both.different_length(Quote::line_text);
        if (got == expected && both.output.peek() == both.answer.peek()) continue;
        if (got.new_line() == expected.new_line()) both.mark();
        return both.difference(Quote::line_text);
    }
    return {};
}

// Steps over the CR of a CRLF that faces a bare LF. After a CR in common, that LF is not bare.
bool skip_carriage_return(Stream& stream, Stream& other) {
    if (stream.peek() != '\r' || stream.peek(1) != '\n' || other.peek() != '\n' || other.previous() == '\r') {
        return false;
    }
    stream.advance(1);
    return true;
}

Outcome compare_strict(Pair both) {
    Gap gap;
    while (both.find_mismatch([&gap](std::string_view same) { gap.see(same); })) {
        if (skip_carriage_return(both.output, both.answer) || skip_carriage_return(both.answer, both.output)) continue;
        Outcome spacing{Match::spacing, both.difference(Quote::line).message};
        const Outcome loose = compare_loose(both, gap);
        return loose.match == Match::equal ? spacing : loose;
    }
    return {};
}

constexpr auto is_in_token = [](int byte) { return byte != Stream::end && !is_space(byte); };

int lower(int byte) {
    return byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte;
}

// Reads the rest of a token whose start `reader` has had.
std::optional<Decimal> finish_number(DecimalReader reader, Stream& stream) {
    stream.skip([&reader](int byte) { return !is_space(byte) && reader.take(static_cast<char>(byte)); });
    return reader.number();
}

// For when one stream has ended, and the other stands at a token.
Outcome different_token_count(Pair both) {
    both.mark();
    Place got = both.output.marked();
    Place expected = both.answer.marked();
    got.before = expected.before = "";  // a token that touches the end has been matched already
    return {Match::different, difference_message(got, expected, Quote::token)};
}

Outcome compare_tokens(Pair both, const Rule& rule) {
    const std::optional<Decimal> absolute = parse_decimal(rule.absolute_tolerance);
    const std::optional<Decimal> relative = parse_decimal(rule.relative_tolerance);
    DecimalReader start;  // has read the present token, as far as the streams agree on it
    const auto see = [&](std::string_view same) {
        if (!absolute && !relative) return;
        const std::string_view token = tail(same, [](char byte) { return !is_space(byte); });
        if (token.size() < same.size()) start = {};
        start.take(token);
    };
    const auto numbers_agree = [&] {
        const auto expected = finish_number(start, both.answer);
        const auto got = finish_number(start, both.output);
        return expected && got &&
               ((absolute && within_absolute(*got, *expected, *absolute)) ||
                (relative && within_relative(*got, *expected, *relative)));
    };

    while (both.find_mismatch(see)) {
        const int got = both.output.peek();
        const int expected = both.answer.peek();
        const bool tokens_differ = is_in_token(both.output.previous()) ? is_in_token(got) || is_in_token(expected)
                                                                       : is_in_token(got) && is_in_token(expected);
        if (!tokens_differ) {
            if (rule.space_change_sensitive) return both.difference(Quote::line);
            both.skip(is_space);
            if (both.output.ended() != both.answer.ended()) return different_token_count(both);
            start = {};
        } else if (!rule.case_sensitive && lower(got) == lower(expected)) {
            start.take(static_cast<char>(got));
            both.advance(1);
        } else if (!(absolute || relative) || !numbers_agree()) {
            return both.difference(Quote::token);
        }
    }
    return {};
}

}  // namespace

Outcome compare(const Rule& rule, Stream& output, Stream& answer) {
    const Pair both{output, answer};
    switch (rule.mode) {
        case Mode::exact:
            return compare_exact(both, rule.trim);
        case Mode::lines:
            return compare_lines(both);
        case Mode::tokens:
            return compare_tokens(both, rule);
        case Mode::diff_strict:
            return compare_strict(both);
        case Mode::diff_loose:
            return compare_loose(both, {});
    }
    std::unreachable();
}

}  // namespace bunker::compare
