// The options of every command that runs something.
#pragma once

#include "language/limits.hpp"
#include "language/root.hpp"
#include "parser.hpp"

namespace bunker::cli {

struct SandboxOptions {
    language::LimitChoices limits;
    std::string rootfs = language::automatic_root;
    bool require_cgroup = false;

    void add_to(Parser& parser);
};

}  // namespace bunker::cli
