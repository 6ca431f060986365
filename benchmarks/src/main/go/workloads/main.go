// The Java workloads of the same names, written as a Go programmer would write them.
//
// Usage: workloads NAME SIZE. Input and output are those of dev.gmp.bench.workload.Worker.
package main

import (
	"fmt"
	"io"
	"math"
	"net"
	"os"
	"runtime"
	"strconv"
	"sync"
	"sync/atomic"
	"time"

	"bench/control"
)

var operations, sink atomic.Int64

func main() {
	name, size := os.Args[1], control.Must(strconv.Atoi(os.Args[2]))
	// The load starts with the first phase: a goroutine that waits for input would queue behind every hog.
	start := sync.OnceFunc(func() { startLoad(name, size) })
	control.Serve(runtime.Version(), func(millis string) string {
		start()
		phase := time.Duration(control.Must(strconv.Atoi(millis))) * time.Millisecond
		before, began := operations.Load(), time.Now()
		lateness := ""
		if name == "hogs" {
			lateness = fmt.Sprint(" LATENESS=", p99Lateness(phase).Seconds()*1000)
		} else {
			time.Sleep(phase)
		}
		return "TIME=" + number(float64(time.Since(began))/float64(operations.Load()-before)) + lateness
	})
}

// number spells a value as Java reads it.
func number(value float64) string {
	if math.IsInf(value, 1) {
		return "Infinity"
	}
	return fmt.Sprint(value)
}

func startLoad(name string, size int) {
	each := func(action func()) {
		for range size {
			action()
		}
	}
	switch name {
	case "spawn":
		each(func() { forever(1, func() { fanOut(10); operations.Add(9) }) })
	case "submit":
		forever(1, func() { fanOut(size); operations.Add(int64(size - 1)) })
	case "skynet":
		forever(1, func() { sink.Store(skynet(0, size)) })
	case "yield":
		each(func() { forever(64, runtime.Gosched) })
	case "pairs":
		each(func() { channelPair(func(c chan int) int { return <-c }) })
	case "timeouts":
		each(func() { channelPair(receiveWithTimeout) })
	case "ring":
		ring(size)
	case "monitor":
		each(monitorPair)
	case "sleepers":
		each(func() { forever(1, func() { time.Sleep(time.Millisecond) }) })
	case "echo":
		echo(size)
	case "hogs":
		each(func() { forever(1, workSlice) })
	case "locked":
		each(lockedPair)
	default:
		panic("no such workload: " + name)
	}
}

func fanOut(tasks int) {
	var done sync.WaitGroup
	done.Add(tasks)
	for range tasks {
		go done.Done()
	}
	done.Wait()
}

func skynet(first, leaves int) int64 {
	if leaves == 1 {
		return int64(first)
	}
	var sum atomic.Int64
	var done sync.WaitGroup
	for i := range 10 {
		done.Go(func() { sum.Add(skynet(first+i*(leaves/10), leaves/10)) })
	}
	done.Wait()
	operations.Add(10)
	return sum.Load()
}

func channelPair(receive func(chan int) int) {
	there, back := make(chan int, 1), make(chan int, 1)
	forever(64, func() { there <- 1; receive(back) })
	go func() {
		for {
			back <- receive(there)
		}
	}()
}

func lockedPair() {
	there, back := make(chan int, 1), make(chan int, 1)
	forever(1, func() { there <- 1; <-back })
	go func() {
		runtime.LockOSThread()
		for {
			back <- <-there
		}
	}()
}

func receiveWithTimeout(c chan int) int {
	select {
	case value := <-c:
		return value
	case <-time.After(30 * time.Second):
		panic("timed out")
	}
}

func ring(size int) {
	turns := make([]chan int, size)
	for i := range turns {
		turns[i] = make(chan int, 1)
	}
	turns[0] <- 1
	batch := 16
	if size > 1000 {
		batch = 1
	}
	for i := range turns {
		forever(batch, func() { turns[(i+1)%size] <- <-turns[i] })
	}
}

func monitorPair() {
	changed := sync.NewCond(new(sync.Mutex))
	turn := 0
	for me := range 2 {
		forever(16, func() {
			changed.L.Lock()
			for turn != me {
				changed.Wait()
			}
			turn = 1 - me
			changed.Signal()
			changed.L.Unlock()
		})
	}
}

func echo(connections int) {
	server := control.Must(net.Listen("tcp", "127.0.0.1:0"))
	go func() {
		for {
			conn := control.Must(server.Accept())
			go func() {
				buffer := make([]byte, 64)
				for {
					control.Must(conn.Write(buffer[:control.Must(conn.Read(buffer))]))
				}
			}()
		}
	}()
	for range connections {
		conn := control.Must(net.Dial("tcp", server.Addr().String()))
		buffer := make([]byte, 64)
		forever(1, func() { control.Must(conn.Write(buffer)); control.Must(io.ReadFull(conn, buffer)) })
	}
}

func forever(batch int, step func()) {
	go func() {
		for {
			for range batch {
				step()
			}
			operations.Add(int64(batch))
		}
	}()
}
