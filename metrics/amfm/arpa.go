package amfm

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/internal/file/textio"
)

const (
	sentenceStart = "<s>"
	sentenceEnd   = "</s>"
	unknownWord   = "<unk>"

	maxLineBytes = 1 << 20
)

// A LanguageModel is a back-off model of up to trigrams. It is safe for concurrent use.
type LanguageModel struct {
	grams    map[gram]weights
	unigrams int
}

// A gram has its words at the end: a unigram is {"", "", word}.
type gram [3]string

func gramOf(words ...string) (g gram) {
	copy(g[len(g)-len(words):], words)
	return g
}

func (g gram) words() []string {
	return g[slices.IndexFunc(g[:], func(w string) bool { return w != "" }):]
}

// weights are logarithms to base 10.
type weights struct{ probability, backOff float64 }

// logProbability returns the logarithm to base 10 of a sentence's probability, its end included.
func (m *LanguageModel) logProbability(tokens []string) float64 {
	total, g := 0.0, gramOf(sentenceStart)
	for _, word := range append(slices.Clip(tokens), sentenceEnd) {
		g = gram{g[1], g[2], word}
		total += m.conditional(g)
	}
	return total
}

func (m *LanguageModel) conditional(g gram) float64 {
	if w, listed := m.grams[g]; listed {
		return w.probability
	}
	switch {
	case g[0] != "":
		return m.grams[gramOf(g[0], g[1])].backOff + m.conditional(gramOf(g[1], g[2]))
	case g[1] != "":
		return m.unigram(g[1]).backOff + m.unigram(g[2]).probability
	}
	return m.unigram(g[2]).probability
}

func (m *LanguageModel) unigram(word string) weights {
	for _, stand := range []string{word, unknownWord} {
		if w, listed := m.grams[gramOf(stand)]; listed {
			return w
		}
	}
	return weights{probability: -math.Log10(float64(m.unigrams))}
}

// ReadARPA reads a model in the ARPA text format. It checks the orders above 3, and leaves them out.
func ReadARPA(r io.Reader) (*LanguageModel, error) {
	p := arpaReader{model: &LanguageModel{grams: map[gram]weights{}}, declared: map[int]int{}, found: map[int]int{}}
	if err := cmp.Or(eachLine(r, p.line), p.finish()); err != nil {
		return nil, textio.InFile(r, err)
	}
	return p.model, nil
}

// eachLine splits only at ASCII space, since other spaces can be tokens.
func eachLine(r io.Reader, use func(fields []string) error) error {
	in, err := textio.Decode(r)
	if err != nil {
		return err
	}
	for line, err := range textio.FilledLines(in, maxLineBytes) {
		if err != nil {
			return err
		}
		if err := use(strings.FieldsFunc(string(line.Data), func(r rune) bool { return r == ' ' || r == '\t' })); err != nil {
			return fmt.Errorf("line %d: %w", line.Line, err)
		}
	}
	return nil
}

type arpaReader struct {
	model           *LanguageModel
	declared, found map[int]int // n-grams, by order
	order           int
	started, ended  bool
}

func (p *arpaReader) line(fields []string) error {
	switch {
	case !p.started:
		p.started = fields[0] == `\data\`
	case p.ended:
		return errors.New(`text follows \end\`)
	case fields[0] == `\end\`:
		p.ended = true
	case strings.HasPrefix(fields[0], `\`):
		if p.order++; fields[0] != fmt.Sprintf(`\%d-grams:`, p.order) {
			return fmt.Errorf(`expected \%d-grams: or \end\, found %.40s`, p.order, fields[0])
		}
	case p.order == 0:
		var order, count int
		if _, err := fmt.Sscanf(strings.Join(fields, ""), "ngram%d=%d", &order, &count); err != nil {
			return fmt.Errorf(`expected a count such as "ngram 1=500", found %.40q`, strings.Join(fields, " "))
		}
		p.declared[order] = count
	default:
		return p.entry(fields)
	}
	return nil
}

func (p *arpaReader) entry(fields []string) error {
	if len(fields) != p.order+1 && len(fields) != p.order+2 {
		return fmt.Errorf("expected a log probability, %d words and perhaps a back-off weight; found %d fields", p.order, len(fields))
	}
	numbers, err := parseNumbers(append([]string{fields[0]}, fields[p.order+1:]...))
	if err != nil {
		return err
	}
	if p.found[p.order]++; p.order > len(gram{}) {
		return nil
	}
	g := gramOf(fields[1 : p.order+1]...)
	if _, twice := p.model.grams[g]; twice {
		return fmt.Errorf("%q is listed twice", strings.Join(g.words(), " "))
	}
	p.model.grams[g] = weights{numbers[0], append(numbers, 0)[1]}
	return nil
}

// Larger numbers are no model's, and sums of them could overflow.
const largestNumber = 1e30

func parseNumbers(fields []string) ([]float64, error) {
	numbers := make([]float64, len(fields))
	for i, field := range fields {
		var err error
		if numbers[i], err = strconv.ParseFloat(field, 64); err != nil || !(math.Abs(numbers[i]) < largestNumber) {
			return nil, fmt.Errorf("expected a finite number, found %.40q", field)
		}
	}
	return numbers, nil
}

func (p *arpaReader) finish() error {
	switch p.model.unigrams = p.found[1]; {
	case !p.started:
		return errors.New(`not an ARPA model: there is no \data\ line`)
	case !p.ended:
		return errors.New(`the model is cut short: there is no \end\ line`)
	case p.model.unigrams == 0:
		return errors.New("the model has no unigrams")
	}
	for order := 1; order <= max(p.order, len(p.declared)); order++ {
		if p.found[order] != p.declared[order] {
			return fmt.Errorf("the header promises %d %d-grams, and there are %d", p.declared[order], order, p.found[order])
		}
	}
	return nil
}

// WriteARPA writes the model in the ARPA text format.
func (m *LanguageModel) WriteARPA(w io.Writer) error {
	var orders [len(gram{})][]gram
	for _, g := range sortedGrams(maps.Keys(m.grams)) {
		orders[len(g.words())-1] = append(orders[len(g.words())-1], g)
	}
	out := bufio.NewWriter(w)
	printf := func(format string, args ...any) { _, _ = fmt.Fprintf(out, format, args...) } // Flush has the error
	printf("\\data\\\n")
	for i, grams := range orders {
		printf("ngram %d=%d\n", i+1, len(grams))
	}
	for i, grams := range orders {
		printf("\n\\%d-grams:\n", i+1)
		for _, g := range grams {
			if printf("%v\t%s", m.grams[g].probability, strings.Join(g.words(), " ")); m.grams[g].backOff != 0 {
				printf("\t%v", m.grams[g].backOff)
			}
			printf("\n")
		}
	}
	printf("\n\\end\\\n")
	return out.Flush()
}

func sortedGrams(grams iter.Seq[gram]) []gram {
	return slices.SortedFunc(grams, func(a, b gram) int { return slices.Compare(a[:], b[:]) })
}
