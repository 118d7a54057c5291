#include "registry/schema1.hpp"

#include "os/error.hpp"
#include "rootfs/digest.hpp"
#include "rootfs/json.hpp"
#include "text/base64.hpp"

namespace bunker::registry {

using rootfs::Json;

bool is_schema1(std::string_view manifest) {
    return Json(manifest, "the manifest")["schemaVersion"].count() == 1;
}

// A signature's header says how many of the bytes came before it was spliced in, and what came after them.
std::string schema1_payload(std::string_view manifest) {
    const std::vector<Json> signatures = Json(manifest, "the manifest")["signatures"].items();
    if (signatures.empty()) return std::string(manifest);
    const Json header(text::from_base64(signatures[0]["protected"].text()).value_or(""), "the manifest's signature");
    const std::optional<std::uint64_t> length = header["formatLength"].count();
    const std::optional<std::string> tail = text::from_base64(header["formatTail"].text());
    if (!length || *length > manifest.size() || !tail) throw BadRequest("the manifest's signature is malformed");
    return std::string(manifest.substr(0, *length)) + *tail;
}

// Both lists start with the top layer, whose history entry is the image's configuration.
rootfs::Recipe read_schema1(std::string_view payload) {
    const Json manifest(payload, "the manifest");
    const std::vector<Json> layers = manifest["fsLayers"].items();
    const std::vector<Json> history = manifest["history"].items();
    if (layers.empty() || layers.size() != history.size()) {
        throw BadRequest("the manifest is damaged: it lists {}, and history for {}",
                         text::counted(layers.size(), "layer"), history.size());
    }
    rootfs::expect_layer_count(layers.size());
    rootfs::Recipe recipe{.digest = rootfs::digest_of(payload),
                          .environment = rootfs::read_environment(history[0]["v1Compatibility"].text())};
    for (std::size_t i = layers.size(); i-- > 0;) {
        if (Json(history[i]["v1Compatibility"].text(), "the manifest's history")["throwaway"].is_true()) continue;
        recipe.layers.push_back({.blob = rootfs::blob_with_digest(layers[i]["blobSum"].text())});
    }
    return recipe;
}

}  // namespace bunker::registry
