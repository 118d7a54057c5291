#include "sandbox/bpf.hpp"

namespace bunker::sandbox {

BpfAssembler::Label BpfAssembler::answer(std::uint32_t action) {
    if (!answers_.contains(action)) answers_[action] = add(BPF_STMT(BPF_RET | BPF_K, action));
    return answers_[action];
}

BpfAssembler::Label BpfAssembler::branch(std::uint16_t test, std::uint32_t value, Label yes, Label no) {
    if (yes == no) return yes;
    yes = within(UINT8_MAX - 1, yes);  // reaching `no` may put one more instruction in between
    no = within(UINT8_MAX, no);
    return add({.code = static_cast<std::uint16_t>(BPF_JMP | test | BPF_K),
                .jt = static_cast<std::uint8_t>(distance_to(yes)),
                .jf = static_cast<std::uint8_t>(distance_to(no)),
                .k = value});
}

BpfAssembler::Label BpfAssembler::load(std::uint32_t offset, std::uint32_t mask, Label next) {
    within(0, next);
    if (mask != UINT32_MAX) add(BPF_STMT(BPF_ALU | BPF_AND | BPF_K, mask));
    return add(BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offset));
}

std::string BpfAssembler::finish() const {
    const std::vector<sock_filter> program(reversed_.rbegin(), reversed_.rend());
    return {reinterpret_cast<const char*>(program.data()), program.size() * sizeof(sock_filter)};
}

BpfAssembler::Label BpfAssembler::add(sock_filter instruction) {
    reversed_.push_back(instruction);
    return reversed_.size() - 1;
}

// Only an unconditional jump can skip more than 255 instructions.
BpfAssembler::Label BpfAssembler::within(std::size_t reach, Label label) {
    if (distance_to(label) <= reach) return label;
    return add(BPF_STMT(BPF_JMP | BPF_JA, static_cast<std::uint32_t>(distance_to(label))));
}

}  // namespace bunker::sandbox
