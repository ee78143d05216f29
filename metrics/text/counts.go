package text

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"github.com/dialogkit/dialogkit/internal/python/pytext"
	"github.com/dialogkit/dialogkit/metrics"
)

// A higher order is a mistake, and would only cost memory.
const maxOrder = 100

func checkOrder(name string, order int) error {
	if order < 0 || order > maxOrder {
		return fmt.Errorf("%s is %d; expected 0 to %d", name, order, maxOrder)
	}
	return nil
}

var errUnmade = errors.New("the zero value is not ready to use: call NewBLEU or NewChrF")

// counts is what BLEU and chrF reduce segments to.
type counts struct {
	sums         []int
	fewest, most int // references of a segment; 0 before the first
}

func (c *counts) note(fewest, most int) {
	if c.most == 0 {
		c.fewest = fewest
	}
	if most > 0 {
		c.fewest, c.most = min(c.fewest, fewest), max(c.most, most)
	}
}

func (c *counts) merge(other *counts) {
	sums := c.sums[:len(other.sums)]
	for i, n := range other.sums {
		sums[i] += n
	}
	if c.fewest != other.fewest || c.most != other.most {
		c.note(other.fewest, other.most)
	}
}

func (c *counts) signature(lowercase bool, rest string) Signature {
	references, casing := strconv.Itoa(c.most), "mixed"
	if c.fewest != c.most {
		references = "var"
	}
	if lowercase {
		casing = "lc"
	}
	return Signature("nrefs:" + references + "|case:" + casing + "|" + rest + "|version:dialogkit-sacrebleu2.6.0")
}

// A Signature lists a score's settings in sacreBLEU's form. Only its version differs.
type Signature string

// WithBootstrap adds the settings of an interval.
func (s Signature) WithBootstrap(i metrics.Interval) Signature {
	return Signature(strings.Replace(string(s), "|", fmt.Sprintf("|bs:%d|seed:%d|", i.Resamples, i.Seed), 1))
}

// Short returns the abbreviated form.
func (s Signature) Short() string {
	return strings.NewReplacer("nrefs:", "#:", "seed:", "rs:", "case:", "c:", "eff:", "e:", "smooth:", "s:", "space:", "s:", "version:", "v:").Replace(string(s))
}

func yesNo(b bool) string {
	if b {
		return "yes"
	}
	return "no"
}

// A workspace is the memory for one segment. All accumulators share a pool of them,
// which keeps an accumulator small enough to have one for each line.
type workspace struct {
	overlap
	vocabulary
	texts            []string   // the hypothesis, then the references
	keys             [][]uint64 // likewise
	tokens, fields   []span
	matches, triples []int
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// workspaceFor takes a workspace from the pool, and puts the segment's texts in it.
func workspaceFor(s Segment, lowercase bool) *workspace {
	w := workspaces.Get().(*workspace)
	w.texts = append(append(w.texts[:0], s.Hypothesis), s.References...)
	for i := 0; lowercase && i < len(w.texts); i++ {
		w.texts[i] = pytext.Lower(w.texts[i])
	}
	w.keys, w.symbols = resized(w.keys, len(w.texts)), resized(w.symbols, len(w.texts))
	w.trim()
	return w
}

func valueOr[T any](p *T, fallback T) T {
	if p == nil {
		return fallback
	}
	return *p
}
