#include "rootfs/host.hpp"

#include <dirent.h>
#include <fnmatch.h>

#include <algorithm>
#include <memory>
#include <set>

#include "os/error.hpp"
#include "os/file.hpp"
#include "os/places.hpp"

namespace bunker::rootfs {

namespace fs = std::filesystem;

namespace {

// It makes a path only of the names that match, since /etc has hundreds and every launch looks through it.
std::vector<fs::path> matching(const fs::path& pattern) {
    const std::string wanted = pattern.filename();
    std::vector<fs::path> found;
    const std::unique_ptr<DIR, int (*)(DIR*)> folder(opendir(pattern.parent_path().c_str()), closedir);
    if (!folder && errno != ENOENT && errno != ENOTDIR) fail_to_read(pattern.parent_path().native(), errno);
    while (const dirent* entry = folder ? readdir(folder.get()) : nullptr) {
        if (fnmatch(wanted.c_str(), entry->d_name, FNM_PERIOD) == 0)
            found.push_back(pattern.parent_path() / entry->d_name);
    }
    std::erase_if(found, [](const fs::path& path) { return path.filename() == "." || path.filename() == ".."; });
    std::ranges::sort(found);
    return found;
}

void show(View& view, const fs::path& path) {
    std::error_code missing;
    const fs::path real = shows(view, path) ? fs::path() : fs::canonical(path, missing);
    if (real.empty()) return;
    // A link into what is shown stays a link, such as /bin on a system with a merged /usr.
    const bool stays_a_link = real != path && shows(view, real);
    view.entries.push_back({stays_a_link ? Entry::Kind::link : Entry::Kind::bind, path, real});
}

bool is_standard_folder(const fs::path& folder) {
    static const std::set<fs::path> standard{"bin", "sbin", "lib", "lib64", "libexec", "include", "share", "local"};
    const fs::path above = folder.parent_path();
    return (above == "/usr" || above == "/usr/local") && standard.contains(folder.filename());
}

// `needed` are the real paths of the toolchains. Of a folder that holds one, everything else is hidden.
void hide(View& view, const fs::path& real, const std::set<fs::path>& needed) {
    std::vector<Entry> covers;
    for (const Entry& entry : view.entries) {
        if (entry.kind != Entry::Kind::bind || !os::is_within(real, entry.source)) continue;
        const fs::path seen = entry.path / real.lexically_relative(entry.source);
        if (shows(view, seen)) covers.push_back({Entry::Kind::hide, seen});
    }
    if (covers.empty() || is_standard_folder(real) || needed.contains(real)) return;
    const auto next = needed.lower_bound(real);  // what lies below a path comes right after it
    if (next == needed.end() || !os::is_within(*next, real)) {
        view.entries.insert(view.entries.end(), covers.begin(), covers.end());
        return;
    }
    for (const fs::path& inner : os::list_folder(real)) {
        if (!fs::is_symlink(inner)) hide(view, inner, needed);
    }
}

void hide_private_places(View& view, const HostOptions& options) {
    // Sorted, so that a folder comes before what it holds.
    std::set<fs::path> hidden;
    std::error_code missing;
    for (const auto& place : {os::home_folder(),
                              os::data_folder(),
                              os::cache_folder(),
                              os::config_folder(),
                              {os::bundled_folder()},
                              {os::bundled_folder() / "holes"},
                              {"/usr/src"},
                              {"/usr/local/src"}}) {
        if (place) hidden.insert(fs::canonical(*place, missing));
    }
    for (const fs::path& folder : options.covered) hidden.insert(fs::canonical(folder, missing));
    for (const fs::path& secret : options.secrets) {
        const fs::path real = fs::canonical(secret, missing);
        hidden.insert({real, real.parent_path()});
    }
    hidden.erase(fs::path());
    std::set<fs::path> needed;
    for (const Entry& entry : view.entries) {
        if (entry.kind == Entry::Kind::bind) needed.insert(entry.source);
    }
    for (const fs::path& path : options.toolchain_paths) needed.insert(fs::canonical(path, missing));
    for (const fs::path& path : hidden) hide(view, path, needed);
}

}  // namespace

std::vector<fs::path> expand(const fs::path& folder, const fs::path& pattern) {
    std::vector<fs::path> found{folder};
    for (const fs::path& part : pattern) {
        for (fs::path& path : found) path /= part;
        if (part.native().contains('*') && found.size() == 1) found = matching(found[0]);
    }
    return found;
}

View host_view(const HostOptions& options) {
    View view{.label = "host"};
    for (const char* path : {"/usr", "/bin", "/sbin", "/lib", "/lib64", "/etc/alternatives", "/etc/ld.so.cache",
                             "/etc/ld.so.conf", "/etc/ld.so.conf.d"}) {
        show(view, path);
    }
    for (const std::string& pattern : options.extra_paths) {
        for (const fs::path& path : expand(fs::path(pattern).parent_path(), fs::path(pattern).filename()))
            show(view, path);
    }
    for (const fs::path& path : options.toolchain_paths) show(view, path);
    const auto write = [&view](const char* path, const std::string& content) {
        if (!shows(view, path)) view.entries.push_back({Entry::Kind::file, path, content});
    };
    write("/etc/passwd", fmt::format("sandbox:x:{0}:{0}::/tmp:/bin/sh\n", options.user_id));
    write("/etc/group", fmt::format("sandbox:x:{}:\n", options.user_id));
    write("/etc/hosts", "127.0.0.1 localhost bunker\n");
    hide_private_places(view, options);
    return view;
}

bool shows(const View& view, const fs::path& path) {
    bool shown = false;
    for (const Entry& entry : view.entries) {
        if (os::is_within(path, entry.path)) shown = entry.kind != Entry::Kind::hide;
    }
    return shown;
}

bool shows_any_of(const View& view, const fs::path& path) {
    return shows(view, path) || std::ranges::any_of(view.entries, [&path](const Entry& entry) {
               return entry.kind == Entry::Kind::bind && os::is_within(entry.source, path);
           });
}

}  // namespace bunker::rootfs
