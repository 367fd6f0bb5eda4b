import sys


def depth(n):
    return 0 if n == 0 else depth(n - 1) + 1


sys.setrecursionlimit(2000000)
mode = int(input())
held = []
while mode == 3 or (mode == 2 and len(held) < 200):
    held.append(b"x" * (1 << 20))
print(depth(100000) * 10 if mode == 1 else len(held))
