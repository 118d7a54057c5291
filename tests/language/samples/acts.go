package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"runtime"
)

var blocks [4096][]byte

func fill(count, kept int) {
	for i := 0; i < count; i++ {
		blocks[i%kept] = bytes.Repeat([]byte{1}, 1<<20)
	}
}

func deep(n int) int {
	if n == 0 {
		return 0
	}
	return deep(n-1) + 1
}

func main() {
	in := bufio.NewReader(os.Stdin)
	switch act, _ := in.ReadString('\n'); act {
	case "echo\n":
		in.WriteTo(os.Stdout)
	case "arguments\n":
		for _, word := range os.Args[1:] {
			fmt.Printf("[%s]\n", word)
		}
	case "hog\n":
		fill(4096, 4096)
	case "hold\n":
		fill(600, 150)
	case "garbage\n":
		fill(1000, 40)
	case "deep\n":
		fmt.Println(deep(1000000))
	case "threads\n":
		// Go asks the kernel itself for the cores, so no library can show it a larger host.
		if runtime.GOMAXPROCS(0) != 2 || os.Getenv("GOMAXPROCS") == "" {
			panic("sized from the host")
		}
	default:
		panic(act)
	}
	fmt.Println("done")
}
