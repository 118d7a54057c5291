"""Mistakes that once ended bunker, or passed for a fault of its own."""
import pytest

from problems import cases, write_problem


@pytest.mark.parametrize("line", ["[équipes]", "[&a]", "[[= 1", "é = 1", "あ = 1", "a = [}", "a = 1979-05-27T:"])
def test_bad_toml_is_refused_with_its_line(bunker, line):
    done = bunker("show", write_problem(bunker, {**cases("", 1), "hole.toml": f"\n{line}\n"}))
    assert done.returncode == 2 and done.err.startswith("bunker: p/hole.toml:2: Error while parsing"), done.err


def test_a_continued_line_may_start_with_any_letter(bunker):
    settings = 'title = """a\\\n é\\\n ж\\\n あ"""'
    assert bunker("show", write_problem(bunker, {**cases("", 1), "hole.toml": settings})).out.startswith("aéжあ\n")
