#include "rootfs/reference.hpp"

#include <catch2/catch.hpp>

#include "os/error.hpp"
#include "rootfs/digest.hpp"

using namespace bunker;
using namespace bunker::rootfs;

TEST_CASE("short names are filled in as Docker does, and have one shortest form") {
    struct Row {
        std::string typed, registry, repository, tag, shortest;
    };
    const std::string digest = digest_of("");
    for (const Row& row : std::vector<Row>{
             {"python", "docker.io", "library/python", "latest", "python"},
             {"python:latest", "docker.io", "library/python", "latest", "python"},
             {"python:3.12-slim", "docker.io", "library/python", "3.12-slim", "python:3.12-slim"},
             {"library/php:5.4", "docker.io", "library/php", "5.4", "php:5.4"},
             {"docker.io/php:5.4", "docker.io", "library/php", "5.4", "php:5.4"},
             {"docker.io/library/php:5.4", "docker.io", "library/php", "5.4", "php:5.4"},
             {"index.docker.io/library/php", "docker.io", "library/php", "latest", "php"},
             {"team/a__b--c.d:V_1", "docker.io", "team/a__b--c.d", "V_1", "team/a__b--c.d:V_1"},
             {"library/a/b", "docker.io", "library/a/b", "latest", "library/a/b"},
             {"docker.io/a.b/c", "docker.io", "a.b/c", "latest", "docker.io/a.b/c"},
             {"localhost:5000", "docker.io", "library/localhost", "5000", "localhost:5000"},
             {"localhost/x", "localhost", "x", "latest", "localhost/x"},
             {"box:5000/x:1", "box:5000", "x", "1", "box:5000/x:1"},
             {"Example.ORG/library/x", "example.org", "library/x", "latest", "example.org/library/x"},
             {"[::1]:5000/x", "[::1]:5000", "x", "latest", "[::1]:5000/x"},
             {"python:3@" + digest, "docker.io", "library/python", "", "python@" + digest},
         }) {
        CAPTURE(row.typed);
        const Reference reference = parse_reference(row.typed);
        CHECK(reference.registry == row.registry);
        CHECK(reference.repository == row.repository);
        CHECK(reference.tag == row.tag);
        CHECK(short_name(reference) == row.shortest);
        CHECK(short_name(parse_reference(row.shortest)) == row.shortest);
    }
}

TEST_CASE("a name that Docker would refuse is refused") {
    for (const std::string& typed : std::vector<std::string>{"",
                                                             ".",
                                                             "..",
                                                             "../x",
                                                             "/x",
                                                             "x/",
                                                             "a//b",
                                                             "a/../b",
                                                             "Python",
                                                             "a b",
                                                             "a+b",
                                                             "a..b",
                                                             "a___b",
                                                             "-x",
                                                             "x:",
                                                             "x:-1",
                                                             "x:a:b",
                                                             "x:a/b",
                                                             "x@",
                                                             "x@sha256:12",
                                                             "x@md5:" + std::string(32, '0'),
                                                             "https://example.org/x",
                                                             "box:port/x",
                                                             "user@example.org/x",
                                                             "example.org/x?y",
                                                             "x\n",
                                                             "x:" + std::string(129, 'a'),
                                                             std::string(256, 'a')}) {
        CAPTURE(typed);
        CHECK_THROWS_AS(parse_reference(typed), BadRequest);
    }
}

TEST_CASE("digests agree with the published values for \"abc\"") {
    CHECK(digest_of("abc") == "sha256:ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
    CHECK(digest_of("abc", "sha512:").starts_with("sha512:ddaf35a193617abacc417349ae20413112e6fa4e89a97ea2"));
}
