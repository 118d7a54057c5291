// Results for people. Nothing that a program printed or a file was named can reach the terminal as a control.
#pragma once

#include "judge/result.hpp"

namespace bunker::report {

class Terminal {
  public:
    // In colour when `fd` is a terminal and NO_COLOR is not set.
    explicit Terminal(int fd);

    std::string case_line(const judge::CaseResult& result) const;
    // What follows the cases' lines: the first failure in detail, any warnings, and the verdict.
    std::string summary(const judge::Result& result) const;

  private:
    std::string painted(judge::Verdict verdict, std::string_view text) const;

    bool colour_;
};

}  // namespace bunker::report
