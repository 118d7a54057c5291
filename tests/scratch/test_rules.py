"""scratch-judge's rules, and the points where bunker differs from it."""
import json

import pytest

from scratch import blocks as b
from scratch.judging import CORRECT, INTERNAL, INVALID, OUT_OF_TIME, WRONG, assert_correct, case, judge, marks

COPY = b.when_flag(b.repeat(b.length_of("INPUT"), b.output(b.item_of(1, "INPUT")), b.delete_of(1, "INPUT")))
ECHO = [b.ask("?"), b.output(b.answer())]


def flag(*body, **options):
    return b.project(b.when_flag(*body), **options)


RULES = {
    "the input replaces INPUT": (
        b.project(COPY, lists={"INPUT": ["old"], "OUTPUT": []}), case(["a", "b"], gives=["a", "b"])),
    "an empty input empties INPUT": (b.project(COPY, lists={"INPUT": ["old"], "OUTPUT": []}), case()),
    "OUTPUT is not cleared": (flag(b.output("new"), lists={"OUTPUT": ["old"]}), case(gives=["old", "new"])),
    "answers come in order, and then empty": (flag(b.repeat(3, *ECHO)), case(answers="ab", gives=["a", "b", ""])),
    "the last saying counts": (flag(b.say("first"), b.say("last")), case(says="last")),
    "a thought is not a saying": (flag(b.say("said"), b.think("thought")), case(says="said")),
    "a saying outlasts its bubble": (flag(b.say_for("brief", 0.1)), case(says="brief")),
    "a saying is not rounded": (flag(b.say(b.divided(1, 8))), case(says="0.125")),
    "a long saying is whole": (flag(b.say("x" * 1000)), case(says="x" * 1000)),
    "a hidden sprite's saying counts": (flag(b.say("unseen"), visible=False), case(says="unseen")),
    "a visible sprite's question empties its saying": (flag(b.say("before"), b.ask("?")), case(says="")),
    "a hidden sprite's question leaves it": (flag(b.say("before"), b.ask("?"), visible=False), case(says="before")),
    "a project with no script has finished": (b.project(), case()),
    "so has one whose scripts do not start": (b.project(b.when_received("never", b.forever())), case()),
    "a hat that watches the timer keeps nothing running": (
        b.project(b.when_flag(b.say("done")), b.when_timer_passes(1000, b.say("late"))), case(says="done")),
    "nor does a list on the screen": (
        flag(b.show_list("OUTPUT"), b.output(1), monitors=[
            {"id": "list OUTPUT", "mode": "list", "opcode": "data_listcontents", "params": {"LIST": "OUTPUT"},
             "spriteName": None, "value": [], "visible": True}]), case(gives=[1])),
    "every script has to finish": (
        b.project(b.when_flag(b.output("quick")), b.when_flag(b.wait(0.2), b.output("slow"))),
        case(gives=["quick", "slow"])),
    "clones and messages run": (
        b.project(b.when_flag(b.broadcast_and_wait("go"), b.output("back"), b.clone_myself()),
                  b.when_received("go", *ECHO), b.when_cloned(b.output("clone"))),
        case(answers=["a"], gives=["a", "back", "clone"])),
    "a test that uses no list needs none": (flag(b.say("hi"), lists={}), case(says="hi")),
    "numbers in the file are values": (
        flag(b.ask("?"), b.output(b.length(b.answer())), b.output(b.length(b.item_of(1, "INPUT"))), b.say(7)),
        case([1.5], [1000], gives=[4, 3], says=7)),
    "any text passes unchanged": (
        b.project(COPY), case(*[['Zoë 😀', 'a\nb', '"\\', "\0", " x ", ""]] * 3)),
    "digits that were typed stay as typed": (
        flag(b.output("007"), b.output("1.50"), b.output("1e3"), b.say("-0")),
        case(gives=["007", "1.50", "1e3"], says="-0")),
    "half a character is a replacement character": (flag(b.say(b.letter_of(1, "😀"))), case(says="\ufffd")),
    "scripts that ask at once each get an answer": (
        b.project(b.when_flag(*ECHO), b.when_flag(*ECHO)), case(answers="ab", gives="ab")),
    "other scripts run while one waits for its answer": (
        b.project(b.when_flag(*ECHO), b.when_flag(b.repeat(3, b.delete_all_of("OUTPUT")))),
        case(answers="a", gives="a")),
    "a question that was stopped takes no answer": (
        b.project(b.when_flag(*ECHO), b.when_flag(b.stop("other scripts in sprite"), *ECHO)),
        case(answers="ab", gives="a")),
}

DIFFERENCES = {
    "a computed number equals its text": (
        flag(b.output(b.times(2, 3)), b.say(b.times(2, 3))), case(gives=["6"], says="6")),
    "a text equals the number": (b.project(COPY), case(["6"], gives=[6])),
    "a truth value equals its text": (flag(b.output(b.equals(1, 1)), b.output("false")), case(gives=["true", False])),
    "a hidden sprite's question loses no saying": (
        flag(b.ask("?"), b.say(b.answer()), visible=False), case(answers=["kept"], says="kept")),
    "nor does the stage's": (
        b.project(b.when_received("go", b.say(b.answer())),
                  stage=[b.when_flag(b.ask("?"), b.broadcast_and_wait("go"))]),
        case(answers=["kept"], says="kept")),
    "stop all in the first frame is an end": (
        b.project(b.when_flag(b.forever()), b.when_flag(b.say("bye"), b.stop("all"))), case(says="bye")),
}


@pytest.mark.parametrize("rule", [*RULES, *DIFFERENCES])
def test_rule(bunker, rule):
    assert_correct(bunker, *{**RULES, **DIFFERENCES}[rule])


def test_each_test_starts_from_a_fresh_project(bunker):
    assert_correct(bunker, flag(b.change_by("runs", 1), b.output(b.variable("runs"))), *[case(gives=[1])] * 3)


def test_a_number_in_the_file_has_the_text_that_scratch_gives_it(bunker):
    numbers = [0.0, -0.0, 100.0, -1.5, 0.1 + 0.2, 1e-6, 1.5e-7, 1e20, 1e21, -1.25e300, 5e-324, 2**53 + 1, 2**64 - 1,
               10**30, 123456.789, -2**63]
    assert_correct(bunker, b.project(COPY), case(numbers, gives=numbers))


def test_both_list_and_saying_must_match_and_the_score_is_the_mean(bunker):
    result = judge(bunker, flag(b.output("a"), b.output(1), b.say("hi")),
                   case(gives=["a", 1], says="Hi"), case(gives=["a", 1], says="hi"), case(gives=["a"], says="hi"),
                   case(gives=["a", 1, ""], says="hi"), case(gives=["a", "1.0"], says="hi"),
                   case(gives=["a ", 1], says="hi"), case(gives=["a", 1]), case(says="hi"))
    assert marks(result) == [WRONG, CORRECT, *[WRONG] * 6]
    assert (result["verdict"], result["reason"], result["score"]) == ("WA", "output_differs", 12.5)
    assert [each["judge_message"] for each in result["cases"][:5]] == [
        'the last saying: expected "Hi", got "hi"', "", 'OUTPUT item 2: expected no more, got "1"',
        'OUTPUT item 3: expected "", got no more', 'OUTPUT item 2: expected "1.0", got "1"']
    assert json.loads(result["cases"][0]["stdout"]) == {"list": ["a", "1"], "live": "hi"}
    assert json.loads(result["cases"][0]["expected"]) == {"list": ["a", "1"], "live": "Hi"}


@pytest.mark.parametrize("options", [
    {"lists": {}}, {"lists": {"input": [], "Output": []}}, {"lists": {}, "sprite_lists": {"INPUT": [], "OUTPUT": []}}])
def test_a_list_that_the_test_needs_must_be_on_the_stage(bunker, options):
    result = judge(bunker, flag(b.set_to("INPUT", 1), **options), case(["a"]), case(gives=["a"]), case(answers=["a"]))
    assert marks(result) == [INVALID, INVALID, CORRECT]
    assert (result["verdict"], result["reason"]) == ("WA", "invalid_format")
    assert "no list INPUT" in result["cases"][0]["judge_message"]
    assert "no list OUTPUT" in result["cases"][1]["judge_message"]


def test_a_missing_list_comes_before_the_time_out(bunker):
    assert marks(judge(bunker, flag(b.forever(), lists={}), case(gives=["a"]), case(), timeout=50)) == [
        INVALID, OUT_OF_TIME]


ENDLESS = {
    "a loop": flag(b.forever()),
    "a loop of questions": flag(b.forever(b.ask("?"))),
    "a loop without screen refresh": b.project(b.when_flag(b.call("spin")),
                                               b.define_without_refresh("spin", b.forever())),
    "a long wait": flag(b.wait(3600)),
    "a long saying": flag(b.say_for("", 3600)),
    "a wait for nothing": flag(b.wait_until(b.equals(1, 2))),
}


@pytest.mark.parametrize("name", ENDLESS)
def test_a_project_that_does_not_finish_is_out_of_time(bunker, name):
    result = judge(bunker, ENDLESS[name], timeout=100)
    assert marks(result) == [OUT_OF_TIME]
    assert result["verdict"] == "TLE"
    assert result["cases"][0]["exit_code"] == 0, "the runner's clock should have ended it, not the sandbox"


def test_a_project_that_never_returns_to_the_vm_is_out_of_time(bunker):
    """It has no loop, and makes 2**100 calls."""
    recursion = b.define_without_refresh("split", b.if_then(
        b.greater(100, b.variable("depth")),
        b.change_by("depth", 1), b.call("split"), b.call("split"), b.change_by("depth", -1)))
    result = judge(bunker, b.project(b.when_flag(b.call("split")), recursion), options=["--time-limit", "2s"])
    assert (result["verdict"], marks(result)) == ("TLE", [OUT_OF_TIME])


@pytest.mark.parametrize("pause", [b.wait, lambda seconds: b.say_for("", seconds)])
def test_waiting_counts_in_full_though_it_is_skipped(bunker, pause):
    """Ten minutes of real waiting would be ended by the sandbox's wall limit."""
    waits = flag(b.ask("?"), pause(b.answer()), b.output(b.greater(b.plus(b.timer(), 0.01), b.answer())))
    result = judge(bunker, waits, case(answers=[590], gives=[True]), case(answers=[610], gives=[True]),
                   timeout=600_000, options=["--wall-limit", "60s"])
    assert marks(result) == [CORRECT, OUT_OF_TIME]


def test_waits_end_in_their_order(bunker):
    assert_correct(bunker, b.project(b.when_flag(b.wait(3), b.output(3)), b.when_flag(b.say_for("", 2), b.output(2)),
                                     b.when_flag(b.wait(1), b.output(1)), b.when_timer_passes(2.5, b.output(2.5))),
                   case(gives=[1, 2, 2.5, 3]))


def test_the_date_moves_on_with_a_wait(bunker):
    days = b.block("sensing_dayssince2000")
    assert_correct(bunker, flag(b.set_to("start", days), b.wait(864),
                                b.say(b.greater(b.minus(days, b.variable("start")), 0.0099))),
                   case(says=True), timeout=1_000_000)


def test_a_question_takes_no_frame_of_waiting(bunker):
    """At 30 frames a second these would take 33 s."""
    answers = [str(number) for number in range(1000)]
    assert_correct(bunker, flag(b.repeat(1000, *ECHO)), case(answers=answers, gives=answers))


def test_the_clock_starts_at_the_green_flag(bunker):
    """The size of the largest project among scratch-judge's own, which takes longer to load than it may run."""
    description = b.describe(b.when_flag(b.say(b.length_of("old"))), lists={"old": ["3"] * 10_000_000})
    heavy = b.zipped({"project.json": json.dumps(description, separators=(",", ":"))})
    result = judge(bunker, heavy, case(says=10_000_000), timeout=200)
    assert marks(result) == [CORRECT]


HUNGRY = {
    "a list": b.forever(b.add_to(b.join(b.length_of("INPUT"), "x" * 20), "INPUT")),
    "a text": b.forever(b.set_to("text", b.join(b.variable("text"), b.variable("text")))),
    "a recursion": b.call("fill"),
}


@pytest.mark.parametrize("name", HUNGRY)
def test_a_project_that_fills_memory_is_mle(bunker, name):
    hungry = b.project(b.when_flag(b.call("fill")), b.define_without_refresh("fill", HUNGRY[name]))
    result = judge(bunker, hungry, timeout=120_000)
    assert (result["verdict"], marks(result)) == ("MLE", [INTERNAL])
    assert "512 MiB" in result["cases"][0]["judge_message"]


def test_deep_recursion_that_ends_is_allowed(bunker):
    down = b.define_without_refresh("down", b.if_then(b.greater(200_000, b.variable("depth")),
                                                      b.change_by("depth", 1), b.call("down")))
    assert_correct(bunker, b.project(b.when_flag(b.call("down"), b.say(b.variable("depth"))), down),
                   case(says=200_000))


def test_a_flood_of_output_is_ole(bunker):
    result = judge(bunker, flag(b.repeat(10_000, b.output("x" * 1000))))
    assert (result["verdict"], marks(result)) == ("OLE", [INTERNAL])


def test_the_output_limit_makes_room_for_what_is_expected(bunker):
    assert_correct(bunker, flag(b.repeat(10_000, b.output("x" * 1000))), case(gives=["x" * 1000] * 10_000))
