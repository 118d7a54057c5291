#include "judge/compile/warm_compile.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "cache/folders.hpp"
#include "judge/environment.hpp"
#include "judge/work_folder.hpp"
#include "language/catalog.hpp"
#include "language/regex.hpp"

namespace bunker::judge {
namespace {

constexpr cache::Section warm_folders{"toolchains", mib(1024)};
constexpr Bytes largest_folder = mib(512);
constexpr sandbox::Limits build_limits{
    .cpu = std::chrono::minutes(2), .wall = std::chrono::minutes(4), .memory = mib(2048), .processes = 256};

// The plain command does no more than the build and the warm command together. So it keeps to its limits if the warm
// command keeps to what the build has left of them.
std::string cost_of(const sandbox::Outcome& build) {
    const Duration wall = std::min(build.wall, build.cpu);  // any more was the host's load on that day
    return fmt::format("{} {} {}", build.cpu.count(), wall.count(), build.memory.count);
}

std::optional<sandbox::Limits> left_of(sandbox::Limits limits, const std::string& cost) {
    Duration::rep cpu = 0;
    Duration::rep wall = 0;
    Bytes memory;
    std::istringstream(cost) >> cpu >> wall >> memory.count;
    if (Duration(cpu) >= limits.cpu || Duration(wall) >= limits.wall || memory >= limits.memory) return std::nullopt;
    limits.cpu -= Duration(cpu);
    limits.wall -= Duration(wall);
    limits.memory = limits.memory - memory;
    return limits;
}

std::set<std::string> openings_of(std::string_view source, const language::Regex& opening) {
    std::set<std::string> found;
    for (;;) {
        const std::vector<std::string_view> next = opening.find_all(source, 1);
        if (next.empty() || next[0].empty()) return found;
        found.emplace(next[0]);
        source.remove_prefix(next[0].data() + next[0].size() - source.data());
    }
}

// Those that every source has, in an order that does not depend on theirs.
std::set<std::string> shared_openings(const language::Recipe& recipe, const std::string& pattern) {
    const language::Regex opening(R"(\A(?:)" + pattern + ")");
    std::optional<std::set<std::string>> shared;
    for (const language::NamedFile& file : recipe.files()) {
        if (!language::is_source(recipe.profile(), file.name)) continue;
        std::set<std::string> own = openings_of(file.content, opening);
        if (shared) std::erase_if(own, [&shared](const std::string& each) { return !shared->contains(each); });
        shared = std::move(own);
    }
    return shared.value_or(std::set<std::string>());
}

bool suits(const language::WarmCompile& warm, const language::Words& options) {
    if (warm.options.empty() || options.empty()) return true;
    const language::Regex allowed(R"(\A(?:)" + warm.options + R"()\z)");
    return std::ranges::all_of(options, [&allowed](const std::string& option) { return allowed.is_found_in(option); });
}

// The first that is of use for these files, with its build filled in.
std::optional<language::WarmCompile> choose_warm(const language::Recipe& recipe, const language::Compiler& compiler,
                                                 const std::string& standard) {
    const auto is_held = [&recipe](const std::string& text) {
        return std::ranges::any_of(recipe.files(), [&](const auto& file) { return file.content.contains(text); });
    };
    for (language::WarmCompile warm : compiler.warm) {
        if (!warm.when.empty() && std::ranges::none_of(warm.when, is_held)) continue;
        if (!suits(warm, recipe.compile_options())) continue;
        warm.build = language::fill(warm.build, {{"standard", standard}});
        if (warm.opening.empty()) return warm;
        const std::set<std::string> openings = shared_openings(recipe, warm.opening);
        warm.build.insert(warm.build.end(), openings.begin(), openings.end());
        if (!openings.empty()) return warm;
    }
    return std::nullopt;
}

// The step has no file of the submission's, and none of the hole's limits.
std::optional<cache::Contents> build(Runner& runner, const language::Root& root, const language::Invocation& invocation,
                                     const std::stop_token& cancel) {
    const StepResult result = runner.run({.root = root,
                                          .files = {},
                                          .invocation = invocation,
                                          .limits = build_limits,
                                          .is_build = true,
                                          .keep_work = true},
                                         cancel);
    if (!result.outcome.clean()) return std::nullopt;
    auto files = take_folder(result.work, ".", largest_folder);
    if (!files) return std::nullopt;
    cache::Contents contents{.note = cost_of(result.outcome)};
    for (auto& file : *files) contents.files.push_back({file.name, std::move(file.content), file.executable});
    return contents;
}

std::optional<cache::Folder> folder_for(Runner& runner, const language::Root& root, const language::Recipe& recipe,
                                        const language::WarmCompile& warm, const std::stop_token& cancel) {
    const language::Invocation invocation{
        .command = warm.build, .given = recipe.support(), .policy = {.name = language::build_policy}};
    cache::Key key;
    add_toolchain(key, root, recipe.profile(), recipe.support());
    key.add_all(warm.build);
    return cache::find_or_make(warm_folders, key.finish(), warm.after,
                               [&] { return build(runner, root, invocation, cancel); });
}

}  // namespace

std::optional<StepResult> compile_warm(Runner& runner, const language::Root& root, const language::Recipe& recipe,
                                       const language::Attempt& attempt, const std::stop_token& cancel) {
    std::optional<language::Compiler> compiler = recipe.profile().compiler;
    if (!compiler) return std::nullopt;
    const std::optional<language::WarmCompile> warm = choose_warm(recipe, *compiler, attempt.standard);
    if (!warm) return std::nullopt;
    const std::optional<cache::Folder> folder = folder_for(runner, root, recipe, *warm, cancel);
    if (!folder) return std::nullopt;
    const std::optional<sandbox::Limits> limits = left_of(compiler->limits, folder->note);
    if (!limits) return std::nullopt;

    language::Root warm_root = root;
    warm_root.mounts.push_back({sandbox::Mount::Kind::bind, std::string(sandbox::warm_folder), folder->path});
    compiler->command = warm->command;
    Step step{.root = warm_root,
              .files = borrowed(recipe.files()),
              .invocation = recipe.compile(*compiler, attempt),
              .limits = *limits,
              .is_build = true,
              .keep_work = true};
    try {
        StepResult result = runner.run(std::move(step), cancel);
        if (result.outcome.clean() && folder->is_intact()) return result;
    } catch (const Fault&) {  // the folder may have gone before it was mounted
        return std::nullopt;
    }
    return std::nullopt;
}

}  // namespace bunker::judge
