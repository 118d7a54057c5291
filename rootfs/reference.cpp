#include "rootfs/reference.hpp"

#include <algorithm>

#include "os/error.hpp"
#include "rootfs/digest.hpp"
#include "text/names.hpp"
#include "text/unicode.hpp"

namespace bunker::rootfs {
namespace {

constexpr std::size_t longest_name = 255;
constexpr std::size_t longest_tag = 128;
constexpr std::string_view official = "library/";
constexpr std::string_view alphanumerics = "abcdefghijklmnopqrstuvwxyz0123456789";
constexpr auto npos = std::string_view::npos;

bool made_of(std::string_view text, std::string_view characters) {
    return !text.empty() && text.find_first_not_of(characters) == npos;
}

bool is_word_character(char c) {
    return alphanumerics.contains(c) || (c >= 'A' && c <= 'Z') || c == '_';
}

// Runs of letters and digits, joined by separators that `joins` allows.
bool is_joined(std::string_view text, bool (*joins)(std::string_view)) {
    for (;;) {
        const std::size_t run_end = text.find_first_not_of(alphanumerics);
        if (run_end == npos) return !text.empty();
        const std::size_t next_run = text.find_first_of(alphanumerics, run_end);
        if (run_end == 0 || next_run == npos || !joins(text.substr(run_end, next_run - run_end))) return false;
        text.remove_prefix(next_run);
    }
}

bool is_repository(std::string_view text) {
    return is_joined(
        text, [](std::string_view s) { return s == "/" || s == "." || s == "_" || s == "__" || made_of(s, "-"); });
}

bool is_registry(std::string_view text) {
    if (const std::size_t colon = text.rfind(':'); colon != npos && !text.ends_with(']')) {
        if (!made_of(text.substr(colon + 1), "0123456789")) return false;
        text = text.substr(0, colon);
    }
    if (text.starts_with('[') && text.ends_with(']')) {
        return made_of(text.substr(1, text.size() - 2), "0123456789abcdef:");
    }
    return is_joined(text, [](std::string_view s) { return s == "." || made_of(s, "-"); });
}

bool is_tag(std::string_view text) {
    return !text.empty() && text.size() <= longest_tag && is_word_character(text[0]) &&
           std::ranges::all_of(text, [](char c) { return is_word_character(c) || c == '.' || c == '-'; });
}

// Docker's rule for telling `example.org/x` from `someone/x`.
bool starts_with_registry(std::string_view name) {
    const std::size_t slash = name.find('/');
    const std::string_view first = name.substr(0, slash);
    return slash != npos && (first.find_first_of(".:") != npos || first == "localhost");
}

}  // namespace

std::string canonical_registry(std::string_view host) {
    const std::string name = text::lower(host);
    return name == "index.docker.io" || name == "registry-1.docker.io" ? std::string(docker_hub) : name;
}

Reference parse_reference(std::string_view text) {
    const auto require = [text](bool holds, std::string_view rule) {
        if (!holds) throw BadRequest("{} is not an image name: {}", text::quoted(text::head(text, longest_name)), rule);
    };
    require(text.size() <= longest_name, "it is longer than 255 characters");
    require(!text.contains("://"), "write it like example.org/team/image:tag, with no http:// or https://");

    Reference reference{.registry = std::string(docker_hub), .tag = "latest"};
    std::string_view rest = text;
    if (const std::size_t at = rest.find('@'); at != npos) {
        reference.digest = rest.substr(at + 1);
        require(is_digest(reference.digest), "a digest is sha256: and 64 hexadecimal digits in lower case");
        rest = rest.substr(0, at);
    }
    if (starts_with_registry(rest)) {
        reference.registry = canonical_registry(rest.substr(0, rest.find('/')));
        require(is_registry(reference.registry), "a registry is HOST or HOST:PORT");
        rest.remove_prefix(rest.find('/') + 1);
    }
    if (const std::size_t colon = rest.find(':'); colon != npos) {
        reference.tag = rest.substr(colon + 1);
        require(is_tag(reference.tag), "a tag is 1 to 128 letters, digits and _ . - and starts with neither . nor -");
        rest = rest.substr(0, colon);
    }
    require(is_repository(text::lower(rest)), "a name is letters and digits, joined by one of / . _ -");
    require(is_repository(rest), "write the part before the tag in lower case");
    reference.repository = rest;

    if (!reference.digest.empty()) reference.tag.clear();
    if (reference.registry == docker_hub && !rest.contains('/')) reference.repository.insert(0, official);
    return reference;
}

std::string short_name(const Reference& reference) {
    std::string name = reference.repository;
    if (reference.registry != docker_hub || starts_with_registry(name)) {
        name = reference.registry + "/" + name;
    } else if (name.starts_with(official) && name.find('/', official.size()) == npos) {
        name.erase(0, official.size());
    }
    if (!reference.digest.empty()) return name + "@" + reference.digest;
    return reference.tag == "latest" ? name : name + ":" + reference.tag;
}

}  // namespace bunker::rootfs
