package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// A cost is the seconds that some work took. CPU includes the browsers', and is 0 on systems without Linux's /proc.
type cost struct {
	Wall float64 `json:"wall_seconds"`
	CPU  float64 `json:"cpu_seconds,omitempty"`
}

func (c cost) plus(d cost) cost { return cost{c.Wall + d.Wall, c.CPU + d.CPU} }

func (c cost) String() string {
	if c == (cost{}) {
		return "-"
	} else if c.CPU == 0 {
		return fmt.Sprintf("%.0f", c.Wall)
	}
	return fmt.Sprintf("%.0f / %.0f", c.Wall, c.CPU)
}

// stopwatch returns a function that gives the cost since it was last called, or made.
func stopwatch() func() cost {
	wall, cpu := time.Now(), familyCPU()
	return func() cost {
		lastWall, lastCPU := wall, cpu
		wall, cpu = time.Now(), familyCPU()
		return cost{wall.Sub(lastWall).Seconds(), max(cpu-lastCPU, 0)}
	}
}

// familyCPU returns the seconds that this process and its descendants have used.
// Getrusage would miss the browsers, which are still running.
func familyCPU() float64 {
	const ticksPerSecond = 100
	children, ticks := map[string][]string{}, map[string]int{}
	files, _ := filepath.Glob("/proc/[0-9]*/stat") // the pattern is well formed
	for _, file := range files {
		stat, _ := os.ReadFile(file) // empty if the process has ended since
		// After the command's name come the state and the parent, and later four times: see proc_pid_stat(5).
		fields, id := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:])), filepath.Base(filepath.Dir(file))
		if len(fields) < 15 {
			continue
		}
		children[fields[1]] = append(children[fields[1]], id)
		for _, field := range fields[11:15] {
			n, _ := strconv.Atoi(field)
			ticks[id] += n
		}
	}
	total := 0
	for family := []string{strconv.Itoa(os.Getpid())}; len(family) > 0; family = append(family[1:], children[family[0]]...) {
		total += ticks[family[0]]
	}
	return float64(total) / ticksPerSecond
}
