#include "text/saved.hpp"

#include <catch2/catch.hpp>

#include "text/base64.hpp"

using namespace bunker;
using namespace std::literals;

TEST_CASE("a file is cleaned the same wherever it is cut into pieces") {
    const std::string_view saved =
        "\xEF\xBB\xBF"
        "a\r\n\r\r\nb\rc\n\xEF\xBB\xBF\r";
    for (std::size_t cut = 3; cut < saved.size(); ++cut) {
        text::Cleaner cleaner;
        std::string cleaned = cleaner.clean(saved.substr(0, cut));
        cleaned += cleaner.clean(saved.substr(cut));
        cleaned += cleaner.clean({});
        CHECK(cleaned == "a\n\r\nb\rc\n\xEF\xBB\xBF\r");
    }
}

TEST_CASE("source keeps a CRLF that its author may have meant") {
    CHECK(text::clean_source("a\r\nb\r\n") == "a\nb\n");
    CHECK(text::clean_source("a\r\nb\n") == "a\r\nb\n");
    CHECK(text::clean_source("\xFF\r\n") == "\xFF\r\n");
}

TEST_CASE("base64 keeps every byte and refuses other text") {
    for (const std::string& bytes : {""s, "\0"s, "\0\xFF"s, "abc"s, "abcd"s}) {
        CHECK(text::from_base64(text::to_base64(bytes)) == bytes);
    }
    CHECK(text::from_base64("YWJj\r\nZA==\n") == "abcd");
    for (const char* typed : {"+/8=", "-_8"}) CHECK(text::from_base64(typed) == "\xfb\xff");
    for (const char* broken : {"a", "YQ==YQ==", "Y!=="}) CHECK_FALSE(text::from_base64(broken));
}
