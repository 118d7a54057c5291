// The verdicts, which judging gives and a hole's example solutions expect.
#pragma once

#include <array>
#include <string_view>

namespace bunker::hole {

enum class Verdict { AC, WA, PE, TLE, MLE, OLE, RTE, CE, JE };

inline std::string_view name_of(Verdict verdict) {
    constexpr std::array names{"AC", "WA", "PE", "TLE", "MLE", "OLE", "RTE", "CE", "JE"};
    return names.at(static_cast<std::size_t>(verdict));
}

}  // namespace bunker::hole
