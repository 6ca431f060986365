package main

import (
	"slices"
	"time"
)

// p99Lateness sleeps 1 ms at a time for a phase. It runs on the goroutine that times the phase, since a second timer
// would now and then push the sleeper out of runnext and behind the hogs, which would be unfair to Go.
func p99Lateness(phase time.Duration) time.Duration {
	var samples []time.Duration
	for end := time.Now().Add(phase); time.Now().Before(end); {
		due := time.Now().Add(time.Millisecond)
		time.Sleep(time.Millisecond)
		late := time.Since(due)
		samples = append(samples, late)
		// As HdrHistogram does, count the sleeps that a late one kept from starting.
		for missed := late - time.Millisecond; missed >= time.Millisecond; missed -= time.Millisecond {
			samples = append(samples, missed)
		}
	}
	slices.Sort(samples)
	return samples[len(samples)*99/100]
}

// workSlice is the arithmetic of Load.work(100).
func workSlice() {
	x := int64(100)
	for range 100_000 {
		x = x*6364136223846793005 + int64(uint64(x)>>31)
	}
	sink.Store(x)
}
