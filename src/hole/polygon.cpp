#include "hole/polygon.hpp"

#include <algorithm>
#include <pugixml.hpp>

#include "hole/package_languages.hpp"
#include "hole/plain_folder.hpp"
#include "language/catalog.hpp"
#include "language/sources.hpp"
#include "os/file.hpp"
#include "text/names.hpp"

namespace bunker::hole {

namespace fs = std::filesystem;
using pugi::xml_node;

namespace {

// Stated in docs/limits.md.
constexpr Bytes largest_description = mib(32);
constexpr std::ptrdiff_t most_tags = 1'000'000;
constexpr int deepest = 32;

struct DepthGauge : pugi::xml_tree_walker {
    xml_node too_deep;

    bool for_each(xml_node& node) override {
        if (depth() == deepest && node.type() == pugi::node_element) too_deep = node;
        return too_deep.empty();
    }
};

// problem.xml. Every error names its line.
class Description {
  public:
    explicit Description(const fs::path& file) : file_(file), text_(os::read_file(file, largest_description.count)) {
        if (std::ranges::count(text_, '<') > most_tags) fail_at(0, fmt::format("it has more than {} tags", most_tags));
        const pugi::xml_parse_result parsed = document_.load_buffer(text_.data(), text_.size());
        if (!parsed) fail_at(parsed.offset, fmt::format("not valid XML: {}", parsed.description()));
        DepthGauge gauge;
        if (!document_.traverse(gauge)) fail(gauge.too_deep, fmt::format("it is nested more than {} deep", deepest));
        if (!problem()) fail_at(0, "it has no <problem>");
    }

    xml_node problem() const { return document_.child("problem"); }
    [[noreturn]] void fail(xml_node node, std::string_view problem) const { fail_at(node.offset_debug(), problem); }

    std::string text(xml_node parent, const char* name) const {
        const std::string_view value = text::trimmed(parent.child_value(name));
        if (value.empty()) fail(parent, fmt::format("<{}> is missing", name));
        return std::string(value);
    }

    std::uint64_t count(xml_node parent, const char* name, std::uint64_t least, std::uint64_t most) const {
        const std::string typed = text(parent, name);
        try {
            return text::parse_count(typed, least, most);
        } catch (const BadRequest& error) {
            fail(parent.child(name), fmt::format("<{}>: {}", name, error.what()));
        }
    }

    std::optional<double> points(xml_node node) const {
        if (!node.attribute("points")) return std::nullopt;
        const auto value = text::parse_number(text::trimmed(node.attribute("points").value()));
        if (!value || *value < 0 || *value > 1e9) fail(node, "points must be a number from 0 to 1e9");
        return value;
    }

    std::string relative(xml_node node, std::string name) const {
        std::ranges::replace(name, '\\', '/');
        const fs::path path = name;
        if (path.empty() || path.is_absolute() || std::ranges::find(path, "..") != path.end()) {
            fail(node, fmt::format("\"{}\" is not a path inside the package", name));
        }
        return name;
    }

    fs::path file(xml_node node, const std::string& name) const { return file_.parent_path() / relative(node, name); }

  private:
    [[noreturn]] void fail_at(std::ptrdiff_t offset, std::string_view problem) const {
        const std::string_view before = std::string_view(text_).substr(0, std::max<std::ptrdiff_t>(offset, 0));
        throw BadRequest("{}:{}: {}", file_.string(), std::ranges::count(before, '\n') + 1, problem);
    }

    fs::path file_;
    std::string text_;
    pugi::xml_document document_;
};

// A pattern holds one %d, perhaps with a width, as in tests/%02d.
fs::path numbered_file(const Description& xml, xml_node stated, const std::string& pattern, std::size_t number) {
    const std::size_t start = pattern.find('%');
    const std::size_t end = pattern.find_first_not_of("0123456789", start + 1);
    if (start == std::string::npos || end == std::string::npos || pattern[end] != 'd' || end - start > 3) {
        xml.fail(stated, fmt::format("<{}> must be like tests/%02d", stated.name()));
    }
    const int width = std::stoi("0" + pattern.substr(start + 1, end - start - 1));
    return xml.file(stated, fmt::format("{}{:0{}}{}", pattern.substr(0, start), number, std::max(width, 1),
                                        pattern.substr(end + 1)));
}

void read_cases(const Description& xml, xml_node testset, Hole& hole) {
    const std::size_t count = xml.count(testset, "test-count", 1, most_cases);
    const auto files_by = [&](const char* key) {
        return [&xml, pattern = xml.text(testset, key), stated = testset.child(key)](std::size_t number) {
            return numbered_file(xml, stated, pattern, number);
        };
    };
    const auto inputs = files_by("input-path-pattern");
    const auto answers = files_by("answer-path-pattern");
    xml_node test = testset.child("tests").child("test");
    for (std::size_t number = 1; number <= count; ++number, test = test.next_sibling("test")) {
        const fs::path input = inputs(number);
        const fs::path answer = answers(number);
        for (const fs::path& file : {input, answer}) {
            if (std::error_code unreadable; !fs::exists(file, unreadable)) {
                throw BadRequest("{} is missing; generating tests is not supported, so download the full package",
                                 file.string());
            }
        }
        hole.cases.push_back({.name = input.filename(),
                              .secret = !test.attribute("sample").as_bool(),
                              .input = {.file = input, .saved_text = true},
                              .answer = {.file = answer, .saved_text = true},
                              .points = {.checker = Points::Checker::must_not_score}});
        note_links(hole, hole.cases.back());
    }
}

// Only a checker that asks is told, since an older testlib refuses these arguments.
void tell_groups(xml_node testset, Hole& hole) {
    const std::string& source = hole.checkers.at(0).program.files.at(0).content;
    if (!source.contains("checker.group(") && !source.contains("checker.testset(")) return;
    xml_node test = testset.child("tests").child("test");
    for (Case& each : hole.cases) {
        each.checker_arguments = {"--testset", "tests"};
        const std::string group = test.attribute("group").value();
        if (!group.empty()) each.checker_arguments.insert(each.checker_arguments.end(), {"--group", group});
        test = test.next_sibling("test");
    }
}

// A complete group scores only as much as its worst test. In any other, each test scores for itself.
void settle_group(const Description& xml, xml_node stated, Group& group, Hole& hole) {
    if (std::string_view(stated.attribute("points-policy").value()) != "complete-group") return;
    if (const auto points = xml.points(stated); points > 0) group.most = points;
    group.score = Group::Score::least_share;
    group.stops_at_failure = true;
    for (const Member& member : group.members) {
        Points& points = hole.cases[member.index].points;
        points.accepted = 100;
        points.most = 100;
        if (!points.in_percent) points.checker = Points::Checker::must_not_score;
    }
}

void read_needs(const Description& xml, xml_node stated, const std::map<std::string, std::size_t>& places,
                std::size_t place, Group& group) {
    for (const xml_node dependency : stated.child("dependencies").children("dependency")) {
        const auto found = places.find(dependency.attribute("group").value());
        if (found == places.end() || found->second >= place)
            xml.fail(dependency, "a group can depend only on one whose tests come earlier");
        group.needs.push_back(found->second);
    }
}

void read_points(const Description& xml, xml_node testset, Hole& hole) {
    const auto has_points = [](xml_node node) { return node.attribute("points").as_double() > 0; };
    if (!testset.child("tests").find_child(has_points) && !testset.child("groups").find_child(has_points)) return;
    const bool in_percent = testset.parent().attribute("treat-points-from-checker-as-percent").as_bool();
    std::vector<Group> groups(1);
    std::map<std::string, std::size_t> places{{"", 0}};
    xml_node test = testset.child("tests").child("test");
    for (std::size_t index = 0; index < hole.cases.size(); ++index, test = test.next_sibling("test")) {
        const auto [found, is_new] = places.emplace(test.attribute("group").value(), groups.size());
        if (is_new) {
            groups[0].members.push_back({.index = groups.size(), .is_group = true});
            groups.push_back({.name = found->first});
        }
        const double points = xml.points(test).value_or(0);
        hole.cases[index].points = {.accepted = points, .most = points, .in_percent = in_percent};
        if (points == 0)
            hole.cases[index].points.checker = in_percent ? Points::Checker::may_score : Points::Checker::is_ignored;
        Group& group = groups[found->second];
        group.members.push_back({.index = index});
        group.most = group.most.value_or(0) + points;
    }
    std::map<std::string, xml_node> descriptions;
    for (const xml_node stated : testset.child("groups").children("group")) {
        descriptions.emplace(stated.attribute("name").value(), stated);
    }
    for (std::size_t place = 1; place < groups.size(); ++place) {
        const xml_node stated = descriptions[groups[place].name];
        settle_group(xml, stated, groups[place], hole);
        read_needs(xml, stated, places, place, groups[place]);
        groups[0].most = groups[0].most.value_or(0) + groups[place].most.value_or(0);
    }
    hole.scored = true;
    hole.scoring = {.groups = std::move(groups)};
}

// The headers among the resources, for a source that includes any.
void add_resources(const Description& xml, std::vector<language::NamedFile>& files) {
    if (files.empty() || !files[0].content.contains("#include")) return;
    for (const xml_node resource : xml.problem().child("files").child("resources").children("file")) {
        const fs::path path = xml.file(resource, resource.attribute("path").value());
        const bool is_new = std::ranges::count(files, path.filename().string(), &language::NamedFile::name) == 0;
        if (is_new && language::extension_of(path).starts_with(".h"))
            files.push_back(language::read_sources(path).at(0));
    }
}

Checker read_checker(const Description& xml, xml_node asset, const PackageLanguages& languages) {
    const xml_node source = asset.child("source");
    if (!source) xml.fail(asset.empty() ? xml.problem() : asset, "the checker's or interactor's <source> is missing");
    if (std::string_view(asset.attribute("type").as_string("testlib")) != "testlib") {
        xml.fail(asset, "only testlib checkers are supported");
    }
    Helper program = read_helper(xml.file(source, source.attribute("path").value()));
    if (program.files.empty()) xml.fail(source, "the <source> is an empty folder");
    add_resources(xml, program.files);
    program.language = languages.for_polygon_type(source.attribute("type").value(), program.files).back();
    return {.program = std::move(program), .convention = Convention::testlib};
}

std::optional<Expectation> expectation_for(const std::string& tag) {
    using enum Verdict;
    if (tag == "main" || tag == "accepted") return expectation_of("accepted", true);
    if (tag == "time-limit-exceeded") return expectation_of("time_limit_exceeded", true);
    const std::map<std::string, Verdicts> tags{{"wrong-answer", {WA, PE}},
                                               {"presentation-error", {PE}},
                                               {"memory-limit-exceeded", {MLE}},
                                               {"runtime-error", {RTE}},
                                               {"time-limit-exceeded-or-accepted", {TLE, AC}},
                                               {"time-limit-exceeded-or-memory-limit-exceeded", {TLE, MLE}},
                                               {"rejected", {WA, PE, TLE, MLE, OLE, RTE}},
                                               {"failed", {JE}}};
    if (!tags.contains(tag)) return std::nullopt;
    return Expectation{.overall = true, .required = tags.at(tag)};
}

Examples read_solutions(const Description& xml, const PackageLanguages& languages) {
    Examples examples;
    for (const xml_node solution : xml.problem().child("assets").child("solutions").children("solution")) {
        const xml_node source = solution.child("source");
        const fs::path path = xml.file(solution, source.attribute("path").value());
        Example* example = add_example(examples, path, path.filename());
        if (example == nullptr) continue;
        example->label = solution.attribute("tag").value();
        example->languages = languages.for_polygon_type(source.attribute("type").value(), example->files);
        if (const auto expected = expectation_for(example->label)) {
            example->expectations = {*expected};
        } else {
            example->why_skipped = fmt::format("its tag is {}", example->label);
        }
    }
    return examples;
}

void refuse_unsupported(const Description& xml) {
    const xml_node judging = xml.problem().child("judging");
    if (judging.attribute("run-count").as_int(1) != 1) xml.fail(judging, "a run-count above 1 is not supported");
    for (const xml_node resource : xml.problem().child("files").child("resources").children("file")) {
        if (!resource.child("assets").find_child_by_attribute("asset", "name", "solution").empty()) {
            xml.fail(resource, "resources that are built into solutions (graders) are not supported");
        }
    }
}

std::string file_name_in(const Description& xml, xml_node judging, const char* key, std::string_view stream) {
    const std::string name = judging.attribute(key).value();
    return name.empty() || name == stream ? "" : xml.relative(judging, name);
}

}  // namespace

Hole read_polygon_package(const fs::path& problem_xml) {
    const auto xml = std::make_shared<const Description>(problem_xml);
    const PackageLanguages languages;
    refuse_unsupported(*xml);
    const xml_node judging = xml->problem().child("judging");
    const xml_node testset = judging.find_child_by_attribute("testset", "name", "tests");
    if (!testset) xml->fail(xml->problem(), "it has no testset named \"tests\"");

    Hole hole = hole_in(problem_xml.parent_path());
    const xml_node names = xml->problem().child("names");
    const xml_node english = names.find_child_by_attribute("name", "language", "english");
    hole.title = (english.empty() ? names.child("name") : english).attribute("value").as_string(hole.title.c_str());
    hole.limits =
        language::LimitChoices{.cpu = std::chrono::milliseconds(xml->count(testset, "time-limit", 1, 86'400'000)),
                               .memory = Bytes{xml->count(testset, "memory-limit", mib(1).count, mib(1 << 20).count)},
                               .output = mib(64)}
            .over({});
    hole.conditions.input_file = file_name_in(*xml, judging, "input-file", "stdin");
    hole.conditions.output_file = file_name_in(*xml, judging, "output-file", "stdout");

    const xml_node assets = xml->problem().child("assets");
    hole.checkers = {read_checker(*xml, assets.child("checker"), languages)};
    if (const xml_node interactor = assets.child("interactor"))
        hole.interactor = read_checker(*xml, interactor, languages);
    read_cases(*xml, testset, hole);
    tell_groups(testset, hole);
    read_points(*xml, testset, hole);
    make_room_for_answers(hole);
    hole.examples = [xml, languages] { return read_solutions(*xml, languages); };
    return hole;
}

}  // namespace bunker::hole
