// Image names as Docker reads them: [REGISTRY/]REPOSITORY[:TAG][@DIGEST].
#pragma once

#include <string>
#include <string_view>

namespace bunker::rootfs {

inline constexpr std::string_view docker_hub = "docker.io";

struct Reference {
    std::string registry;    // with its port, if it has one
    std::string repository;  // such as library/python
    std::string tag;         // empty when there is a digest, which alone says what is meant
    std::string digest;
};

// In lower case, and docker.io for any of the names that Docker Hub goes by.
std::string canonical_registry(std::string_view host);
// Fills in what a short name leaves out. Throws a BadRequest that says which part is wrong.
Reference parse_reference(std::string_view text);
// The shortest text that means the same. The store knows an image by it.
std::string short_name(const Reference& reference);

}  // namespace bunker::rootfs
