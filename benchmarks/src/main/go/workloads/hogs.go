package main

import (
	"math"
	"slices"
	"sync"
	"time"
)

// lateness holds how late each sleep of one phase woke.
type lateness struct {
	sync.Mutex
	samples []time.Duration
}

var sleeper lateness

func (l *lateness) reset() {
	l.Lock()
	defer l.Unlock()
	l.samples = nil
}

// record also counts the sleeps that a late one kept from starting, as HdrHistogram does.
func (l *lateness) record(late time.Duration) {
	l.Lock()
	defer l.Unlock()
	l.samples = append(l.samples, late)
	for missed := late - time.Millisecond; missed >= time.Millisecond; missed -= time.Millisecond {
		l.samples = append(l.samples, missed)
	}
}

func (l *lateness) p99Millis() float64 {
	l.Lock()
	defer l.Unlock()
	if len(l.samples) == 0 {
		return math.Inf(1)
	}
	slices.Sort(l.samples)
	return l.samples[len(l.samples)*99/100].Seconds() * 1000
}

func watchLateness() {
	go func() {
		for {
			due := time.Now().Add(time.Millisecond)
			time.Sleep(time.Millisecond)
			sleeper.record(time.Since(due))
		}
	}()
}

// workSlice is the arithmetic of Load.work(100).
func workSlice() {
	x := int64(100)
	for range 100_000 {
		x = x*6364136223846793005 + int64(uint64(x)>>31)
	}
	sink.Store(x)
}

func backlogTask() {
	for range 200 {
		workSlice()
		operations.Add(1)
	}
	go backlogTask()
}
