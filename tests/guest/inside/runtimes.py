"""Java and Node under a cgroup. The guest has less memory than their compilers' limit, as a small server has."""
import pytest

from sandboxed import seconds

JAVA = """
public class Main {
    public static void main(String[] words) {
        java.util.ArrayList<long[]> kept = new java.util.ArrayList<>();
        while (words[0].equals("exhaust")) kept.add(new long[100_000]);
        System.out.println("done");
    }
}"""
JAVASCRIPT = """
const kept = [];
while (process.argv[2] === "exhaust") kept.push(new Array(100000).fill(1.5));
console.log("done");"""


@pytest.mark.parametrize("language, source, limit", [("java", JAVA, "64M"), ("javascript", JAVASCRIPT, "256M")],
                         ids=["java", "javascript"])
def test_a_runtime_says_hello_and_exhausts_its_heap(place, language, source, limit):
    bunker = place()
    bunker.write("home/.config/bunker/profiles/patient.toml",
                 f'extends = "{language}"\ncompile.time_limit = "{seconds(60)}"')
    result = bunker.judge_cases("patient", bunker.write("source", source), "hello", "exhaust",
                                options=["--require-cgroup", "--memory-limit", limit])
    assert [case["verdict"] for case in result["cases"]] == ["AC", "MLE"], str(result)
