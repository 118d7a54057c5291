#include "judge/jury.hpp"

#include <random>

namespace bunker::judge {
namespace {

constexpr sandbox::Limits generator_limits{
    .cpu = std::chrono::seconds(30), .wall = std::chrono::seconds(60), .memory = mib(2048), .output = mib(256)};

hole::Hole generate(Runner& runner, const hole::Hole& hole, const Program& program, std::uint64_t seed) {
    const std::string role = "generator";
    const std::string output = run_helper(runner, role, program.step(generator_limits, {std::to_string(seed)}, {}));
    if (output.empty() && !hole.generates_rules) throw HelperFault(role, "printed no case");
    try {
        return hole.with_generated(hole, output);
    } catch (const BadRequest& error) {
        throw HelperFault(role, fmt::format("gave a bad hole: {}", error.what()));
    }
}

Panel build_panel(Runner& runner, const hole::Hole& hole) {
    Panel panel;
    for (const hole::Checker& checker : hole.checkers) {
        panel.checkers.push_back(build_helper(runner, "checker", checker.program, hole));
    }
    if (hole.interactor) panel.interactor = build_helper(runner, "interactor", hole.interactor->program, hole);
    if (hole.scoring && hole.scoring->grader)
        panel.grader = build_helper(runner, "grader", *hole.scoring->grader, hole);
    return panel;
}

}  // namespace

Jury::Jury(hole::Hole hole, std::optional<std::uint64_t> seed) : stated_(std::move(hole)), seed_(seed) {
    if (!seed_ && stated_.generator) seed_ = std::random_device()();
}

Jury::Jury(hole::Hole hole, std::optional<std::uint64_t> seed, const Jury& earlier) : Jury(std::move(hole), seed) {
    lasting_ = earlier.lasting_;
}

const hole::Hole& Jury::hole(Runner& runner) {
    if (!stated_.generator) return stated_;
    const hole::Helper& generator = *stated_.generator;
    const Program& program =
        lasting_->generator.get([&] { return build_helper(runner, "generator", generator, stated_); });
    return generated_.get([&] { return generate(runner, stated_, program, seed_.value_or(0)); });
}

const Panel& Jury::panel(Runner& runner) {
    return lasting_->panel.get([&] { return build_panel(runner, hole(runner)); });
}

}  // namespace bunker::judge
