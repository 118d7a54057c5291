"""scratch-judge's custom checkers."""
import json

import pytest

from scratch import blocks as b
from scratch.judging import INVALID, OUT_OF_TIME, case, judge, marks

GREETS = b.project(b.when_flag(b.output(b.times(2, 3)), b.say("hi")))


def check(bunker, source, *cases, project=GREETS, **options):
    return judge(bunker, project, *cases, options=["--checker", bunker.write("mine.js", source)], **options)


RESULT = "{score: output.live === expected.live ? 100 : 0, reason: 'Seen'}"
FUNCTION = f"function checker(input, output, expected) {{ return {RESULT}; }}"
ARROW = f"(input, output, expected) => ({RESULT})"
FORMS = [ARROW, f"const checker = {ARROW};", FUNCTION, f"const tolerance = 1;\n{FUNCTION} // the end",
         f"module.exports = {ARROW};", f"{FUNCTION}\nmodule.exports = {{checker}};", f"exports.checker = {ARROW}",
         f"export default {ARROW};", f"export {FUNCTION}", f"async {ARROW}", FUNCTION.removeprefix("function "),
         f"\ufeff'use strict';\r\nconst checker = {ARROW};\r\n", f"#!/usr/bin/env node\nmodule.exports = {ARROW};"]


@pytest.mark.parametrize("source", FORMS)
def test_ways_to_write_a_checker(bunker, source):
    assert marks(check(bunker, source, case(says="hi"), case(says="ho"))) == [(100, "Seen"), (0, "Seen")]


def test_the_checker_gives_each_score_and_the_result_is_their_mean(bunker):
    result = check(bunker, "input => ({score: input.live[0], reason: 'Score'})",
                   *[case(answers=[score]) for score in [100, 12.5, 0, 37.5]])
    assert marks(result) == [(100, "Score"), (12.5, "Score"), (0, "Score"), (37.5, "Score")]
    assert [each["verdict"] for each in result["cases"]] == ["AC", "WA", "WA", "WA"]
    assert (result["verdict"], result["reason"], result["score"]) == ("WA", "partial", 37.5)


def test_it_gets_the_input_as_written_and_both_outputs_as_text(bunker):
    test = case([1, "2"], [True], gives=[6], says=7)
    test["output"]["tolerance"] = 0.5
    result = check(bunker, "(...given) => ({score: 100, reason: JSON.stringify(given)})", test)
    assert json.loads(result["cases"][0]["message"]) == [
        {"list": [1, "2"], "live": [True]}, {"list": ["6"], "live": "hi"},
        {"list": ["6"], "live": "7", "tolerance": 0.5}]
    assert (result["verdict"], result["warnings"]) == ("AC", [])


def test_what_it_logs_is_not_its_result(bunker):
    result = check(bunker, """() => { console.log('{"score": 100}'); return {score: 1, reason: 'Low'}; }""")
    assert marks(result) == [(1, "Low")]
    assert '{"score": 100}' in result["cases"][0]["judge_message"]


def test_it_is_not_asked_about_a_project_that_did_not_finish(bunker):
    result = check(bunker, "() => ({score: 100, reason: 'Asked'})", case(), case(["a"]),
                   project=b.project(b.when_flag(b.forever()), lists={}), timeout=50)
    assert marks(result) == [OUT_OF_TIME, INVALID]


def test_it_runs_in_a_sandbox_of_its_own(bunker):
    paths = [str(bunker.folder / "tests.json"), "/work/checked.json", "/work/checker.js"]
    result = check(bunker, f"() => ({{score: 100, reason: {paths}.map(require('fs').existsSync).join()}})")
    assert marks(result) == [(100, "false,false,true")]


FAULTS = {
    "() => { throw new Error('oops'); }": "threw Error: oops",
    "() => { for (;;); }": "CPU time",
    "() => new Promise(() => {})": "a promise that never settles",
    "() => ({score: 101, reason: ''})": "the score 101, not a number from 0 to 100",
    "() => ({score: -1, reason: ''})": "the score -1,",
    "() => ({score: NaN, reason: ''})": "the score NaN,",
    "() => ({score: '50', reason: ''})": "the score '50',",
    "() => ({score: 50})": "the reason undefined, not a string",
    "() => 100": "returned 100, not {score, reason}",
    "() => process.exit(0)": "gave no result",
    """() => { require('fs').writeSync(1, '{"score": 500, "reason": ""}'); process.exit(0); }""": "gave no result",
    "const other = 1;": "has no function",
    "() => {": "SyntaxError",
}


@pytest.mark.parametrize("source", FAULTS)
def test_a_checker_that_fails_is_je(bunker, source):
    result = check(bunker, source)
    assert (result["verdict"], result["reason"], marks(result)) == ("JE", "checker", [(0, "Internal error")])
    assert FAULTS[source] in result["cases"][0]["judge_message"]
