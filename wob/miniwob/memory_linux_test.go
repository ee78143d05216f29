package miniwob_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob"
	"github.com/dialogkit/dialogkit/wob/miniwob"
)

// footprint returns the megabytes of a process and all below it. Pages that they share count once,
// and those of files not at all: their share depends on what else runs.
func footprint(process string) (total float64) {
	rollup, _ := os.ReadFile("/proc/" + process + "/smaps_rollup") // it may have ended
	for _, kind := range []string{"Pss_Anon:", "Pss_Shmem:"} {
		if _, rest, ok := strings.Cut(string(rollup), kind); ok {
			var kilobytes float64
			testenv.Must(fmt.Sscan(rest, &kilobytes))
			total += kilobytes * 1024 / 1e6
		}
	}
	for _, stat := range testenv.Must(filepath.Glob("/proc/[0-9]*/stat")) {
		line, _ := os.ReadFile(stat) // likewise
		// After the name in brackets come the state and the parent.
		if fields := strings.Fields(string(line[strings.LastIndexByte(string(line), ')')+1:])); len(fields) > 1 && fields[1] == process {
			total += footprint(filepath.Base(filepath.Dir(stat)))
		}
	}
	return total
}

// BenchmarkMemory solves episodes in one environment, and logs the most memory that each thousand of them took,
// in this process and the browser's together. Run it with -benchtime 10000x.
func BenchmarkMemory(b *testing.B) {
	for name, task := range map[string]string{"embedded": "tick-boxes", "plusplus": "click-checkboxes"} {
		b.Run(name, func(b *testing.B) {
			opts := &miniwob.Options{Screenshots: true}
			if name == "plusplus" {
				opts.Pages = plusPlus(b)
			}
			env := open(b, task, opts)
			var peak float64
			var peaks, heaps []float64
			for n := uint64(1); b.Loop(); n++ {
				if summary := testenv.Must(wob.Play(b.Context(), env, testenv.Must(miniwob.Solver(task)), n)); !summary.Success() {
					b.Errorf("%+v", summary)
				}
				if n%100 == 0 {
					peak = max(peak, footprint(fmt.Sprint(os.Getpid())))
				}
				if n%1000 == 0 {
					var stats runtime.MemStats
					runtime.GC()
					runtime.ReadMemStats(&stats)
					peaks, heaps, peak = append(peaks, peak), append(heaps, float64(stats.HeapAlloc)/1e6), 0
				}
			}
			b.Logf("MB in all: %.0f; of Go's live heap: %.1f", peaks, heaps)
		})
	}
}
