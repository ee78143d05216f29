package pipeline

import (
	"sync"
	"time"
)

// A Load is how busy a pipeline is, by label. The label "agent" stands for whole turns.
type Load struct {
	Running      map[string]int     `json:"current_load"`
	ResponseTime map[string]float64 `json:"response_time"` // the mean over the last five minutes, in seconds
}

// Load returns the present load.
func (p *Pipeline) Load() Load {
	load := Load{map[string]int{}, map[string]float64{}}
	for label, m := range p.meters {
		load.Running[label], load.ResponseTime[label] = m.read(time.Now())
	}
	return load
}

const (
	turnLabel     = "agent"
	bucketSeconds = 10
	bucketCount   = 30
)

type meter struct {
	mu      sync.Mutex
	running int
	buckets [bucketCount]bucket
}

type bucket struct {
	period, count int64
	total         time.Duration
}

func (m *meter) begin() {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.running++
}

func (m *meter) end(at time.Time, took time.Duration) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.running--
	period := at.Unix() / bucketSeconds
	b := &m.buckets[uint64(period)%bucketCount]
	if b.period != period {
		*b = bucket{period: period}
	}
	b.count++
	b.total += took
}

func (m *meter) read(at time.Time) (running int, seconds float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	var count int64
	for _, b := range m.buckets {
		if at.Unix()/bucketSeconds-b.period < bucketCount {
			count, seconds = count+b.count, seconds+b.total.Seconds()
		}
	}
	return m.running, seconds / float64(max(count, 1))
}
