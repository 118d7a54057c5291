#include "sandbox/plan.hpp"

#include <unistd.h>

#include <type_traits>

#include "os/file.hpp"
#include "sandbox/channel.hpp"

namespace bunker::sandbox {
namespace {

// Walks a value in one fixed order. `Wire` moves raw bytes out of it or into it.
template <class Wire, class Value>
void transfer(Wire& wire, Value& value) {
    const auto each = [&wire](auto&... fields) { (transfer(wire, fields), ...); };
    if constexpr (std::is_trivially_copyable_v<Value>) {
        wire(&value, sizeof value);
    } else if constexpr (std::is_same_v<Value, Plan>) {
        each(value.root, value.root_stamp, value.filter.instructions, value.filter.forbids, value.filter.asks,
             value.limits, value.command, value.environment, value.files, value.keep_work, value.read_only_work,
             value.lends_time, value.is_build, value.start_folder, value.largest_file, value.stack, value.core_offset);
    } else if constexpr (std::is_same_v<Value, Mount>) {
        each(value.kind, value.path, value.source);
    } else if constexpr (std::is_same_v<Value, PackedFile>) {
        each(value.name, value.size, value.executable, value.given);
    } else {
        std::size_t size = value.size();
        each(size);
        value.resize(size);
        if constexpr (std::is_same_v<Value, std::string>) {
            wire(value.data(), size);
        } else {
            for (auto& item : value) each(item);
        }
    }
}

// A mount stays with the file that it was made on: a folder that is made anew would be stale, or no longer hidden.
std::uint64_t stamp_of(const Root& root) {
    std::string facts;
    for (const Mount& mount : root) {
        if (mount.kind != Mount::Kind::bind && mount.kind != Mount::Kind::hide) continue;
        facts += os::stamp_of(mount.kind == Mount::Kind::bind ? mount.source : mount.path) + "\n";
    }
    return std::hash<std::string>()(facts);
}

void read_exactly(const os::Fd& package, void* place, std::size_t size) {
    if (read(package.get(), place, size) != static_cast<ssize_t>(size)) throw Fault("a job arrived cut short");
}

}  // namespace

os::Fd pack(const Job& job, unsigned core_offset) {
    Plan plan{job.root,           stamp_of(job.root), job.filter,   job.limits,
              job.command,        job.environment,    {},           job.keep_work,
              job.read_only_work, job.lends_time,     job.is_build, job.start_folder,
              job.largest_file,   job.stack,          core_offset};
    for (const File& file : job.files) {
        plan.files.push_back({file.name, file.content.size(), file.executable, file.given});
    }

    std::string bytes;
    auto append = [&bytes](const void* place, std::size_t size) {
        bytes.append(static_cast<const char*>(place), size);
    };
    transfer(append, plan);
    bytes.insert(0, bytes_of(bytes.size()));

    os::Fd package = os::make_memory_file();
    os::write_all(package.get(), bytes, "a job");
    for (const File& file : job.files) os::write_all(package.get(), file.content, "a job");
    os::seal(package);
    return package;
}

Plan unpack(const os::Fd& package) {
    check(lseek(package.get(), 0, SEEK_SET), "read a job");
    std::size_t length = 0;
    read_exactly(package, &length, sizeof length);
    std::string bytes(length, '\0');
    read_exactly(package, bytes.data(), length);

    std::size_t at = 0;
    auto take = [&](void* place, std::size_t size) { at += bytes.copy(static_cast<char*>(place), size, at); };
    Plan plan;
    transfer(take, plan);
    return plan;
}

void replace_marks(Plan& plan, const Folders& folders) {
    for (auto* words : {&plan.command, &plan.environment}) {
        for (std::string& word : *words) word = folders.without_marks(word);
    }
    plan.start_folder = folders.without_marks(plan.start_folder);
}

}  // namespace bunker::sandbox
