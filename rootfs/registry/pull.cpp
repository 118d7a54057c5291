#include "registry/pull.hpp"

#include <fcntl.h>
#include <unistd.h>

#include "os/error.hpp"
#include "registry/client.hpp"
#include "registry/schema1.hpp"
#include "rootfs/digest.hpp"
#include "rootfs/unpack.hpp"

namespace bunker::registry {
namespace {

using rootfs::Recipe;

Recipe fetch_recipe(Client& client, const rootfs::Reference& reference) {
    const Manifest manifest = client.manifest(reference.digest.empty() ? reference.tag : reference.digest);
    const bool old = is_schema1(manifest.bytes);
    const std::string content = old ? schema1_payload(manifest.bytes) : manifest.bytes;
    const std::string& wanted = reference.digest.empty() ? manifest.stated_digest : reference.digest;
    if (rootfs::is_digest(wanted)) rootfs::expect_digest(rootfs::digest_of(content, wanted), wanted, "the manifest");
    if (old) return read_schema1(content);
    return rootfs::read_manifest(
        content, rootfs::digest_of(content), [&client](rootfs::Document kind, const rootfs::Blob& blob) {
            return kind == rootfs::Document::manifest ? client.manifest(blob.digest).bytes : client.configuration(blob);
        });
}

// Refuses an image that is over the cap while still compressed, before any of it is downloaded.
std::optional<Bytes> download_size(const Recipe& recipe, rootfs::Caps caps) {
    rootfs::Budget budget(caps);
    Bytes total;
    for (const rootfs::LayerBlob& layer : recipe.layers) {
        if (!layer.blob.size) return std::nullopt;
        budget.spend(*layer.blob.size);
        total += *layer.blob.size;
    }
    return total;
}

Pulled pull(const rootfs::Reference& reference, const PullOptions& options) {
    rootfs::Draft draft(options.reference);
    Client client(reference, options.transport);
    const Recipe recipe = fetch_recipe(client, reference);
    if (auto stored = rootfs::name_known_image(options.reference, recipe.digest)) return {std::move(*stored), true};

    Progress progress{.layers = recipe.layers.size(), .total = download_size(recipe, options.caps)};
    const auto download_layer = [&](std::size_t index) {
        const std::filesystem::path path = draft.scratch() / "layer";
        unlink(path.c_str());
        os::Fd file(check(open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600), "write {}", path.string()));
        const Bytes before = progress.downloaded;
        const auto report = [&](Bytes held) {
            progress = {index + 1, progress.layers, before + held, progress.total};
            options.progress(progress);
        };
        report({});
        client.download(recipe.layers[index].blob, rootfs::layer_name(recipe, index), options.caps.size, file.get(),
                        report);
        progress.unpacking = true;
        options.progress(progress);
        return file;
    };
    return {draft.publish(rootfs::unpack(recipe, download_layer, draft, options.caps))};
}

}  // namespace

Pulled pull_image(const PullOptions& options) {
    const rootfs::Reference reference = rootfs::parse_reference(options.reference);
    try {
        return pull(reference, options);
    } catch (const BadRequest& error) {
        throw BadRequest("cannot pull {}: {}", options.reference, error.what());
    } catch (const Fault& error) {
        throw Fault("cannot pull {}: {}", options.reference, error.what());
    }
}

}  // namespace bunker::registry
