// Brings an image from a registry into the store.
#pragma once

#include "registry/http.hpp"
#include "rootfs/budget.hpp"
#include "rootfs/store.hpp"

namespace bunker::registry {

struct Progress {
    std::size_t layer = 0;  // from 1
    std::size_t layers = 0;
    Bytes downloaded;            // of all layers
    std::optional<Bytes> total;  // a schema 1 manifest states no sizes
    bool unpacking = false;
};

struct PullOptions {
    std::string reference;
    Transport transport;
    rootfs::Caps caps;
    std::function<void(const Progress&)> progress;
};

struct Pulled {
    rootfs::Stored stored;
    bool already_here = false;
};

Pulled pull_image(const PullOptions& options);

}  // namespace bunker::registry
