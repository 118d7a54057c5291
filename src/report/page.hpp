// HTML from the Mustache templates in pages/. A page is one file, which fetches nothing.
#pragma once

#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>

namespace bunker::report {

// In a template, {{>NAME}} is the template pages/NAME.html, and {{{./FILE}}} is pages/FILE as it is. A page starts
// with {{>head}}, which takes a `title` and inlines the shared stylesheet.
//
// {{value}} escapes markup, and shows control characters and stray bytes as text::visible_lines does. A section is
// left out for false, null, "" and []; 0 is a value. A key that an item lacks is looked up in what holds the item.
class Template {
  public:
    // Throws a Fault.
    explicit Template(const std::string& name);
    ~Template();

    std::string render(const nlohmann::json& data);

  private:
    struct State;
    std::unique_ptr<State> state_;
};

inline std::string render_page(const std::string& name, const nlohmann::json& data) {
    return Template(name).render(data);
}

}  // namespace bunker::report
