package encoder

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"

	"github.com/dialogkit/dialogkit/internal/ml/gemm"
	"github.com/dialogkit/dialogkit/track/encoder/internal/bert"
	"github.com/dialogkit/dialogkit/track/encoder/internal/tokenizer"
)

const (
	// batchTokens is how many tokens are gathered for a pass: enough that the weights are seldom fetched,
	// and few enough that the rows stay in the cache and that other callers soon get their turn.
	batchTokens = 96

	// maxHelpers bounds the goroutines that help with one pass, as its products are small.
	maxHelpers = 3
)

// A request is one call's texts, and where their results go.
type request struct {
	texts     []string
	vectors   []float32
	encodings []Encoding // nil unless tokens are wanted
}

// A job is a request whose texts several goroutines take in turn.
type job struct {
	request
	model     *Model
	ctx       context.Context
	threads   int
	next      atomic.Int64 // the first text that nobody has taken
	notFinite atomic.Bool

	others     sync.WaitGroup
	workBeside func() // bound once, so that starting a goroutine allocates nothing
}

// A worker is the right to use one thread, with the memory for it.
type worker struct {
	model   *Model
	scanner tokenizer.Scanner
	pass    *bert.Pass

	// The texts of a pass, by their place in the request, and their tokens.
	texts, ids, ends []int
}

func newWorkers(m *Model, threads int) chan *worker {
	workers := make(chan *worker, threads)
	for range threads {
		workers <- &worker{model: m, pass: m.network.NewPass()}
	}
	return workers
}

func (m *Model) run(ctx context.Context, r request) error {
	j, ok := m.jobs.Get().(*job)
	if !ok {
		j = &job{model: m}
		j.workBeside = func() {
			defer j.others.Done()
			j.work()
		}
	}
	j.request, j.ctx, j.threads = r, ctx, max(1, min(cap(m.workers), len(r.texts)))
	j.others.Add(j.threads - 1)
	for range j.threads - 1 {
		go j.workBeside()
	}
	j.work()
	j.others.Wait()

	j.request, j.ctx = request{}, nil
	j.next.Store(0)
	notFinite := j.notFinite.Swap(false)
	m.jobs.Put(j)
	if notFinite {
		return errors.New("encoder: the model's weights are damaged: a vector came out infinite or not a number")
	}
	return ctx.Err()
}

// work gives its worker back after each pass, so that a long job does not hold up a short one.
func (j *job) work() {
	for j.next.Load() < int64(len(j.texts)) && j.ctx.Err() == nil {
		select {
		case w := <-j.model.workers:
			w.gather(j)
			w.encode(j)
			j.model.workers <- w
		case <-j.ctx.Done():
		}
	}
}

// gather takes texts for a pass, but no more than one thread's share of them all.
func (w *worker) gather(j *job) {
	w.texts, w.ids, w.ends = w.texts[:0], w.ids[:0], w.ends[:0]
	share := (len(j.texts) + j.threads - 1) / j.threads
	for len(w.ids) < batchTokens && len(w.texts) < share {
		i := int(j.next.Add(1) - 1)
		if i >= len(j.texts) {
			return
		}
		tokens, cut := w.scanner.Scan(w.model.tokenizer, j.texts[i], w.model.maxTokens)
		for _, t := range tokens {
			w.ids = append(w.ids, t.ID)
		}
		w.texts, w.ends = append(w.texts, i), append(w.ends, len(w.ids))
		if j.encodings != nil {
			j.encodings[i] = Encoding{Vector: w.model.vectorIn(j.vectors, i), Tokens: exported(tokens), Cut: cut}
		}
	}
}

func (w *worker) encode(j *job) {
	if len(w.texts) == 0 {
		return
	}
	var helpers [maxHelpers]*worker
	n := w.model.takeIdle(helpers[:min(maxHelpers, cap(w.model.workers)/j.threads-1)])
	rows := w.pass.Run(w.ids, w.ends, n)
	for _, helper := range helpers[:n] {
		w.model.workers <- helper
	}
	start := 0
	for k, i := range w.texts {
		tokens := rows.Part(start, 0, w.ends[k]-start, rows.Cols)
		if !w.model.pooling.pool(w.model.vectorIn(j.vectors, i), tokens) {
			j.notFinite.Store(true)
		}
		if j.encodings != nil {
			w.model.copyVectors(j.encodings[i].Tokens, tokens)
		}
		start = w.ends[k]
	}
}

// takeIdle fills as much of workers as it can without waiting.
func (m *Model) takeIdle(workers []*worker) int {
	for i := range workers {
		select {
		case workers[i] = <-m.workers:
		default:
			return i
		}
	}
	return len(workers)
}

func (m *Model) copyVectors(tokens []Token, rows gemm.Block) {
	flat := make([]float32, rows.Rows*rows.Cols)
	for i := range tokens {
		tokens[i].Vector = m.vectorIn(flat, i)
		copy(tokens[i].Vector, rows.Row(i))
	}
}
