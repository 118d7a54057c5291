// Decimal numbers of any length, read a piece at a time and compared without rounding.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace bunker::compare {

// The number 0.DIGITS times ten to the `exponent`.
struct Decimal {
    static constexpr std::size_t most_digits = 1000;

    bool negative = false;
    std::string digits;  // the first is not 0, so zero has none
    std::int64_t exponent = 0;
    bool cut = false;  // a digit other than 0 came after the last one kept
};

// Follows the ICPC grammar, in which inf, nan and hexadecimal floats are no numbers.
class DecimalReader {
  public:
    // False once the text cannot become a number.
    bool take(char byte);
    void take(std::string_view bytes);
    std::optional<Decimal> number() const;

  private:
    enum class Part { start, whole, fraction, exponent_start, exponent_sign, exponent, no_number };

    Part after(char byte);
    void take_digit(char digit);

    Part part_ = Part::start;
    bool has_digit_ = false;
    Decimal significand_;
    bool exponent_negative_ = false;
    std::int64_t exponent_ = 0;
};

std::optional<Decimal> parse_decimal(std::string_view text);

// Whether |output - answer| <= tolerance, and <= tolerance * |answer|. Where digits were cut, these are true only
// if they would be whatever those digits were.
bool within_absolute(const Decimal& output, const Decimal& answer, const Decimal& tolerance);
bool within_relative(const Decimal& output, const Decimal& answer, const Decimal& tolerance);

}  // namespace bunker::compare
