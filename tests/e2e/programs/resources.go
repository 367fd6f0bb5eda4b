package main

import "fmt"

var steps = []int{1}

func depth(n int) int {
	if n == 0 {
		return 0
	}
	below := depth(n - 1)
	return below + steps[below%len(steps)]
}

func main() {
	var mode int
	var held [][]byte
	fmt.Scan(&mode)
	for mode == 3 || (mode == 2 && len(held) < 200) {
		block := make([]byte, 1<<20)
		for i := 0; i < len(block); i += 4096 {
			block[i] = 1
		}
		held = append(held, block)
	}
	if mode == 1 {
		fmt.Println(depth(1000000))
	} else {
		fmt.Println(len(held))
	}
}
