#include "language/toolchain/root.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "language/folder_names.hpp"
#include "language/toolchain/advice.hpp"
#include "language/toolchain/installed_holes.hpp"
#include "language/toolchain/prefixes.hpp"
#include "os/error.hpp"
#include "os/file.hpp"
#include "rootfs/host.hpp"
#include "sandbox/isolation.hpp"

namespace bunker::language {
namespace {

sandbox::Mount mount_for(const rootfs::Entry& entry) {
    using From = rootfs::Entry::Kind;
    using To = sandbox::Mount::Kind;
    static const std::map<From, To> kinds{
        {From::bind, To::bind}, {From::link, To::link}, {From::file, To::file}, {From::hide, To::hide}};
    return {kinds.at(entry.kind), entry.path, entry.source};
}

Root root_of(rootfs::View view, const Profile& profile) {
    Root root{.environment = {"PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", "LANG=C.UTF-8"}};
    for (const std::string& variable : view.environment) set_variable(root.environment, variable);
    set_variable(root.environment, "HOME=" + std::string(sandbox::tmp_mark));
    for (const std::string& variable : profile.environment) set_variable(root.environment, variable);
    for (const rootfs::Entry& entry : view.entries) root.mounts.push_back(mount_for(entry));
    root.view = std::move(view);
    return root;
}

Root image_root(rootfs::Image image, const Profile& profile) {
    const Words taken(sandbox::supplied_folders.begin(), sandbox::supplied_folders.end());
    return root_of(rootfs::view_of(std::move(image), taken), profile);
}

// Without LD_RUN_PATH, what a newer compiler makes would load the host's older libraries.
void put_prefixes_first(Root& root) {
    std::string programs;
    Words libraries;
    for (const std::filesystem::path& prefix : prefixes()) {
        programs += program_folder_of(prefix).native() + ":";
        libraries.insert(libraries.end(), {prefix / "lib64", prefix / "lib"});
    }
    set_variable(root.environment, "PATH=" + programs + search_path(root));
    set_variable(root.environment, fmt::format("LD_RUN_PATH={}", fmt::join(libraries, ":")));
    root.toolchain = stamp_of_prefixes();
}

// A prefix's share/ cannot be hidden whole, so the holes beside one that lies there are looked for.
Paths other_holes(const Secrets& secrets) {
    Paths holes = installed_holes();
    for (const std::filesystem::path& prefix : prefixes()) {
        for (const std::filesystem::path& secret : secrets) {
            std::error_code missing;
            const std::filesystem::path folder = canonical(secret, missing).parent_path();
            if (missing || !equivalent(folder.parent_path(), prefix, missing)) continue;
            std::ranges::copy(holes_in(folder), std::back_inserter(holes));
        }
    }
    return holes;
}

Secrets& secrets_of_the_process() {
    static Secrets secrets;
    return secrets;
}

Root hosts_root(const Profile& profile, Secrets secrets) {
    std::ranges::copy(secrets_of_the_process(), std::back_inserter(secrets));
    Root root = root_of(rootfs::host_view({.extra_paths = profile.host_paths,
                                           .toolchain_paths = paths_to_show(secrets),
                                           .secrets = secrets,
                                           .covered = other_holes(secrets),
                                           .user_id = sandbox::program_id}),
                        profile);
    if (!prefixes().empty()) put_prefixes_first(root);
    return root;
}

// The programs that the root has to supply.
Words programs_of(const Profile& profile) {
    Words programs = profile.needs;
    if (profile.compiler) programs.push_back(profile.compiler->command.at(0));
    if (!profile.command.empty()) programs.push_back(profile.command[0]);
    std::erase_if(programs, [](const std::string& program) {
        return program.starts_with("./") || program.starts_with('{') || program.starts_with('\0') ||
               program.starts_with(std::string(sandbox::given_folder) + "/");
    });
    return programs;
}

// The one that gives the toolchain its name. Empty for a profile that needs none.
std::string main_program_of(const Profile& profile) {
    if (!profile.version.empty()) return profile.version[0];
    const Words needed = programs_of(profile);
    return needed.empty() ? "" : needed[0];
}

bool is_in_a_prefix(const Profile& profile) {
    return !prefixes().empty() && std::ranges::any_of(prefixes(), [&](const std::filesystem::path& prefix) {
        std::error_code missing;
        return std::filesystem::is_regular_file(program_folder_of(prefix) / main_program_of(profile), missing);
    });
}

// Or the search of PATH would go on to the system's, with no word.
void check_not_passed_over(const Root& root, const std::string& program) {
    for (const std::filesystem::path& prefix : root.view.image ? Paths() : prefixes()) {
        const std::filesystem::path folder = program_folder_of(prefix);
        if (std::error_code missing; !exists(symlink_status(folder / program, missing))) continue;
        if (rootfs::find_program(root.view, program, folder)) return;
        throw BadRequest("{} cannot be run: it is not executable, or it leads to a file that is gone or hidden",
                         (folder / program).string());
    }
}

// Notes the toolchain in the root, or returns the first program that is missing.
std::optional<std::string> find_toolchain(Root& root, const Profile& profile) {
    const Words needed = programs_of(profile);
    std::set<std::string> programs(needed.begin(), needed.end());
    if (!profile.version.empty()) programs.insert(profile.version[0]);
    std::map<std::string, std::filesystem::path> found;
    for (const std::string& program : programs) {
        check_not_passed_over(root, program);
        const auto place = rootfs::find_program(root.view, program, search_path(root));
        if (!place) continue;
        found[program] = place->real;
        if (program == main_program_of(profile)) root.program = place->named;
    }
    for (const std::string& program : needed) {
        if (!found.contains(program)) return program;
    }
    if (root.view.image) {
        root.toolchain = root.view.image->digest;
    } else {
        for (const auto& [name, path] : found)
            root.toolchain += fmt::format("{} {} {}\n", name, path.native(), os::stamp_of(path));
    }
    return std::nullopt;
}

bool takes_images() {
    return sandbox::current_isolation() == sandbox::Isolation::namespaces;
}

[[noreturn]] void refuse_image(const std::string& image) {
    throw BadRequest(
        "the image {} cannot be a root under Landlock, which has no mounts; use the host's toolchain, or see in "
        "`bunker doctor` how to get namespaces",
        image);
}

Root find_root(const std::string& choice, const Profile& profile, const Secrets& secrets) {
    if (!takes_images()) {
        if (choice == automatic_root && profile.needs_image) refuse_image(profile.image);
        if (choice != automatic_root && choice != host_root) refuse_image(choice);
        refuse_fixed_folders(profile);
        return hosts_root(profile, secrets);
    }
    if (choice == automatic_root && !profile.image.empty() && (profile.needs_image || !is_in_a_prefix(profile))) {
        if (auto image = rootfs::find_image(profile.image)) return image_root(*std::move(image), profile);
        if (profile.needs_image) {
            throw BadRequest("the language {} runs in its image; type: bunker image pull {}", profile.name,
                             profile.image);
        }
    }
    if (choice == automatic_root || choice == host_root) return hosts_root(profile, secrets);
    return image_root(rootfs::open_image(choice), profile);
}

}  // namespace

void hide_from_all(const std::filesystem::path& secret) {
    secrets_of_the_process().push_back(secret);
}

Root choose_root(const std::string& choice, const Profile& profile, const Secrets& secrets) {
    if (const auto& absent = profile.absent) {
        throw BadRequest("the language {} needs {}; type: {}", profile.name, absent->file, absent->command);
    }
    Root root = find_root(choice, profile, secrets);
    const auto missing = find_toolchain(root, profile);
    if (!missing) return root;
    if (root.view.image) {
        throw BadRequest("the image {} has no {}, which the language {} needs", root.view.image->name, *missing,
                         profile.name);
    }
    throw BadRequest("this host has no {} under /usr{}, which the language {} needs; {}", *missing,
                     prefixes().empty() ? "" : " or in the toolchains that were named", profile.name,
                     how_to_install(profile, *missing));
}

Root choose_root(const std::string& choice, const Secrets& secrets) {
    Profile any;
    if (choice == automatic_root || choice == host_root) any.host_paths = bundled_host_paths();
    return find_root(choice, any, secrets);
}

std::string search_path(const Root& root) {
    const auto path = std::ranges::find_if(root.environment,
                                           [](const std::string& variable) { return variable.starts_with("PATH="); });
    return path->substr(path->find('=') + 1);
}

void set_variable(Words& environment, const std::string& assignment) {
    const std::string_view name = std::string_view(assignment).substr(0, assignment.find('=') + 1);
    if (name.empty()) return;
    std::erase_if(environment, [name](const std::string& variable) { return variable.starts_with(name); });
    environment.push_back(assignment);
}

}  // namespace bunker::language
