// The compiled part of fmt, from its headers, since Debian has no static libfmt. With FMT_HEADER_ONLY every file
// would compile all this again, and take five times as long.
#include <fmt/format-inl.h>

FMT_BEGIN_NAMESPACE

template void detail::buffer<char>::append(const char*, const char*);
template void detail::vformat_to(detail::buffer<char>&, string_view, format_args, detail::locale_ref);

template char detail::decimal_point_impl<char>(detail::locale_ref);
template detail::thousands_sep_result<char> detail::thousands_sep_impl<char>(detail::locale_ref);

template detail::dragonbox::decimal_fp<double> detail::dragonbox::to_decimal<double>(double) noexcept;
template detail::dragonbox::decimal_fp<float> detail::dragonbox::to_decimal<float>(float) noexcept;

FMT_END_NAMESPACE
