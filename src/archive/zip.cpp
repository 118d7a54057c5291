#include "archive/zip.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <clocale>
#include <memory>

#include "os/error.hpp"
#include "os/file.hpp"
#include "text/unicode.hpp"

namespace bunker::archive {

namespace fs = std::filesystem;

namespace {

constexpr std::ptrdiff_t deepest = 64;

// libarchive gives no name for Zoë unless this thread's locale is UTF-8.
class Utf8Locale {
  public:
    Utf8Locale() : utf8_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), before_(uselocale(utf8_)) {}
    Utf8Locale(const Utf8Locale&) = delete;
    Utf8Locale& operator=(const Utf8Locale&) = delete;
    ~Utf8Locale() {
        uselocale(before_);
        if (utf8_ != nullptr) freelocale(utf8_);
    }

  private:
    locale_t utf8_;
    locale_t before_;
};

class Unpacker {
  public:
    Unpacker(const fs::path& zip, const std::string& name, const fs::path& folder, Allowance& allowance)
        : name_(name), allowance_(allowance), stated_(allowance), file_(os::open_file(zip)) {
        fs::create_directories(folder);
        folder_ = os::Fd(check(open(folder.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC), "open {}", folder.string()));
        archive_read_support_format_zip_seekable(reader_.get());
        if (archive_read_open_fd(reader_.get(), file_.get(), kib(256).count) != ARCHIVE_OK) damaged();
    }

    void run() {
        archive_entry* entry = nullptr;
        for (int status = 0; (status = archive_read_next_header(reader_.get(), &entry)) != ARCHIVE_EOF;) {
            if (status < ARCHIVE_WARN) damaged();
            if (allowance_.entries-- == 0) throw BadRequest("{} holds more than {} files", name_, stated_.entries);
            unpack(entry);
        }
        // Last, so that nothing is ever written through one.
        for (const auto& [path, target] : links_) {
            const os::Fd parent = os::make_folders_beneath(folder_.get(), path.parent_path());
            if (symlinkat(target.c_str(), parent.get(), path.filename().c_str()) < 0)
                refuse(path, std::strerror(errno));
        }
    }

  private:
    [[noreturn]] void damaged() const {
        const char* cause = archive_error_string(reader_.get());
        throw BadRequest("{} is damaged, or is not a zip: {}", name_, cause == nullptr ? "it is cut short" : cause);
    }

    [[noreturn]] void refuse(const fs::path& path, std::string_view problem) const {
        throw BadRequest("{}: cannot unpack {}: {}", name_, text::quoted(text::head(path.native(), 200)), problem);
    }

    void spend(Bytes size) {
        if (size > allowance_.bytes) throw BadRequest("{} unpacks to more than {}", name_, text::show(stated_.bytes));
        allowance_.bytes = allowance_.bytes - size;
    }

    fs::path path_of(archive_entry* entry) const {
        const char* stored = archive_entry_pathname(entry);
        if (stored == nullptr) throw BadRequest("{} has a name that is not UTF-8, or this host lacks C.UTF-8", name_);
        std::string name = stored;
        std::ranges::replace(name, '\\', '/');  // as some Windows tools write it
        const fs::path path = name;
        if (path.is_absolute() || std::ranges::find(path, "..") != path.end()) refuse(path, "it lies outside the zip");
        if (std::ranges::count(name, '/') > deepest) refuse(path, fmt::format("it lies more than {} deep", deepest));
        return path.lexically_normal();
    }

    void unpack(archive_entry* entry) {
        const fs::path path = path_of(entry);
        if (archive_entry_is_encrypted(entry) != 0) refuse(path, "it needs a password");
        try {
            if (archive_entry_filetype(entry) == AE_IFDIR || !path.has_filename()) {
                os::make_folders_beneath(folder_.get(), (path / "").parent_path());
            } else if (archive_entry_filetype(entry) == AE_IFLNK) {
                note_link(path, archive_entry_symlink(entry));
            } else {
                copy(entry, path);
            }
        } catch (const Fault&) {
            if (errno == EEXIST || errno == ENOTDIR) refuse(path, "the zip holds two things of that name");
            if (errno == ENAMETOOLONG) refuse(path, "its name is too long");
            throw;
        }
    }

    // Once its target is in normal form, a link climbs only through real folders, and so can be checked as text.
    void note_link(const fs::path& path, const char* stored) {
        const fs::path target = fs::path(stored == nullptr ? "" : stored).lexically_normal();
        const fs::path end = (path.parent_path() / target).lexically_normal();
        if (target.empty() || end.is_absolute() || *end.begin() == "..") refuse(path, "it links outside the zip");
        spend(Bytes{target.native().size()});
        os::make_folders_beneath(folder_.get(), path.parent_path());
        links_.emplace_back(path, target);
    }

    // The stated size is paid first, for a quick refusal, but it may be a lie.
    void copy(archive_entry* entry, const fs::path& path) {
        Bytes paid{static_cast<std::uint64_t>(archive_entry_size(entry))};
        spend(paid);
        const os::Fd file =
            os::create_beneath(folder_.get(), path, (archive_entry_perm(entry) & 0111) != 0 ? 0700 : 0600);
        std::array<char, 65536> buffer;
        while (const la_ssize_t count = archive_read_data(reader_.get(), buffer.data(), buffer.size())) {
            if (count < 0) damaged();
            const Bytes size{static_cast<std::uint64_t>(count)};
            spend(size - paid);
            paid = paid - size;
            os::write_all(file.get(), {buffer.data(), size.count}, path.native());
        }
        const std::array<timespec, 2> times{{{.tv_nsec = UTIME_OMIT}, {.tv_sec = archive_entry_mtime(entry)}}};
        futimens(file.get(), times.data());
    }

    const std::string& name_;
    Allowance& allowance_;
    Allowance stated_;
    Utf8Locale locale_;
    os::Fd file_;
    os::Fd folder_;
    std::unique_ptr<::archive, decltype(&archive_read_free)> reader_{archive_read_new(), archive_read_free};
    std::vector<std::pair<fs::path, fs::path>> links_;
};

}  // namespace

void unzip(const fs::path& zip, const std::string& name, const fs::path& folder, Allowance& allowance) {
    Unpacker(zip, name, folder, allowance).run();
}

}  // namespace bunker::archive
