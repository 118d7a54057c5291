#include "judge/generate.hpp"

#include "hole/case_json.hpp"
#include "judge/program.hpp"
#include "judge/verdict.hpp"

namespace bunker::judge {
namespace {

constexpr sandbox::Limits generator_limits{
    .cpu = std::chrono::seconds(30), .wall = std::chrono::seconds(60), .memory = mib(2048), .output = mib(256)};

[[noreturn]] void fail(std::string_view what_happened, std::string_view log = {}) {
    constexpr std::size_t longest_log = 2000;
    log.remove_prefix(log.size() - std::min(log.size(), longest_log));
    while (log.ends_with('\n')) log.remove_suffix(1);
    throw HelperFault("generator", fmt::format("{}{}{}", what_happened, log.empty() ? "" : ":\n", log));
}

Program prepare(const hole::Helper& generator, const hole::Hole& hole) {
    try {
        language::Profile profile = profile_for(generator.language, generator.files);
        language::Root root = language::choose_root(language::automatic_root, profile, hole.paths);
        return {language::Recipe(std::move(profile), {}, generator.files), std::move(root)};
    } catch (const std::runtime_error& error) {
        fail(fmt::format("cannot run: {}", error.what()));
    }
}

std::string run_generator(Runner& runner, const hole::Helper& generator, const hole::Hole& hole, std::uint64_t seed) {
    Program program = prepare(generator, hole);
    const Program::Built built = program.compile(runner);
    if (!built.finding.passed()) fail("was not built: " + built.finding.message, built.log);
    StepResult result = runner.run(program.step(generator_limits, {std::to_string(seed)}, {}));
    if (!result.outcome.clean()) fail(finding_of(result.outcome, generator_limits).message, result.error);
    return std::move(result.output);
}

}  // namespace

std::vector<hole::Case> cases_for(Runner& runner, const hole::Hole& hole, std::uint64_t seed) {
    std::vector<hole::Case> cases = hole.cases;
    if (!hole.generator) return cases;

    const std::string output = run_generator(runner, *hole.generator, hole, seed);
    try {
        for (hole::Case& made : hole::cases_from_json_lines(output, hole.delivery, cases.size())) {
            cases.push_back(std::move(made));
        }
    } catch (const BadRequest& error) {
        fail(fmt::format("printed a bad case: {}", error.what()));
    }
    if (cases.size() == hole.cases.size()) fail("printed no case");
    return cases;
}

hole::Hole evaluate(Runner& runner, const hole::Hole& hole, std::uint64_t seed) {
    if (!hole.generator || !hole.from_output) return hole;
    const std::string output = run_generator(runner, *hole.generator, hole, seed);
    try {
        return hole.from_output(output);
    } catch (const BadRequest& error) {
        fail(fmt::format("gave a bad hole: {}", error.what()));
    }
}

}  // namespace bunker::judge
