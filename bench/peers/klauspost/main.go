// klauspost/reedsolomon in its Leopard mode, which is 8-bit up to 256 shards. See ../peer.h.
package main

// #include <stdbool.h>
// #include <stdint.h>
import "C"

import (
	"runtime/cgo"
	"runtime/debug"
	"strings"
	"unsafe"

	"github.com/klauspost/reedsolomon"
)

type coder struct {
	code    reedsolomon.Encoder
	shards  [][]byte
	present []bool
}

//export peer_release
func peer_release() *C.char {
	info, _ := debug.ReadBuildInfo()
	for _, module := range info.Deps {
		if module.Path == "github.com/klauspost/reedsolomon" {
			return C.CString("klauspost " + strings.TrimPrefix(module.Version, "v"))
		}
	}
	return nil
}

//export peer_open
func peer_open(k, m, size uintptr, bytes *byte, present *bool) uintptr {
	// Solving for the loss counts, so it must not be remembered from the last run.
	code, err := reedsolomon.New(int(k), int(m), reedsolomon.WithLeopardGF(true),
		reedsolomon.WithMaxGoroutines(1), reedsolomon.WithInversionCache(false))
	if err != nil {
		return 0
	}
	c := &coder{code: code, present: unsafe.Slice(present, k+m)}
	all := unsafe.Slice(bytes, (k+m)*size)
	for at := uintptr(0); at < uintptr(len(all)); at += size {
		c.shards = append(c.shards, all[at:at+size:at+size])
	}
	return uintptr(cgo.NewHandle(c))
}

//export peer_run
func peer_run(handle uintptr, rebuilds, _ C.bool) C.bool {
	c := cgo.Handle(handle).Value().(*coder)
	if !rebuilds {
		return c.code.Encode(c.shards) == nil
	}
	for i, isPresent := range c.present {
		if !isPresent {
			c.shards[i] = c.shards[i][:0]
		}
	}
	return c.code.ReconstructData(c.shards) == nil
}

//export peer_close
func peer_close(handle uintptr) {
	cgo.Handle(handle).Delete()
}

func main() {}
