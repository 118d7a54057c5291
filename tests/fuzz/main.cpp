// libFuzzer's entry. $BUNKER_FUZZ_SAMPLE is a folder that it may change, named after the reader. An input's first line
// names one of the files there, and the rest takes that file's place for one trial.
#include <fcntl.h>

#include <cstdlib>

#include "os/error.hpp"
#include "os/file.hpp"
#include "readers.hpp"
#include "text/units.hpp"

namespace bunker::fuzz {
namespace {

namespace fs = std::filesystem;

void overwrite(const fs::path& file, std::string_view content) {
    const os::Fd opened(check(open(file.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC), "write {}", file.string()));
    os::write_all(opened.get(), content, file.native());
}

class Sample {
  public:
    explicit Sample(const char* folder) : folder_(folder == nullptr ? "" : folder) {
        Readers readers = readers_of_files();
        readers.merge(readers_of_data());
        if (!readers.contains(folder_.filename())) throw BadRequest("BUNKER_FUZZ_SAMPLE names no reader");
        read_ = readers.at(folder_.filename());
        for (const fs::path& name : os::list_files_below(folder_, 1000)) {
            originals_[name] = os::read_file(folder_ / name, mib(1).count);
        }
    }

    // False for an input that names no file.
    bool run(std::string_view input) const {
        const std::size_t end = input.find('\n');
        const auto original = originals_.find(input.substr(0, end));
        if (end == std::string_view::npos || original == originals_.end()) return false;
        const Trial trial{folder_, folder_ / original->first, std::string(input.substr(end + 1))};
        overwrite(trial.file, trial.content);
        try {
            read_(trial);
        } catch (const BadRequest& refusal) {
            if (trial.content == original->second) throw Fault("the sample itself is refused: {}", refusal.what());
        }
        overwrite(trial.file, original->second);
        return true;
    }

  private:
    fs::path folder_;
    Readers::mapped_type read_ = nullptr;
    std::map<std::string, std::string, std::less<>> originals_;
};

}  // namespace
}  // namespace bunker::fuzz

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    static const bunker::fuzz::Sample sample(std::getenv("BUNKER_FUZZ_SAMPLE"));
    return sample.run({bytes, size}) ? 0 : -1;
}
