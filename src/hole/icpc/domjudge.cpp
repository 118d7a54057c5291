#include "hole/icpc/domjudge.hpp"

#include <sstream>

#include "text/names.hpp"

namespace bunker::hole::icpc {

namespace fs = std::filesystem;

namespace {

Duration parse_seconds(std::string_view typed, const std::string& where) {
    try {
        return text::parse_duration(text::trimmed(typed));
    } catch (const BadRequest& error) {
        throw BadRequest("{}: {}", where, error.what());
    }
}

std::string value_of(std::string_view typed) {
    typed = text::trimmed(typed);
    if (!typed.starts_with('"') && !typed.starts_with('\'')) {
        return std::string(text::trimmed(typed.substr(0, typed.find(';'))));
    }
    return std::string(typed.substr(1, typed.find(typed[0], 1) - 1));
}

std::optional<Duration> read_ini(Hole& hole, Package& package, const fs::path& file) {
    std::optional<Duration> limit;
    std::istringstream lines(config::read_settings_file(file));
    int number = 0;
    for (std::string line; std::getline(lines, line);) {
        const std::string where = fmt::format("{}:{}", file.string(), ++number);
        const std::size_t equals = line.find('=');
        if (equals == std::string::npos) continue;
        const std::string key = text::lower(text::trimmed(line.substr(0, equals)));
        const std::string value = value_of(line.substr(equals + 1));
        if (value.empty()) continue;
        if (key == "timelimit") limit = parse_seconds(value, where);
        if (key == "name") hole.title = value;
        if (key == "special_compare_args") package.validator_flags = text::words_in(value);
        if (key == "special_compare" || key == "special_run") {
            throw BadRequest(
                "{}: {} is not supported: it names a program on a DOMjudge server. Put that program in "
                "output_validators/",
                where, key);
        }
    }
    return limit;
}

}  // namespace

std::optional<Duration> read_domjudge_files(Hole& hole, Package& package) {
    const fs::path ini = package.find("domjudge-problem.ini");
    const fs::path plain = package.find(".timelimit");
    const std::optional<Duration> from_ini = ini.empty() ? std::nullopt : read_ini(hole, package, ini);
    if (plain.empty()) return from_ini;
    const Duration limit = parse_seconds(config::read_settings_file(plain), plain);
    if (from_ini.value_or(limit) != limit) {
        hole.warnings.push_back(
            fmt::format("{} states another time limit than {}, which is used", ini.string(), plain.string()));
    }
    return limit;
}

}  // namespace bunker::hole::icpc
