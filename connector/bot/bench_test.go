package bot_test

import (
	"slices"
	"testing"

	"github.com/dialogkit/dialogkit/connector/bot"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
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
func BenchmarkTurn(b *testing.B) {
	v, texts := newVisit(b, "clinic", bot.Options{}), slices.Concat(toReadBack, []string{"yes"})
	for i := 0; b.Loop(); i++ {
		if i%len(texts) == 0 {
			v.session, v.tasks = nil, nil
		}
		v.session = testenv.Must(v.Call(b.Context(), bot.Request{Session: v.session, Text: texts[i%len(texts)]})).Session
	}
}
