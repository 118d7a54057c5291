// bunker diff-strict and diff-loose: Seele's two commands, with their file names and exit statuses.
#include "commands.hpp"
#include "compare/compare.hpp"
#include "os/file.hpp"

namespace bunker::cli {
namespace {

int diff(Arguments arguments, const std::string& mode, const std::string& statuses) {
    const compare::Rule rule = compare::parse_rule(mode, {});
    Parser("bunker " + mode,
           "Compare user.out with standard.out, in this folder: " + compare::describe(rule) + ".\n" + statuses,
           "./solution < 1.in > user.out && cp 1.ans standard.out && bunker " + mode)
        .parse(arguments);

    const os::Fd output_file = os::open_file("user.out");
    const os::Fd answer_file = os::open_file("standard.out");
    compare::Stream output(output_file.get(), "user.out");
    compare::Stream answer(answer_file.get(), "standard.out");
    const compare::Outcome outcome = compare::compare(rule, output, answer);
    if (outcome.match != compare::Match::equal) print(outcome.message + "\n");
    return compare::diff_status(outcome.match);
}

}  // namespace

int diff_strict_command(Arguments arguments) {
    return diff(arguments, "diff-strict",
                "Exits 0 if they are equal, 9 if only the spacing differs, 8 if more does, and 1 on trouble.");
}

int diff_loose_command(Arguments arguments) {
    return diff(arguments, "diff-loose", "Exits 0 if they are equal, 8 if they differ, and 1 on trouble.");
}

}  // namespace bunker::cli
