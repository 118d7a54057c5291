// Results for people. Nothing that a program printed or a file was named can reach the terminal as a control.
#pragma once

#include "judge/result.hpp"

namespace bunker::report {

// "40 of 100", or "40" when there is no highest score.
std::string score_text(double score, std::optional<double> most);

class Terminal {
  public:
    // In colour when `fd` is a terminal and NO_COLOR is not set.
    explicit Terminal(int fd);

    std::string case_line(const judge::CaseResult& result) const;
    // What follows the cases' lines: the first failure in detail, any warnings, and the verdict.
    std::string summary(const judge::Result& result) const;
    std::string painted(judge::Verdict verdict, std::string_view text) const;

  private:
    std::string group_line(const judge::GroupResult& group) const;

    bool colour_;
};

}  // namespace bunker::report
