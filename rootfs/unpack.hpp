// Checks and unpacks an image's layers, wherever they come from.
#pragma once

#include <functional>

#include "rootfs/budget.hpp"
#include "rootfs/manifest.hpp"
#include "rootfs/store.hpp"

namespace bunker::rootfs {

// Gives the file with the layer of that index, from its start.
using OpenLayer = std::function<os::Fd(std::size_t)>;

// "layer 2 of 5".
std::string layer_name(const Recipe& recipe, std::size_t index);

// Fills the draft's tree, and returns what the store records of it.
Contents unpack(const Recipe& recipe, const OpenLayer& open_layer, const Draft& draft, Caps caps);

}  // namespace bunker::rootfs
