// Assembles classic BPF for seccomp. Its jumps only go forward, so a program is built from its end to its start.
#pragma once

#include <linux/filter.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace bunker::sandbox {

class BpfAssembler {
  public:
    using Label = std::size_t;  // of an instruction, counted from the end

    // Each of these puts code before all that is there, and gives its label.
    Label answer(std::uint32_t action);
    // Compares the accumulator with the value. `test` is BPF_JEQ, BPF_JGT or BPF_JGE.
    Label branch(std::uint16_t test, std::uint32_t value, Label yes, Label no);
    // Fills the accumulator with a word of seccomp_data, less the bits that the mask lacks.
    Label load(std::uint32_t offset, std::uint32_t mask, Label next);

    // The instructions, starting with the one that was added last.
    std::string finish() const;

  private:
    Label add(sock_filter instruction);
    std::size_t distance_to(Label label) const { return reversed_.size() - 1 - label; }
    Label within(std::size_t reach, Label label);

    std::vector<sock_filter> reversed_;
    std::map<std::uint32_t, Label> answers_;
};

}  // namespace bunker::sandbox
