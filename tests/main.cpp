// The unit tests' entry point.
#define CATCH_CONFIG_RUNNER
#include <catch2/catch.hpp>

#include "sandbox/slot.hpp"

int main(int count, char** words) {  // NOLINT(bugprone-exception-escape)
    bunker::sandbox::become_supervisor_if_asked(words[0]);
    return Catch::Session().run(count, words);
}
