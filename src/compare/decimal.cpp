#include "compare/decimal.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <limits>
#include <vector>

namespace bunker::compare {
namespace {

// Small enough that sums of exponents and lengths cannot overflow.
constexpr std::int64_t largest_exponent = 99'999'999'999'999'999;

// The number `weight` times 0.DIGITS times ten to the `exponent`.
struct Term {
    int weight;
    std::string_view digits;
    std::int64_t exponent;
};

// Adds column by column from the most significant, until the columns that remain cannot change the sign.
bool sum_is_negative(const std::vector<Term>& terms) {
    constexpr std::int64_t none = std::numeric_limits<std::int64_t>::min();
    int weights = 0;
    for (const Term& term : terms) weights += std::abs(term.weight);
    int sum = 0;
    for (std::int64_t column = std::numeric_limits<std::int64_t>::max() / 2; column != none;) {
        sum *= 10;
        std::int64_t next_digit = none;
        for (const Term& term : terms) {
            const std::int64_t index = term.exponent - column;
            if (index >= 0 && index < std::ssize(term.digits)) sum += term.weight * (term.digits[index] - '0');
            if (index + 1 < std::ssize(term.digits)) next_digit = std::max(next_digit, term.exponent);
        }
        if (std::abs(sum) >= weights) break;
        // With nothing carried, empty columns can be jumped: there may be 10^17 of them.
        column = sum == 0 ? std::min(column - 1, next_digit) : column - 1;
    }
    return sum < 0;
}

// Whether |output - answer| is at most the sum of `allowed`.
bool within(const Decimal& output, const Decimal& answer, std::vector<Term> allowed) {
    for (const Decimal* number : {&output, &answer}) {
        if (number->cut) allowed.push_back({-1, "1", number->exponent - std::ssize(number->digits) + 1});
    }
    for (const int sign : {1, -1}) {
        allowed.push_back({output.negative ? -sign : sign, output.digits, output.exponent});
        allowed.push_back({answer.negative ? sign : -sign, answer.digits, answer.exponent});
        if (sum_is_negative(allowed)) return false;
        allowed.resize(allowed.size() - 2);
    }
    return true;
}

}  // namespace

bool DecimalReader::take(char byte) {
    part_ = after(byte);
    return part_ != Part::no_number;
}

void DecimalReader::take(std::string_view bytes) {
    for (const char byte : bytes) {
        if (!take(byte)) return;
    }
}

DecimalReader::Part DecimalReader::after(char byte) {
    const bool is_digit = byte >= '0' && byte <= '9';
    const bool is_sign = byte == '+' || byte == '-';
    switch (part_) {
        case Part::start:
            significand_.negative = byte == '-';
            if (is_sign) return Part::whole;
            [[fallthrough]];
        case Part::whole:
            if (byte == '.') return Part::fraction;
            [[fallthrough]];
        case Part::fraction:
            if (!is_digit) return has_digit_ && (byte == 'e' || byte == 'E') ? Part::exponent_start : Part::no_number;
            take_digit(byte);
            return part_ == Part::fraction ? Part::fraction : Part::whole;
        case Part::exponent_start:
            exponent_negative_ = byte == '-';
            if (is_sign) return Part::exponent_sign;
            [[fallthrough]];
        case Part::exponent_sign:
        case Part::exponent:
            if (!is_digit) break;
            exponent_ = exponent_ * 10 + (byte - '0');
            if (exponent_ <= largest_exponent) return Part::exponent;
            break;
        case Part::no_number:
            break;
    }
    return Part::no_number;
}

void DecimalReader::take_digit(char digit) {
    has_digit_ = true;
    if (part_ != Part::fraction) ++significand_.exponent;
    if (significand_.digits.empty() && digit == '0') {
        --significand_.exponent;
    } else if (significand_.digits.size() < Decimal::most_digits) {
        significand_.digits += digit;
    } else if (digit != '0') {
        significand_.cut = true;
    }
}

std::optional<Decimal> DecimalReader::number() const {
    if (!has_digit_ || (part_ != Part::whole && part_ != Part::fraction && part_ != Part::exponent)) return {};
    Decimal value = significand_;
    value.exponent += exponent_negative_ ? -exponent_ : exponent_;
    return value;
}

std::optional<Decimal> parse_decimal(std::string_view text) {
    DecimalReader reader;
    reader.take(text);
    return reader.number();
}

bool within_absolute(const Decimal& output, const Decimal& answer, const Decimal& tolerance) {
    return within(output, answer, {{1, tolerance.digits, tolerance.exponent}});
}

bool within_relative(const Decimal& output, const Decimal& answer, const Decimal& tolerance) {
    // The rows of a long multiplication.
    std::vector<Term> rows;
    std::int64_t exponent = answer.exponent + tolerance.exponent;
    for (const char digit : tolerance.digits) {
        --exponent;
        if (digit != '0') rows.push_back({digit - '0', answer.digits, exponent});
    }
    return within(output, answer, std::move(rows));
}

}  // namespace bunker::compare
