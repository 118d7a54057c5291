#include <yaml-cpp/depthguard.h>
#include <yaml-cpp/yaml.h>

#include <set>
#include <sstream>

#include "config/node.hpp"
#include "os/error.hpp"
#include "text/units.hpp"

namespace bunker::config {
namespace {

using Kind = Node::Kind;

// Aliases let a small file stand for a huge or an endless one.
constexpr int deepest = 32;
constexpr std::size_t most_values = 500'000;
constexpr Bytes most_text = mib(64);

class Converter {
  public:
    explicit Converter(const std::string& file) : file_(file) {}

    Node convert(const YAML::Node& from, int depth) {
        Node node{.line = line_of(from.Mark())};
        if (depth > deepest) too_deep(from.Mark());
        if (++values_ > most_values || text_ > most_text) {
            fail(from.Mark(),
                 fmt::format("holds more than {} values or {} of text", most_values, text::show(most_text)));
        }
        if (from.IsScalar()) {
            node.kind = Kind::untyped;
            node.text = from.Scalar();
            text_ += Bytes{node.text.size()};
        } else if (from.IsSequence()) {
            node.kind = Kind::list;
            for (const YAML::Node& item : from) node.children.push_back(convert(item, depth + 1));
        } else if (from.IsMap()) {
            node.kind = Kind::table;
            add_pairs(node, from, depth);
        }
        return node;
    }

    [[noreturn]] void too_deep(const YAML::Mark& mark) const {
        fail(mark, fmt::format("is nested more than {} deep", deepest));
    }

    [[noreturn]] void fail(const YAML::Mark& mark, std::string_view problem) const {
        throw BadRequest("{}:{}: {}", file_, line_of(mark), problem);
    }

  private:
    static std::size_t line_of(const YAML::Mark& mark) { return std::max(mark.line, 0) + 1; }

    // A key with no value counts as left out.
    void add_pairs(Node& table, const YAML::Node& from, int depth) {
        std::set<std::string> keys;
        std::vector<Node> merged;
        for (const auto& pair : from) {
            if (!pair.first.IsScalar()) fail(pair.first.Mark(), "a key must be plain text");
            Node value = convert(pair.second, depth + 1);
            value.key = pair.first.Scalar();
            value.line = line_of(pair.first.Mark());
            text_ += Bytes{value.key.size()};
            if (!keys.insert(value.key).second)
                fail(pair.first.Mark(), fmt::format("\"{}\" is given twice", value.key));
            if (value.key == "<<") {
                merged = value.kind == Kind::list ? std::move(value.children) : std::vector{std::move(value)};
            } else if (!pair.second.IsNull()) {
                table.children.push_back(std::move(value));
            }
        }
        for (Node& other : merged) {
            for (Node& value : other.children) {
                if (keys.insert(value.key).second) table.children.push_back(std::move(value));
            }
        }
    }

    const std::string& file_;
    std::size_t values_ = 0;
    Bytes text_;
};

// The parser's own words do not name these, and an editor does not show them.
std::string unseen_cause(const std::string& content, const YAML::Mark& mark) {
    std::istringstream lines(content);
    std::string line;
    for (int number = 0; number <= mark.line && std::getline(lines, line); ++number) {
        if (number + 1 >= mark.line && line.contains("\u00A0")) return "; use plain spaces, and not no-break ones";
    }
    return line.substr(0, line.find_first_not_of(" \t")).contains('\t') ? "; indent with spaces, and not tabs" : "";
}

}  // namespace

Node parse_yaml(const std::string& content, const std::string& file) {
    Converter converter(file);
    try {
        const YAML::Node document = YAML::Load(content);
        if (document.IsNull()) return {.kind = Kind::table};
        if (!document.IsMap()) converter.fail(document.Mark(), "must hold lines of the form \"key: value\"");
        return converter.convert(document, 0);
    } catch (const YAML::DeepRecursion& error) {
        converter.too_deep(error.mark);
    } catch (const YAML::Exception& error) {
        converter.fail(error.mark, "not valid YAML: " + error.msg + unseen_cause(content, error.mark));
    }
}

}  // namespace bunker::config
