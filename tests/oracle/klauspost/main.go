// Fills in absent shards with klauspost/reedsolomon. ../program.c describes the arguments.
package main

import (
	"bytes"
	"log"
	"os"
	"strconv"

	"github.com/klauspost/reedsolomon"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func number(text string) int {
	value, err := strconv.Atoi(text)
	check(err)
	return value
}

func main() {
	path, k, m := os.Args[1], number(os.Args[2]), number(os.Args[3])
	stored, err := os.ReadFile(path)
	check(err)
	shards := make([][]byte, k+m)
	size := len(stored) / len(shards)
	for i := range shards {
		shards[i] = stored[i*size : (i+1)*size]
	}
	for _, absent := range os.Args[4:] {
		shards[number(absent)] = nil
	}
	code, err := reedsolomon.New(k, m)
	check(err)
	check(code.Reconstruct(shards))
	check(os.WriteFile(path, bytes.Join(shards, nil), 0o600))
}
