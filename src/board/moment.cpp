#include "board/moment.hpp"

#include <array>
#include <chrono>

#include "os/error.hpp"
#include "text/names.hpp"

namespace bunker::board {
namespace {

std::string written(const char* format, const std::tm& parts) {
    std::array<char, 64> text{};
    return {text.data(), std::strftime(text.data(), text.size(), format, &parts)};
}

}  // namespace

Moment parse_moment(const std::string& typed, DateAlone meaning) {
    const std::string bare(text::trimmed(typed));
    for (const std::string date : {"%F", "%FT%R", "%F %R", "%FT%T", "%F %T"}) {
        for (const std::string zone : {"", " %z"}) {
            std::tm parts{.tm_isdst = -1};
            const char* rest = strptime(bare.c_str(), (date + zone).c_str(), &parts);
            const auto day = std::chrono::year(parts.tm_year + 1900) / (parts.tm_mon + 1) / parts.tm_mday;
            if (rest == nullptr || *rest != '\0' || !day.ok() || parts.tm_year < 70) continue;
            if (date == "%F" && meaning == DateAlone::ends_the_day) ++parts.tm_mday;
            const long offset = parts.tm_gmtoff;
            return zone.empty() ? std::mktime(&parts) : timegm(&parts) - offset;
        }
    }
    throw BadRequest("\"{}\" is not a time such as 2030-01-31T17:00:00+01:00, or \"2030-01-31 17:00\"", typed);
}

std::string show_moment(Moment moment) {
    std::tm parts{};
    localtime_r(&moment, &parts);
    return written("%F %R %Z", parts);
}

std::string stamp_of(Moment moment) {
    std::tm parts{};
    gmtime_r(&moment, &parts);
    return written("%FT%TZ", parts);
}

}  // namespace bunker::board
