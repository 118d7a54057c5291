#include "judge/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "judge/generate.hpp"
#include "judge/verdict.hpp"
#include "language/catalog.hpp"
#include "sandbox/host_limits.hpp"
#include "text/names.hpp"
#include "text/saved.hpp"
#include "text/unicode.hpp"

namespace bunker::judge {
namespace {

using language::NamedFile;
using language::Profile;

std::vector<NamedFile> as_entered(std::vector<NamedFile> files, bool golf) {
    for (NamedFile& file : files) {
        if (golf) file.content.resize(text::without_final_line_ending(file.content).size());
    }
    return files;
}

Size size_of(const std::vector<NamedFile>& files) {
    Size size;
    for (const NamedFile& file : files) {
        const auto characters = text::count_characters(file.content);
        size.bytes += file.content.size();
        size.characters = size.characters && characters ? std::optional(*size.characters + *characters) : std::nullopt;
    }
    return size;
}

void check_features(const hole::Hole& hole, const Profile& profile, std::vector<std::string>& warnings) {
    for (const std::string& feature : hole.rules.disabled_features) {
        if (profile.features.contains(feature)) continue;
        std::vector<std::string> known;
        for (const Profile& other : language::all_profiles()) {
            for (const auto& [name, functions] : other.features) {
                if (std::ranges::count(known, name) == 0) known.push_back(name);
            }
        }
        if (std::ranges::count(known, feature) == 0) {
            throw BadRequest("the hole {} disables an {}", hole.name, text::unknown("feature", feature, known));
        }
        warnings.push_back(fmt::format("the hole disables {}, which {} cannot disable", feature, profile.name));
    }
}

void fit_to_constants(const std::vector<hole::Case>& cases, Profile& profile) {
    const auto found = std::ranges::find_if(cases, [](const hole::Case& each) { return !each.constants.empty(); });
    if (found == cases.end()) return;
    if (profile.constants_affect_parsing) profile.compiler.reset();
    if (profile.constants) return;
    std::vector<std::string> able;
    for (const Profile& other : language::all_profiles()) {
        if (other.constants) able.push_back(other.name);
    }
    throw BadRequest("this hole gives its input as the constant {}, and {} takes no constants; these do: {}",
                     found->constants[0].name, profile.name, fmt::join(able, ", "));
}

// A case that did not run scores nothing.
void sum_up(Result& result) {
    double total = 0;
    for (const CaseResult& each : result.cases) total += each.score;
    result.score = total / static_cast<double>(result.case_count);
    const auto failed =
        std::ranges::find_if(result.cases, [](const CaseResult& each) { return !each.finding.passed(); });
    if (failed == result.cases.end()) {
        result.finding.message = text::counted(result.case_count, "case") + " passed";
    } else {
        result.finding = failed->finding;
        result.finding.message = fmt::format("case {}: {}", failed->name, failed->finding.message);
    }
}

void fill_in(Result& result, Runner& runner, const Request& request, const Progress& progress) {
    const hole::Hole& hole = *request.hole;
    if (hole.from_output) {
        Request settled = request;
        settled.hole = std::make_shared<hole::Hole>(evaluate(runner, hole, result.seed.value_or(0)));
        result.warnings.insert(result.warnings.end(), settled.hole->warnings.begin(), settled.hole->warnings.end());
        return fill_in(result, runner, settled, progress);
    }
    std::vector<NamedFile> files = as_entered(request.files, hole.golf);
    result.size = size_of(files);
    if (files.empty() && text::lower(request.language) == "auto") throw language::NoSource("there is no file");
    Profile profile = profile_for(request.language, files);
    result.language = profile.name;
    check_features(hole, profile, result.warnings);

    language::Secrets secrets = hole.paths;
    if (!request.path.empty()) secrets.push_back(request.path);
    language::Root root = language::choose_root(request.rootfs, profile, secrets);
    result.sandbox.rootfs = root.view.label;
    result.toolchain = runner.toolchain(root, profile);

    const std::vector<hole::Case> cases = cases_for(runner, hole, result.seed.value_or(0));
    result.case_count = cases.size();
    fit_to_constants(cases, profile);

    Program program(language::Recipe(std::move(profile), hole.rules, std::move(files)), std::move(root));
    const Program::Built built = program.compile(runner);
    result.compilation = {.ok = built.finding.passed(), .log = excerpt_of(built.log, request.capture)};
    result.finding = built.finding;
    if (!built.finding.passed()) return;

    result.cases = judge_cases(runner, request, program, cases, progress);
    sum_up(result);
}

}  // namespace

Result judge(Runner& runner, const Request& request, const Progress& progress) {
    const hole::Hole& hole = *request.hole;
    Result result{.hole = hole.name,
                  .language = request.language,
                  .seed = request.seed,
                  .golf = hole.golf,
                  .warnings = hole.warnings,
                  .sandbox = {.rootfs = request.rootfs, .cgroup = runner.has_cgroup()}};
    if (!result.seed && hole.generator) result.seed = std::random_device()();
    for (std::string& warning : sandbox::inherited_limits_below(request.limits.over(hole.limits))) {
        result.warnings.push_back(std::move(warning));
    }
    try {
        fill_in(result, runner, request, progress);
    } catch (const BadRequest&) {
        throw;
    } catch (const language::NoSource& error) {
        result.finding = {Verdict::CE, "no_source", error.what()};
    } catch (const HelperFault& error) {
        result.finding = {Verdict::JE, error.role, error.what()};
    } catch (const std::exception& error) {
        result.finding = {Verdict::JE, "sandbox", error.what()};
    }
    return result;
}

}  // namespace bunker::judge
