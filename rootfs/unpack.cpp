#include "rootfs/unpack.hpp"

#include <unistd.h>

#include "os/error.hpp"
#include "rootfs/digest.hpp"
#include "rootfs/tree.hpp"

namespace bunker::rootfs {
namespace {

// Comes before decompression, so that a damaged blob is reported as such and reaches no parser.
void check_blob(const os::Fd& file, const Blob& blob, const std::string& what) {
    expect_size({static_cast<std::uint64_t>(check(lseek(file.get(), 0, SEEK_END), "read {}", what))}, blob, what);
    check(lseek(file.get(), 0, SEEK_SET), "read {}", what);
    Hasher hasher(blob.digest);
    std::vector<char> buffer(kib(256).count);
    while (const std::size_t count = os::read_some(file.get(), buffer, what)) hasher.add({buffer.data(), count});
    expect_digest(hasher.finish(), blob.digest, what);
    check(lseek(file.get(), 0, SEEK_SET), "read {}", what);
}

}  // namespace

std::string layer_name(const Recipe& recipe, std::size_t index) {
    return fmt::format("layer {} of {}", index + 1, recipe.layers.size());
}

Contents unpack(const Recipe& recipe, const OpenLayer& open_layer, const Draft& draft, Caps caps) {
    Budget budget(caps);
    Spool spool(draft.scratch() / "files");
    Tree tree(budget);
    for (std::size_t index = 0; index < recipe.layers.size(); ++index) {
        const auto& [blob, plain_digest] = recipe.layers[index];
        const std::string what = layer_name(recipe, index);
        const os::Fd file = open_layer(index);
        if (!blob.digest.empty()) check_blob(file, blob, what);
        TarReader tar(file.get(), what, plain_digest, budget);
        const Layer layer = read_layer(tar, spool);
        const std::string found = tar.finish();
        if (!plain_digest.empty()) expect_digest(found, plain_digest, "the content of " + what);
        tree.apply(layer);
    }
    const Extent extent = tree.write(draft.tree(), spool);
    return {.digest = recipe.digest, .environment = recipe.environment, .size = extent.size, .entries = extent.entries};
}

}  // namespace bunker::rootfs
