#include "archive/utf8_names.hpp"

#include <langinfo.h>

#include <clocale>

namespace bunker::archive {
namespace {

thread_local int holders = 0;

}  // namespace

Utf8Names::Utf8Names() {
    ++holders;
}

Utf8Names::~Utf8Names() {
    --holders;
}

}  // namespace bunker::archive

// libarchive converts names to the character set that this function gives, and has no option for another. A real
// UTF-8 locale would come from glibc's files, which Alpine, NixOS and bare roots lack. So this takes the place of the C
// library's function. bunker never leaves the C locale, which is built in.
extern "C" char* nl_langinfo(nl_item item) noexcept {
    if (item == CODESET && bunker::archive::holders > 0) return const_cast<char*>("UTF-8");
    static auto* const c_locale = newlocale(LC_ALL_MASK, "C", nullptr);
    return nl_langinfo_l(item, c_locale);
}
