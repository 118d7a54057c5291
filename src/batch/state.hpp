// The file that takes each result as it comes, so that a batch can be resumed and needs no memory for its results.
//
// The first line is JSON, with "format", "version", "seed" and "conditions". Each other line is a submission's key, a
// digest of that key and the result, and the result as JSON, with spaces between. A line that is torn or does not
// match its digest counts as missing.
#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>

#include "os/fd.hpp"

namespace bunker::batch {

class State {
  public:
    struct Place {
        std::uint64_t offset = 0;
        std::size_t size = 0;
    };

    // Throws a BadRequest for a file that is in use or is something else, or of a later version if it is to `resume`.
    State(std::filesystem::path path, bool resume);

    // Both tell of the batch to resume.
    bool has_earlier() const { return earlier_conditions_.has_value(); }
    std::optional<std::uint64_t> earlier_seed() const { return earlier_seed_; }

    // Keeps the earlier results if they were found under the same conditions, and says so.
    bool begin(std::optional<std::uint64_t> seed, const std::string& conditions);

    // These three are safe from many threads. A result with no key is never found again.
    std::optional<Place> find_earlier(const std::string& key) const;
    Place add(const std::string& key, std::string_view result);
    std::string read(Place place) const;

  private:
    void read_header(bool resume);
    void index_results();

    std::filesystem::path path_;
    os::Fd file_;
    std::optional<std::string> earlier_conditions_;
    std::optional<std::uint64_t> earlier_seed_;
    std::map<std::string, Place> earlier_;
    std::mutex mutex_;
    std::uint64_t end_ = 0;
};

// In the user's cache folder, where it also removes the states that are a month old. Nothing if there is no such
// folder.
std::optional<std::filesystem::path> usual_state_file(const std::filesystem::path& hole,
                                                      const std::filesystem::path& first_path);

}  // namespace bunker::batch
