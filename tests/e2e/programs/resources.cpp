#include <cstdio>
#include <vector>

static int depth(int n)
{
	volatile int one = 1;

	return n == 0 ? 0 : depth(n - 1) + one;
}

int main()
{
	int mode = std::getchar() - '0';
	std::vector<std::vector<char>> held;

	while (mode == 3 || (mode == 2 && held.size() < 200))
		held.emplace_back(1 << 20, 1);
	std::printf("%d\n", mode == 1 ? depth(1000000) : int(held.size()));
}
