import sys
import threading


def deep(n):
    return deep(n - 1) + 1 if n else 0


act = input()
blocks = {}
if act == "echo":
    sys.stdout.write(sys.stdin.read())
if act == "arguments":
    for word in sys.argv[1:]:
        print(f"[{word}]")
if act == "fail":
    raise ValueError()
for i in range({"hog": 4096, "hold": 150, "garbage": 1000}.get(act, 0)):
    blocks[i % 40 if act == "garbage" else i] = b"x" * (2**20 + i)
if act == "deep":
    sys.setrecursionlimit(10**6)
    print(deep(100000))
if act == "threads":
    threading.Thread(target=deep, args=[10]).start()
print("done")
