// Tries each of the sandbox's mechanisms on this host.
#pragma once

#include <string>
#include <vector>

namespace bunker::doctor {

struct Check {
    std::string name;
    bool enforced = false;
    bool needed = true;  // without it there is no judging
    std::string detail;
    std::string cure;
};

struct Examination {
    std::vector<Check> checks;
    bool cgroup = false;

    bool judging_works() const;
};

Examination examine();

}  // namespace bunker::doctor
