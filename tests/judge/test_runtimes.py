"""Java and Node, which size themselves from the host unless they are told, at a memory limit."""
import shutil

import pytest

PROGRAMS = {
    "java": ("javac", "package a.b; public class Hello {{ public static void main(String[] a) throws Exception {{ {} }}"
                      " static int down(int n) {{ return n == 0 ? 0 : 1 + down(n - 1); }} static Object kept; }}"),
    "javascript": ("node", "const down = n => n ? 1 + down(n - 1) : 0; let kept; {}"),
}
JAVA_HELLO = 'System.out.println("Hello, World!");'
JAVA_HOARD = "var all = new java.util.ArrayList<long[]>(); for (;;) all.add(new long[1000]);"
NODE_HELLO = 'console.log("Hello, World!");'


@pytest.mark.parametrize("language, body, limit, verdict", [
    ("java", JAVA_HELLO, "256M", "AC"),
    ("java", JAVA_HELLO, "64M", "AC"),
    ("java", "for (int i = 0; i < 2000; i++) kept = new byte[1 << 20];" + JAVA_HELLO, "64M", "AC"),
    ("java", "kept = new byte[180 << 20];" + JAVA_HELLO, "256M", "AC"),
    ("java", "down(500000);" + JAVA_HELLO, "256M", "AC"),
    ("java", JAVA_HOARD, "256M", "MLE"),
    ("java", "kept = new byte[1 << 30];", "256M", "MLE"),
    ("java", "new Thread(() -> {" + JAVA_HOARD + "}).start();", "256M", "MLE"),
    ("javascript", NODE_HELLO, "256M", "AC"),
    ("javascript", "for (let i = 0; i < 2000; i++) kept = new Array(100000).fill(i);" + NODE_HELLO, "256M", "AC"),
    ("javascript", "down(500000);" + NODE_HELLO, "256M", "AC"),
    ("javascript", "for (kept = []; ; ) kept.push(new Array(1000).fill(1));", "256M", "MLE"),
    ("javascript", "kept = Buffer.alloc(400 << 20, 1);", "256M", "MLE")])
def test_the_verdict_at_a_memory_limit(bunker, language, body, limit, verdict):
    tool, template = PROGRAMS[language]
    if not shutil.which(tool):
        pytest.skip(f"{tool} is not installed")
    result = bunker.judge(language, "hello-world", bunker.write("entry", template.format(body)),
                          "--memory-limit", limit, "--time-limit", "30s")
    assert result["verdict"] == verdict, result
