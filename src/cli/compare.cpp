// bunker compare: a comparator alone, on two files.
#include "compare/compare.hpp"

#include <unistd.h>

#include "commands.hpp"
#include "os/error.hpp"
#include "os/file.hpp"

namespace bunker::cli {
namespace {

struct Input {
    explicit Input(const std::string& path)
        : file(path == "-" ? os::Fd() : os::open_file(path)),
          stream(file ? file.get() : STDIN_FILENO, file ? path : "standard input") {}

    os::Fd file;
    compare::Stream stream;
};

}  // namespace

int compare_command(Arguments arguments) {
    std::string mode;
    std::string output_path;
    std::string answer_path;
    std::vector<std::string> flags;
    Parser parser("bunker compare",
                  "Compare an output with its answer, and print the first difference.\n"
                  "Exits 0 if they are equal, 1 if they differ, and 2 on trouble.",
                  "./solution < 1.in | bunker compare tokens - 1.ans float_tolerance 1e-6");
    parser.required("MODE", mode, "exact, lines, tokens, diff-strict or diff-loose");
    parser.required("OUTPUT", output_path, "What the program printed; - is standard input");
    parser.required("ANSWER", answer_path, "What it should have printed; - is standard input");
    parser.rest("FLAG", flags,
                "For exact: trim, ltrim, rtrim or none\n"
                "For tokens: case_sensitive, space_change_sensitive, float_tolerance E,\n"
                "float_absolute_tolerance E, float_relative_tolerance E");
    parser.parse(arguments);

    const compare::Rule rule = compare::parse_rule(mode, flags);
    if (output_path == "-" && answer_path == "-") throw BadRequest("only one of OUTPUT and ANSWER can be -");
    Input output(output_path);
    Input answer(answer_path);
    const compare::Outcome outcome = compare::compare(rule, output.stream, answer.stream);
    if (outcome.match == compare::Match::equal) return 0;
    print(outcome.message + "\n");
    return 1;
}

}  // namespace bunker::cli
