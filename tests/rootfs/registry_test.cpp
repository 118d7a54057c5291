#include <catch2/catch.hpp>

#include "os/error.hpp"
#include "registry/client.hpp"

using namespace bunker;
using namespace bunker::registry;
using rootfs::parse_reference;

TEST_CASE("a short name leads to Docker Hub's registry host, and only over TLS") {
    CHECK(repository_url(parse_reference("php:5.4"), false) == "https://registry-1.docker.io/v2/library/php/");
    CHECK(repository_url(parse_reference("team/x"), false) == "https://registry-1.docker.io/v2/team/x/");
    CHECK(repository_url(parse_reference("localhost:5000/x"), false) == "https://localhost:5000/v2/x/");
    CHECK(repository_url(parse_reference("localhost:5000/x"), true) == "http://localhost:5000/v2/x/");
    CHECK_THROWS_AS(repository_url(parse_reference("php"), true), BadRequest);
}

TEST_CASE("challenges are read with quotes, commas, any letter case, and several to a header") {
    const auto found = parse_challenges(
        R"(Basic realm="a, \"b\"", BEARER Realm = "https://x/t?a=b",service=s , scope="r:a:pull,push")");
    REQUIRE(found.size() == 2);
    CHECK(found[0].scheme == "basic");
    CHECK(found[0].parameters.at("realm") == "a, \"b\"");
    CHECK(found[1].scheme == "bearer");
    CHECK(found[1].parameters == std::map<std::string, std::string>{
                                     {"realm", "https://x/t?a=b"}, {"service", "s"}, {"scope", "r:a:pull,push"}});
    for (const char* nonsense : {"", " , ", "=", "a=\"\\", "==,=\""}) CHECK(parse_challenges(nonsense).empty());
}

TEST_CASE("a login is found under each key that Docker writes, and only for its own registry") {
    const auto basic = [](const std::string& key, const char* registry) {
        return read_login(R"({"auths": {")" + key + R"(": {"auth": "YTpi"}}})", "config.json", registry).basic;
    };
    CHECK(basic("https://index.docker.io/v1/", "docker.io") == "YTpi");
    CHECK(basic("docker.io", "docker.io") == "YTpi");
    CHECK(basic("http://Box:5000/v2/", "box:5000") == "YTpi");
    CHECK(basic("box", "box:5000").empty());
    CHECK(basic("box.example.org", "example.org").empty());
    CHECK(basic("https://index.docker.io/v1/", "box").empty());
}

TEST_CASE("Docker's config file is read as people save it") {
    CHECK(
        read_login("\xEF\xBB\xBF{\"auths\": {\"box\": {\"username\": \"a\",\r\n\"password\": \"b\"}}}\r\n", "c", "box")
            .basic == "YTpi");
    CHECK(read_login("\n", "c", "box").empty());
    CHECK(read_login(R"({"auths": null, "credHelpers": {"box": "pass"}})", "c", "box").helper == "pass");
    CHECK_THROWS_WITH(read_login("{", "c", "box"), "c is not valid JSON");
    CHECK_THROWS_WITH(read_login(R"({"auths": {"box": {"auth": "YWJj"}}})", "c", "box"),
                      Catch::Contains("USER:PASSWORD"));
}
