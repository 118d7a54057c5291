#include "hole/find.hpp"

#include <algorithm>

#include "hole/bizgolf.hpp"
#include "hole/own_format.hpp"
#include "hole/plain_folder.hpp"
#include "os/file.hpp"
#include "os/places.hpp"
#include "text/names.hpp"

namespace bunker::hole {

namespace fs = std::filesystem;

namespace {

Hole read_hole(const fs::path& path) {
    if (text::lower(path.filename().native()) == "hole.toml") {
        return read_own_hole(path.has_parent_path() ? path.parent_path() : ".");
    }
    if (!fs::is_directory(path) && text::lower(path.extension().native()) == ".php") return read_bizgolf_hole(path);
    if (!fs::is_directory(path)) throw BadRequest("{} is not a hole; name a folder of cases", path.string());
    // Such a package has limits and a validator of its own, without which its cases would be judged wrongly.
    for (const char* marker : {"problem.yaml", "problem.xml"}) {
        if (find_file(path, marker) && !find_file(path, "hole.toml")) {
            throw BadRequest("{} has a {}, which bunker does not read; name its folder of cases", path.string(),
                             marker);
        }
    }
    return read_own_hole(path);
}

}  // namespace

Hole load_hole(const std::string& name_or_path) {
    // A bundled name wins, so that a folder of entries named after the hole is not taken for it. "./NAME" is a path.
    const std::vector<std::string> bundled = bundled_holes();
    const std::string name = text::lower(name_or_path);
    std::error_code missing;
    const bool exists = fs::exists(name_or_path, missing);
    if (std::ranges::count(bundled, name) > 0) {
        Hole hole = read_hole(os::bundled_folder() / "holes" / name);
        if (exists) {
            hole.warnings.push_back(fmt::format("this is the bundled hole; for the folder, type ./{}", name_or_path));
        }
        return hole;
    }
    if (exists) return read_hole(name_or_path);
    if (name_or_path.contains('/')) {
        throw BadRequest("there is no hole at {}{}", name_or_path, text::near_file(name_or_path));
    }
    const std::string near_folder = text::near_miss(name, bundled).empty() ? text::near_file(name_or_path) : "";
    throw BadRequest(
        "{}",
        text::unknown("hole", name_or_path, near_folder.empty() ? bundled : std::vector<std::string>()) + near_folder);
}

std::vector<std::string> bundled_holes() {
    std::vector<std::string> names;
    for (const fs::path& folder : os::list_folder(os::bundled_folder() / "holes")) {
        if (fs::is_directory(folder)) names.push_back(folder.filename());
    }
    return names;
}

}  // namespace bunker::hole
