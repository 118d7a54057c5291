#include "sandbox_options.hpp"

#include <algorithm>

namespace bunker::cli {

void SandboxOptions::add_to(Parser& parser) {
    for (const language::LimitKey& key : language::limit_keys) {
        std::string name = std::string("--") + key.name;
        std::ranges::replace(name, '_', '-');
        parser.option(
            name, key.placeholder, [this, &key](const std::string& typed) { key.parse(limits, typed); }, key.help);
    }
    parser.option("--rootfs", "ROOT", rootfs, "auto, host, or an image's name");
    parser.flag("--require-cgroup", require_cgroup, "Refuse to run with the watchdog in place of a cgroup");
}

}  // namespace bunker::cli
