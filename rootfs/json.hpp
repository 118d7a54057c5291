// Reading JSON that someone else wrote. A field that is missing, null or of another type is absent or an error,
// never a crash.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace bunker::rootfs {

class Json {
  public:
    // `what` names the document in errors, which are BadRequests.
    Json(std::string_view bytes, std::string what);

    // False for null, and for a field that is not there.
    explicit operator bool() const;
    Json operator[](std::string_view key) const;

    // For an absent value these give "", false, nothing and empty lists.
    std::string text() const;
    bool is_true() const;
    std::optional<std::uint64_t> count() const;
    std::vector<Json> items() const;
    std::vector<std::string> texts() const;
    std::vector<std::string> keys() const;

  private:
    struct Parsed;
    Json(const Json& parent, const nlohmann::json* value, std::string_view key);
    // Whether the value is there. Throws if it is, but is not `right`.
    bool present_as(bool right, std::string_view type) const;

    std::shared_ptr<const Parsed> parsed_;
    const nlohmann::json* value_;
    std::string key_;
};

}  // namespace bunker::rootfs
