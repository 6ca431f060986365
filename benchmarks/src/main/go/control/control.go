// Package control speaks to the bench command over standard input and output.
package control

import (
	"bufio"
	"fmt"
	"os"
)

// Serve says that the program is ready, then answers each line of input until the input ends.
func Serve(ready string, answer func(line string) string) {
	fmt.Println("reply", ready)
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		fmt.Println("reply", answer(input.Text()))
	}
}

// Must ends the program on an error: a measurement with a failure in it is worth nothing.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
