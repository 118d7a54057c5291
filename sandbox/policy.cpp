#include "sandbox/policy.hpp"

#include <linux/seccomp.h>
#include <seccomp.h>

#include <algorithm>
#include <bit>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <ranges>
#include <span>

#include "sandbox/bpf.hpp"

namespace bunker::sandbox {
namespace {

using Label = BpfAssembler::Label;

constexpr std::uint32_t unknown_call = SECCOMP_RET_ERRNO | ENOSYS;

std::uint32_t action_of(const Rule& rule) {
    if (rule.answer == Rule::Answer::allow) return SECCOMP_RET_ALLOW;
    return rule.answer == Rule::Answer::refuse ? SECCOMP_RET_ERRNO | rule.error : SECCOMP_RET_USER_NOTIF;
}

std::uint32_t low_half(std::uint64_t value) {
    return static_cast<std::uint32_t>(value);
}

std::uint32_t high_half(std::uint64_t value) {
    return static_cast<std::uint32_t>(value >> 32);
}

// The kernel translates a filter to machine code for every run, at about a microsecond for each instruction. So calls
// with neighbouring numbers and one answer share a test, which halves what libseccomp would make.
class PolicyCompiler {
  public:
    std::string compile(const std::vector<Rule>& rules) && {
        std::map<int, std::vector<const Rule*>> by_call;
        for (const Rule& rule : rules) {
            code_.answer(action_of(rule));
            for (const std::string& call : rule.calls) {
                const int number = seccomp_syscall_resolve_name(call.c_str());
                if (number >= 0) by_call[number].push_back(&rule);  // or this architecture has no such call
            }
        }
        // The last range has all higher numbers, and so those with x32's bit.
        std::vector<Range> ranges{{0, unknown_}};
        for (const auto& [number, its_rules] : by_call) {
            start_range(ranges, number, first_match(its_rules));
            start_range(ranges, number + 1, unknown_);
        }
        const Label by_number = code_.load(offsetof(seccomp_data, nr), UINT32_MAX, search(ranges));
        code_.load(offsetof(seccomp_data, arch), UINT32_MAX,
                   code_.branch(BPF_JEQ, seccomp_arch_native(), by_number, unknown_));
        return code_.finish();
    }

  private:
    // Of call numbers, up to the first of the next range.
    struct Range {
        std::uint32_t first;
        Label decision;
    };

    static void start_range(std::vector<Range>& ranges, std::uint32_t first, Label decision) {
        if (ranges.back().first == first) ranges.pop_back();
        if (ranges.empty() || ranges.back().decision != decision) ranges.push_back({first, decision});
    }

    // By bisection, until one range is left, or only single calls that interrupt one decision.
    Label search(std::span<const Range> ranges) {
        constexpr std::size_t most_in_a_row = 13;
        const Label usual = ranges[0].decision;
        bool only_single_calls = ranges.size() <= most_in_a_row && ranges.back().decision == usual;
        for (std::size_t at = 1; at + 1 < ranges.size(); ++at) {
            only_single_calls &= ranges[at].decision == usual || ranges[at].first + 1 == ranges[at + 1].first;
        }
        if (only_single_calls) {
            Label next = usual;
            for (const Range& range : ranges) {
                if (range.decision != usual) next = code_.branch(BPF_JEQ, range.first, range.decision, next);
            }
            return next;
        }
        const std::size_t middle = ranges.size() / 2;
        const Label upper = search(ranges.subspan(middle));
        return code_.branch(BPF_JGE, ranges[middle].first, upper, search(ranges.first(middle)));
    }

    Label first_match(const std::vector<const Rule*>& rules) {
        Label next = unknown_;
        for (const Rule* rule : std::views::reverse(rules)) {
            Label rest = code_.answer(action_of(*rule));
            // The last condition is tested first, since it tells the rules of one call apart.
            for (const Condition& condition : rule->when) rest = test(condition, rest, next);
            next = rest;
        }
        return next;
    }

    Label test(const Condition& condition, Label yes, Label no) {
        static_assert(std::endian::native == std::endian::little);
        const std::uint32_t low = offsetof(seccomp_data, args) + condition.argument * sizeof(std::uint64_t);
        const std::uint32_t high = low + sizeof(std::uint32_t);
        if (condition.test == Condition::Test::above) {
            const std::uint64_t bound = condition.values.at(0);
            const Label by_low = code_.load(low, UINT32_MAX, code_.branch(BPF_JGT, low_half(bound), yes, no));
            const Label not_higher =
                high_half(bound) == 0 ? by_low : code_.branch(BPF_JEQ, high_half(bound), by_low, no);
            return code_.load(high, UINT32_MAX, code_.branch(BPF_JGT, high_half(bound), yes, not_higher));
        }
        std::map<std::uint32_t, std::vector<std::uint32_t>> by_high_half;
        for (const std::uint64_t value : condition.values) by_high_half[high_half(value)].push_back(low_half(value));
        for (const auto& [upper, lower] : by_high_half) {
            no = one_of(high, high_half(condition.mask), {upper}, one_of(low, low_half(condition.mask), lower, yes, no),
                        no);
        }
        return no;
    }

    Label one_of(std::uint32_t offset, std::uint32_t mask, const std::vector<std::uint32_t>& values, Label yes,
                 Label no) {
        if (mask == 0) return std::ranges::count(values, 0) > 0 ? yes : no;
        for (const std::uint32_t value : values) no = code_.branch(BPF_JEQ, value, yes, no);
        return code_.load(offset, mask, no);
    }

    BpfAssembler code_;
    Label unknown_ = code_.answer(unknown_call);
};

}  // namespace

Filter compile_filter(std::vector<Rule> rules) {
    rules.push_back({.calls = {"sendmsg"}, .when = {{.argument = 0, .values = {hand_over_descriptor}}}});
    const auto any_answers = [&rules](Rule::Answer answer) {
        return std::ranges::count(rules, answer, &Rule::answer) > 0;
    };
    return {.instructions = PolicyCompiler().compile(rules),
            .forbids = any_answers(Rule::Answer::forbid),
            .asks = any_answers(Rule::Answer::ask)};
}

bool is_call(const std::string& name) {
    return seccomp_syscall_resolve_name(name.c_str()) != __NR_SCMP_ERROR;
}

std::string call_name(int number) {
    const std::unique_ptr<char, decltype(&std::free)> name(seccomp_syscall_resolve_num_arch(SCMP_ARCH_NATIVE, number),
                                                           std::free);
    return name ? name.get() : std::to_string(number);
}

}  // namespace bunker::sandbox
