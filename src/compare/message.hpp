// Puts a difference into words.
#pragma once

#include <string>

#include "compare/stream.hpp"

namespace bunker::compare {

// What is quoted around a difference. `line_text` leaves out trailing white space, for the rules that ignore it.
enum class Quote { line, line_text, token };

// line 3: expected "Fizz", got "3"
std::string difference_message(const Place& output, const Place& answer, Quote quote);

}  // namespace bunker::compare
