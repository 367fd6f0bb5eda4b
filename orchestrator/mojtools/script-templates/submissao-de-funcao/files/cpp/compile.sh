#!/bin/bash
# The submission defines add(a, b). An input is a count, that many pairs, and the guard 424242.
exec 2>/tmp/stderrlog >/tmp/out
cd /tmp/rwdir || exit
cat >/tmp/main.cpp <<'END'
#include <iostream>

int add(int a, int b); // EDIT-ME

int main()
{
	int count = 0, guard = 0, a, b;

	std::cin >> count;
	while (count-- > 0 && std::cin >> a >> b) // EDIT-ME
		std::cout << add(a, b) << '\n';
	if (!(std::cin >> guard) || guard != 424242)
		std::cout << "the function must not read the input\n";
}
END
g++ -O2 -static -std=gnu++20 ./*.cpp /tmp/main.cpp -o main && echo BIN=main
