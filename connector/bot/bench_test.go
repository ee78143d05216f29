package bot_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/dialog/explain"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/ontology/builtin"
)

func BenchmarkStart(b *testing.B) {
	for _, name := range builtin.Names() {
		b.Run(name, func(b *testing.B) {
			opts := handledBy(bot.Typed[int](nil))
			opts.Database = train(name).table
			for b.Loop() {
				testenv.Must(bot.New(b.Context(), testenv.Must(builtin.Load(name)), &opts))
			}
		})
	}
}

// BenchmarkTurn is a whole booking, turn by turn, with the session through JSON.
func BenchmarkTurn(b *testing.B) { benchmarkTurn(b, b.Context) }

// BenchmarkExplainedTurn is the same, with each turn's explanation asked for.
func BenchmarkExplainedTurn(b *testing.B) {
	benchmarkTurn(b, func() context.Context {
		ctx, _ := explain.Record(b.Context())
		return ctx
	})
}

func benchmarkTurn(b *testing.B, contextOfTurn func() context.Context) {
	b.ReportAllocs()
	v, texts := newVisit(b, "clinic", bot.Options{}), slices.Concat(toReadBack, []string{"yes"})
	for i := 0; b.Loop(); i++ {
		if i%len(texts) == 0 {
			v.session, v.tasks = nil, nil
		}
		v.session = testenv.Must(v.Call(contextOfTurn(), bot.Request{Session: v.session, Text: texts[i%len(texts)]})).Session
	}
}

// BenchmarkStartLarge has 200 intents, and 100 slots of 1,000 values each.
func BenchmarkStartLarge(b *testing.B) {
	var file strings.Builder
	file.WriteString("name: large\nslots:\n")
	for slot := range 100 {
		fmt.Fprintf(&file, "  - name: slot_%s\n    values:\n", nonsense(slot))
		for value := range 1000 {
			fmt.Fprintf(&file, "      - %s\n", nonsense(1000*slot+value+1000))
		}
	}
	file.WriteString("intents:\n")
	for intent := range 200 {
		fmt.Fprintf(&file, "  - {name: do_%s, transactional: true, required: [slot_%s]}\n", nonsense(intent+100), nonsense(intent%100))
	}
	for b.Loop() {
		domains := testenv.Must(ontology.Read(strings.NewReader(file.String()), nil))
		opts := handledBy(bot.Typed[int](nil))
		testenv.Must(testenv.Must(bot.New(b.Context(), domains[0], &opts)).Call(b.Context(), bot.Request{Text: "hello"}))
	}
}

// nonsense returns a word of four syllables, and another for each n.
func nonsense(n int) (word string) {
	for range 4 {
		word += string([]byte{"bdgklmprstv"[n%11], "aeiou"[n/11%5]})
		n /= 55
	}
	return word
}
