#include "judge/program.hpp"

#include <algorithm>

#include "judge/verdict.hpp"
#include "judge/work_folder.hpp"
#include "language/catalog.hpp"
#include "text/names.hpp"

namespace bunker::judge {

constexpr Bytes largest_program = mib(256);

language::Profile profile_for(const std::string& language, const std::vector<language::NamedFile>& files) {
    return text::lower(language) == "auto" ? language::guess_profile(files) : language::load_profile(language);
}

Program::Built Program::compile(Runner& runner) {
    const auto& compiler = recipe_.profile().compiler;
    if (!compiler) return {};
    const StepResult result = runner.run({.root = root_,
                                          .files = recipe_.files(),
                                          .invocation = recipe_.compile(*compiler),
                                          .limits = compiler->limits,
                                          .keep_work = true});
    Built built{.finding = compile_finding(result, *compiler), .log = result.error + result.output};
    if (built.finding.passed()) built.finding = take_outputs(result.work, *compiler);
    return built;
}

Finding Program::compile_finding(const StepResult& result, const language::Compiler& compiler) const {
    sandbox::Outcome outcome = result.outcome;
    if (outcome.stop == sandbox::Stop::none && !outcome.clean() && ran_out_of_memory(result.error)) {
        outcome.stop = sandbox::Stop::memory;
    }
    Finding finding = finding_of(outcome, compiler.limits);
    if (finding.passed()) return finding;
    if (finding.reason == "exit_code") return {Verdict::CE, "compile_error", "the source does not compile"};
    return {finding.verdict == Verdict::JE ? Verdict::JE : Verdict::CE, finding.reason,
            "the compiler " + finding.message};
}

Finding Program::take_outputs(const os::Fd& work, const language::Compiler& compiler) {
    Bytes total;
    for (const std::string& name : compiler.outputs) {
        auto file = take_file(work, name, largest_program - total);
        if (!file) return {Verdict::CE, "compile_error", fmt::format("the compiler left no file {}", name)};
        total += Bytes{file->content.size()};
        if (total > largest_program) {
            return {Verdict::CE, "output",
                    fmt::format("the compiled program is larger than {}", text::show(largest_program))};
        }
        outputs_.push_back(*std::move(file));
    }
    return {};
}

Step Program::step(const sandbox::Limits& limits, const std::vector<std::string>& arguments,
                   const std::vector<language::Constant>& constants) const {
    return {.root = root_,
            .files = outputs_.empty() ? recipe_.files() : outputs_,
            .invocation = recipe_.run(limits.memory, arguments, constants),
            .limits = limits};
}

bool Program::is_to_blame_for(int start_error) const {
    const std::string& command = recipe_.profile().command.at(0);
    const bool compiled = std::ranges::any_of(outputs_, [&](const auto& file) { return "./" + file.name == command; });
    const bool hosts_fault =
        start_error == ENOMEM || start_error == EAGAIN || start_error == ENFILE || start_error == E2BIG;
    return start_error != 0 && compiled && !hosts_fault;
}

bool Program::ran_out_of_memory(std::string_view error) const {
    return std::ranges::any_of(recipe_.profile().out_of_memory,
                               [error](const std::string& words) { return error.contains(words); });
}

}  // namespace bunker::judge
