#include "sandbox/policy.hpp"

#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <seccomp.h>

#include <catch2/catch.hpp>
#include <cstring>
#include <map>
#include <random>
#include <set>

#include "language/policy.hpp"
#include "os/fd.hpp"
#include "sandbox/bpf.hpp"
#include "sandbox/isolation.hpp"

using namespace bunker;

namespace {

using sandbox::Condition;
using CallRule = sandbox::Rule;

constexpr std::uint32_t no_such_call = SECCOMP_RET_ERRNO | ENOSYS;

// Like the kernel, it takes no jump past the end, and no instruction that seccomp lacks.
std::uint32_t interpret(const std::string& instructions, const seccomp_data& call) {
    std::uint32_t accumulator = 0;
    for (std::size_t at = 0;; ++at) {
        sock_filter step{};
        if (instructions.copy(reinterpret_cast<char*>(&step), sizeof step, at * sizeof step) == 0) FAIL("no answer");
        switch (step.code) {
            case BPF_RET | BPF_K:
                return step.k;
            case BPF_LD | BPF_W | BPF_ABS:
                std::memcpy(&accumulator, reinterpret_cast<const char*>(&call) + step.k, sizeof accumulator);
                break;
            case BPF_ALU | BPF_AND | BPF_K:
                accumulator &= step.k;
                break;
            case BPF_JMP | BPF_JA:
                at += step.k;
                break;
            case BPF_JMP | BPF_JEQ | BPF_K:
                at += accumulator == step.k ? step.jt : step.jf;
                break;
            case BPF_JMP | BPF_JGT | BPF_K:
                at += accumulator > step.k ? step.jt : step.jf;
                break;
            case BPF_JMP | BPF_JGE | BPF_K:
                at += accumulator >= step.k ? step.jt : step.jf;
                break;
            default:
                FAIL("unknown instruction " << step.code);
        }
    }
}

std::uint32_t answer_of(const CallRule& rule) {
    if (rule.answer == CallRule::Answer::allow) return SCMP_ACT_ALLOW;
    return rule.answer == CallRule::Answer::refuse ? SCMP_ACT_ERRNO(rule.error) : SCMP_ACT_NOTIFY;
}

void add_every_variant(void* context, const CallRule& rule, int number, std::vector<scmp_arg_cmp> chosen) {
    if (chosen.size() == rule.when.size()) {
        REQUIRE(seccomp_rule_add_array(context, answer_of(rule), number, chosen.size(), chosen.data()) == 0);
        return;
    }
    const Condition& next = rule.when[chosen.size()];
    chosen.emplace_back();
    for (const std::uint64_t value : next.values) {
        chosen.back() = next.test == Condition::Test::is
                            ? scmp_arg_cmp{next.argument, SCMP_CMP_MASKED_EQ, next.mask, value}
                            : scmp_arg_cmp{next.argument, SCMP_CMP_GT, value, 0};
        add_every_variant(context, rule, number, chosen);
    }
}

std::map<int, std::vector<CallRule>> by_number(std::vector<CallRule> rules) {
    rules.push_back({.calls = {"sendmsg"}, .when = {{.values = {sandbox::hand_over_descriptor}}}});
    std::map<int, std::vector<CallRule>> found;
    for (const CallRule& rule : rules) {
        for (const std::string& call : rule.calls) {
            if (const int number = seccomp_syscall_resolve_name(call.c_str()); number >= 0) {
                found[number].push_back({.when = rule.when, .answer = rule.answer, .error = rule.error});
            }
        }
    }
    return found;
}

std::string compiled_by_libseccomp(const std::vector<CallRule>& rules) {
    void* context = seccomp_init(no_such_call);
    REQUIRE(seccomp_attr_set(context, SCMP_FLTATR_ACT_BADARCH, no_such_call) == 0);
    for (const auto& [number, its_rules] : by_number(rules)) {
        for (const CallRule& rule : its_rules) add_every_variant(context, rule, number, {});
    }
    const os::Fd file = os::make_memory_file();
    REQUIRE(seccomp_export_bpf(context, file.get()) == 0);
    seccomp_release(context);
    os::seal(file);
    return os::read_all(file.get(), "a filter");
}

// Every number, also with x32's bit and as i386, with arguments at and one bit away from those that the rules name.
std::vector<seccomp_data> calls_to_try(const std::vector<CallRule>& rules, int tries_with_arguments) {
    std::mt19937_64 random(1);
    std::map<int, std::vector<CallRule>> known = by_number(rules);
    std::vector<seccomp_data> calls;
    for (int number = -2; number < 600; ++number) {
        std::array<std::vector<std::uint64_t>, 6> named;
        named.fill({0});
        int tries = 1;
        for (const CallRule& rule : known[number]) {
            for (const Condition& condition : rule.when) {
                std::ranges::copy(condition.values, std::back_inserter(named.at(condition.argument)));
                tries = tries_with_arguments;
            }
        }
        seccomp_data call{.nr = number, .arch = seccomp_arch_native()};
        while (tries-- > 0) {
            for (std::size_t at = 0; at < named.size(); ++at) {
                const std::uint64_t value = named[at][random() % named[at].size()];
                call.args[at] = std::array{value, value, value + 1, value ^ (1UL << random() % 64)}[random() % 4];
            }
            calls.push_back(call);
        }
        calls.push_back({.nr = number | 0x40000000, .arch = seccomp_arch_native()});
        calls.push_back({.nr = number, .arch = AUDIT_ARCH_I386});
    }
    return calls;
}

std::vector<CallRule> random_policy(std::mt19937_64& random) {
    const auto some_word = [&random] { return (random() % 3 == 0 ? random() % 3 << 32 : 0) | random() % 8; };
    std::vector<CallRule> rules(random() % 120);
    for (CallRule& rule : rules) {
        rule.answer = random() % 2 == 0 ? CallRule::Answer::allow : CallRule::Answer::refuse;
        rule.error = static_cast<int>(random() % 3);
        const int first = static_cast<int>(random() % 240);
        for (int count = static_cast<int>(random() % 4); count >= 0; --count) {
            rule.calls.push_back(sandbox::call_name(first + count));
        }
        rule.when.resize(random() % 3);
        for (Condition& condition : rule.when) {
            condition = {.argument = static_cast<unsigned>(random() % 6), .values = {some_word()}};
            if (random() % 4 == 0) {
                condition.test = Condition::Test::above;
                continue;
            }
            if (random() % 2 == 0) condition.mask = some_word();
            while (random() % 2 == 0) condition.values.push_back(some_word());
        }
    }
    return rules;
}

std::uint32_t first_match(const std::vector<CallRule>& rules, const seccomp_data& call) {
    const auto holds = [&call](const Condition& condition) {
        const std::uint64_t argument = call.args[condition.argument];
        if (condition.test == Condition::Test::above) return argument > condition.values[0];
        return std::ranges::count(condition.values, argument & condition.mask) > 0;
    };
    for (const CallRule& rule : rules) {
        if (call.arch == seccomp_arch_native() && std::ranges::all_of(rule.when, holds)) return answer_of(rule);
    }
    return no_such_call;
}

}  // namespace

TEST_CASE("each bundled policy answers every call as libseccomp's filter for it does") {
    using Words = std::vector<std::string>;
    const auto choice = GENERATE(values<language::PolicyChoice>({{"contest"},
                                                                 {"build"},
                                                                 {"golf"},
                                                                 {"golf", Words{"exec"}},
                                                                 {"golf", Words{"fork"}},
                                                                 {"golf", Words{"exec", "fork"}}}));
    sandbox::set_isolation(GENERATE(sandbox::Isolation::namespaces, sandbox::Isolation::landlock));
    const std::vector<CallRule> rules = language::rules_of(choice);
    sandbox::set_isolation(sandbox::Isolation::namespaces);
    const std::string ours = sandbox::compile_filter(rules).instructions;
    const std::string theirs = compiled_by_libseccomp(rules);
    std::set<std::uint32_t> answers;
    for (const seccomp_data& call : calls_to_try(rules, 3000)) {
        const std::uint32_t answer = *answers.insert(interpret(ours, call)).first;
        if (answer != interpret(theirs, call)) FAIL(choice.name << " differs on call " << call.nr);
    }
    CHECK(answers.size() >= 6);
    CHECK(ours.size() < theirs.size());
}

TEST_CASE("in a filter of any length the first rule that matches decides") {
    std::mt19937_64 random(7);
    std::size_t longest = 0;
    for (int round = 0; round < 60; ++round) {
        const std::vector<CallRule> rules = random_policy(random);
        const std::string filter = sandbox::compile_filter(rules).instructions;
        longest = std::max(longest, filter.size() / sizeof(sock_filter));
        std::map<int, std::vector<CallRule>> known = by_number(rules);
        for (const seccomp_data& call : calls_to_try(rules, 60)) {
            if (interpret(filter, call) != first_match(known[call.nr], call)) {
                FAIL("round " << round << " differs on call " << call.nr);
            }
        }
    }
    CHECK(longest > 1000);  // far past the reach of a conditional jump
}

TEST_CASE("a branch reaches both its targets at the edge of a jump's reach") {
    const std::uint32_t to_yes = GENERATE(range(252U, 259U));
    const std::uint32_t to_no = GENERATE(0U, range(252U, 259U));
    sandbox::BpfAssembler code;
    for (std::uint32_t distance = 300; distance-- > 0;) code.answer(distance);
    code.load(offsetof(seccomp_data, nr), UINT32_MAX, code.branch(BPF_JEQ, 1, code.answer(to_yes), code.answer(to_no)));
    CHECK(interpret(code.finish(), {.nr = 1}) == to_yes);
    CHECK(interpret(code.finish(), {.nr = 2}) == to_no);
}
