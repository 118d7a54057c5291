// Makes libarchive give a zip's names in UTF-8, whatever locales the host has.
#pragma once

namespace bunker::archive {

// Holds for this thread, while it lives. Without it, libarchive gives no name at all for Zoë.
class Utf8Names {
  public:
    Utf8Names();
    Utf8Names(const Utf8Names&) = delete;
    Utf8Names& operator=(const Utf8Names&) = delete;
    ~Utf8Names();
};

}  // namespace bunker::archive
