#include "rootfs/tar.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <unistd.h>

#include <array>
#include <exception>

#include "os/error.hpp"
#include "os/fd.hpp"
#include "rootfs/digest.hpp"

namespace bunker::rootfs {
namespace {

constexpr std::size_t block_size = 512;
constexpr std::array<char, 3 * block_size> zeros{};

using Archive = std::unique_ptr<archive, decltype(&archive_read_free)>;

Archive new_archive() {
    Archive made(archive_read_new(), archive_read_free);
    if (!made) throw std::bad_alloc();
    return made;
}

Kind kind_of(archive_entry* header) {
    if (archive_entry_hardlink(header) != nullptr) return Kind::hard_link;
    switch (archive_entry_filetype(header)) {
        case AE_IFREG:
            return Kind::file;
        case AE_IFDIR:
            return Kind::folder;
        case AE_IFLNK:
            return Kind::symlink;
        default:
            return Kind::special;
    }
}

std::string text_of(const char* text) {
    return text == nullptr ? "" : text;
}

}  // namespace

// One libarchive reader decompresses and a second reads the tar, so that the bytes between them can be hashed,
// counted and padded.
struct TarReader::State {
    std::string what;
    Budget& budget;
    Hasher hasher;
    Archive plain = new_archive();
    Archive tar = new_archive();
    bool ended = false;
    bool padded = false;
    std::uint64_t length = 0;   // plain bytes so far
    std::uint64_t paid_to = 0;  // how many of them the budget has been charged for
    Bytes file_size;
    std::exception_ptr failure;

    [[noreturn]] void fail(const Archive& reader) const {
        if (failure) std::rethrow_exception(failure);
        throw BadRequest("{} is damaged, or is not a tar archive: {}", what,
                         text_of(archive_error_string(reader.get())));
    }

    std::uint64_t position() const { return archive_filter_bytes(tar.get(), 0); }

    void expect_bytes_to(std::uint64_t end) const {
        if (end > length) throw BadRequest("{} is damaged: it ends in the middle of an entry", what);
    }

    std::string_view read_plain() {
        const void* bytes = nullptr;
        std::size_t count = 0;
        la_int64_t offset = 0;
        while (!ended && count == 0) {
            const int status = archive_read_data_block(plain.get(), &bytes, &count, &offset);
            if (status < ARCHIVE_OK) fail(plain);
            ended = status == ARCHIVE_EOF;
        }
        if (ended) return {};
        const std::string_view chunk(static_cast<const char*>(bytes), count);
        hasher.add(chunk);
        pay_to(length);  // not for this chunk, whose files have yet to be paid for by their stated sizes
        length += count;
        return chunk;
    }

    void pay_to(std::uint64_t end) {
        if (end <= paid_to) return;
        budget.spend({end - paid_to});
        paid_to = end;
    }

    // `umoci insert` and others stop at the last file's last byte. libarchive would lose that file.
    std::string_view read_padded() {
        const std::string_view chunk = read_plain();
        if (!chunk.empty() || std::exchange(padded, true)) return chunk;
        return {zeros.data(), zeros.size() - length % block_size};
    }

    static la_ssize_t feed(archive* /*reader*/, void* self, const void** bytes) noexcept {
        auto& state = *static_cast<State*>(self);
        try {
            const std::string_view chunk = state.read_padded();
            *bytes = chunk.data();
            return static_cast<la_ssize_t>(chunk.size());
        } catch (...) {
            state.failure = std::current_exception();
            return ARCHIVE_FATAL;
        }
    }
};

TarReader::TarReader(int fd, std::string what, std::string_view digest_like, Budget& budget)
    : state_(new State{.what = std::move(what), .budget = budget, .hasher = Hasher(digest_like)}) {
    archive* plain = state_->plain.get();
    archive_read_support_filter_gzip(plain);
    archive_read_support_filter_zstd(plain);
    archive_read_support_filter_xz(plain);
    archive_read_support_filter_bzip2(plain);
    archive_read_support_format_raw(plain);
    archive_read_support_format_empty(plain);
    if (archive_read_open_fd(plain, fd, kib(256).count) != ARCHIVE_OK) state_->fail(state_->plain);
    archive_entry* header = nullptr;
    const int status = archive_read_next_header(plain, &header);
    if (status < ARCHIVE_OK) state_->fail(state_->plain);
    state_->ended = status == ARCHIVE_EOF;

    archive_read_support_format_tar(state_->tar.get());
    if (archive_read_open(state_->tar.get(), state_.get(), nullptr, State::feed, nullptr) != ARCHIVE_OK) {
        state_->fail(state_->tar);
    }
}

TarReader::~TarReader() = default;

std::optional<TarEntry> TarReader::next() {
    State& state = *state_;
    archive_entry* header = nullptr;
    const int status = archive_read_next_header(state.tar.get(), &header);
    if (status == ARCHIVE_EOF && !state.failure) return std::nullopt;
    // In the C locale libarchive warns that it cannot convert a name like Zoë, and keeps its bytes, as we want.
    // A UTF-8 locale would make it normalise them.
    const bool unconverted = status == ARCHIVE_WARN && archive_errno(state.tar.get()) == EILSEQ;
    if (status != ARCHIVE_OK && !unconverted) state.fail(state.tar);
    state.expect_bytes_to(state.position());

    TarEntry entry{.kind = kind_of(header),
                   .executable = (archive_entry_perm(header) & 0111) != 0,
                   .modified = {archive_entry_mtime(header), archive_entry_mtime_nsec(header)},
                   .path = text_of(archive_entry_pathname(header))};
    if (entry.path.empty()) throw BadRequest("{} is damaged: an entry has no name", state.what);
    if (entry.kind == Kind::symlink) entry.target = text_of(archive_entry_symlink(header));
    if (entry.kind == Kind::hard_link) entry.target = text_of(archive_entry_hardlink(header));
    if (entry.kind == Kind::file) entry.size = {static_cast<std::uint64_t>(archive_entry_size(header))};
    state.file_size = entry.size;
    state.budget.spend_entry(entry.path.size() + entry.target.size());
    // Paying in advance refuses a huge file before any of it is written.
    state.pay_to(state.position());
    state.budget.spend(entry.size);
    if (archive_entry_sparse_count(header) == 0) state.paid_to += entry.size.count;
    return entry;
}

void TarReader::copy_to(int file) {
    State& state = *state_;
    std::uint64_t stream_end = state.position();
    std::uint64_t file_end = 0;
    for (;;) {
        const void* bytes = nullptr;
        std::size_t count = 0;
        la_int64_t offset = 0;
        const int status = archive_read_data_block(state.tar.get(), &bytes, &count, &offset);
        if (status == ARCHIVE_EOF) break;
        if (status != ARCHIVE_OK) state.fail(state.tar);
        stream_end += count;
        state.expect_bytes_to(stream_end);
        if (std::cmp_not_equal(offset, file_end)) check(lseek(file, offset, SEEK_SET), "write to the image store");
        os::write_all(file, {static_cast<const char*>(bytes), count}, "to the image store");
        file_end = offset + count;
    }
    // A sparse file may end in a hole.
    if (file_end != state.file_size.count) {
        check(ftruncate(file, static_cast<off_t>(state.file_size.count)), "write to the image store");
    }
}

std::string TarReader::finish() {
    while (!state_->ended) state_->read_plain();
    state_->pay_to(state_->length);
    return state_->hasher.finish();
}

}  // namespace bunker::rootfs
