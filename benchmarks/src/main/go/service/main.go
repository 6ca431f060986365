// The sample services' /plain and /cpu on net/http. Input and output are those of dev.gmp.services.Control.
package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"sync/atomic"

	"bench/control"
)

var (
	slicesDone atomic.Int64
	cancelled  atomic.Bool
)

func main() {
	http.HandleFunc("/plain", func(w http.ResponseWriter, _ *http.Request) { io.WriteString(w, "hello\n") })
	http.HandleFunc("/cpu", func(w http.ResponseWriter, _ *http.Request) { fmt.Fprintln(w, compute()) })
	listener := control.Must(net.Listen("tcp", "127.0.0.1:0"))
	go func() { panic(http.Serve(listener, nil)) }()
	control.Serve(fmt.Sprint(listener.Addr().(*net.TCPAddr).Port), func(command string) string {
		cancelled.Store(command == "cancel")
		return fmt.Sprint(float64(slicesDone.Load()) / slicesPerRequest)
	})
}

const slicesPerRequest = 1000

// compute is the arithmetic of dev.gmp.services.Computation.
func compute() uint64 {
	x := uint64(88172645463325252)
	for slice := 0; slice < slicesPerRequest && !cancelled.Load(); slice++ {
		for range 100_000 {
			x ^= x << 13
			x ^= x >> 7
			x ^= x << 17
		}
		slicesDone.Add(1)
	}
	return x
}
