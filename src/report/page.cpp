#include "report/page.hpp"

#include <kainjow/mustache.hpp>
#include <map>
#include <nlohmann/json.hpp>

#include "os/error.hpp"
#include "os/file.hpp"
#include "os/places.hpp"
#include "text/unicode.hpp"
#include "text/units.hpp"

namespace bunker::report {
namespace {

using Data = kainjow::mustache::data;

std::string read_page_file(const std::string& name) {
    try {
        return os::read_file(os::bundled_folder() / "pages" / name, mib(1).count);
    } catch (const BadRequest& error) {
        throw Fault("bunker is not fully installed: {}", error.what());
    }
}

Data data_of(const nlohmann::json& json) {
    if (json.is_object()) {
        Data object;
        for (const auto& [key, value] : json.items()) object[key] = data_of(value);
        return object;
    }
    if (json.is_array()) {
        Data list(Data::type::list);
        for (const nlohmann::json& item : json) list.push_back(data_of(item));
        return list;
    }
    if (json.is_number()) return json.dump();
    if (!json.is_string()) return json == true;
    const auto& bytes = json.get_ref<const std::string&>();
    return bytes.empty() ? Data(false) : Data(text::visible_lines(bytes));
}

// The library would look for a partial among the data, and so could take a user's text for a template.
class Context : public kainjow::mustache::context<std::string> {
  public:
    const Data* get(const std::string& name) const override {
        return name.starts_with("./") ? file(name) : context::get(name);
    }
    const Data* get_partial(const std::string& name) const override { return file(name + ".html"); }

  private:
    const Data* file(const std::string& name) const {
        if (!files_.contains(name)) files_.emplace(name, read_page_file(name));
        return &files_.at(name);
    }

    mutable std::map<std::string, Data> files_;
};

}  // namespace

struct Template::State {
    explicit State(const std::string& page) : name(page), parsed(read_page_file(page + ".html")) {}

    std::string name;
    kainjow::mustache::mustache parsed;
};

Template::Template(const std::string& name) : state_(std::make_unique<State>(name)) {}

Template::~Template() = default;

std::string Template::render(const nlohmann::json& data) {
    const Data values = data_of(data);
    Context context;
    context.push(&values);
    std::string html = state_->parsed.render(context);
    if (!state_->parsed.is_valid()) throw Fault("pages/{}.html: {}", state_->name, state_->parsed.error_message());
    return html;
}

}  // namespace bunker::report
