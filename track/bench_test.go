package track_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/ontology"
	"github.com/dialogkit/dialogkit/track"
)

// With -cpu 1 the time is CPU time, garbage collection included.
func BenchmarkTrain(b *testing.B) {
	for _, lang := range []string{"en", "de", "it"} {
		b.Run(lang, func(b *testing.B) {
			domains, dialogs := wozTrain(b, lang)
			for b.Loop() {
				testenv.Must(track.Train(b.Context(), domains, dialog.Stream(dialogs...), nil))
			}
		})
	}
}

// An operation is a user's turn with the system's turn before it, from dialogs held out of training.
func BenchmarkTurn(b *testing.B) {
	domains, dialogs := wozTrain(b, "en")
	tracker, heldOut := testenv.Must(track.Train(b.Context(), domains, dialog.Stream(dialogs[:500]...), nil)), dialogs[500:]
	b.Run("exact", func(b *testing.B) { timeTurns(b, testenv.Must(track.NewExact(domains, nil)), heldOut) })
	b.Run("fuzzy", func(b *testing.B) { timeTurns(b, testenv.Must(track.NewFuzzy(domains, nil)), heldOut) })
	b.Run("learned", func(b *testing.B) { timeTurns(b, tracker, heldOut) })
	for _, size := range []int{100, 1000, 10_000, 100_000} {
		b.Run(fmt.Sprint("values=", size), func(b *testing.B) {
			timeTurns(b, testenv.Must(track.Load(bytes.NewReader(saved(b, tracker)), padded(domains[0], size), nil)), heldOut)
		})
	}
	for _, turn := range []int{10, 1000} {
		b.Run(fmt.Sprint("turn=", turn), func(b *testing.B) {
			exchanges := slices.Repeat(exchangesOf(heldOut), 3)
			deep, i := follow(b, tracker, slices.Concat(exchanges[:turn-1]...)...), 0
			for b.Loop() {
				carryOn(b, tracker, deep, exchanges[i%len(exchanges)])
				i++
			}
		})
	}
}

// exchangesOf groups each user's turn with the system's turn before it.
func exchangesOf(dialogs []dialog.Dialog) (exchanges [][]dialog.Turn) {
	for _, d := range dialogs {
		var exchange []dialog.Turn
		for _, t := range d.Inputs() {
			if exchange = append(exchange, t); t.Speaker == dialog.User {
				exchanges, exchange = append(exchanges, exchange), nil
			}
		}
	}
	return exchanges
}

func carryOn(b *testing.B, tracker dialog.Tracker[track.State], st track.State, turns []dialog.Turn) track.State {
	for _, t := range turns {
		st = testenv.Must(tracker.Update(b.Context(), st, t))
	}
	return st
}

func timeTurns(b *testing.B, tracker dialog.Tracker[track.State], dialogs []dialog.Dialog) {
	exchanges, st, i := exchangesOf(dialogs), tracker.Start(), 0
	for b.Loop() {
		exchange := exchanges[i%len(exchanges)]
		if i++; exchange[0].Previous == nil {
			st = tracker.Start()
		}
		st = carryOn(b, tracker, st, exchange)
	}
}

// padded fills the first slot up with made-up names of one to three pronounceable words.
func padded(d ontology.Domain, size int) ontology.Domains {
	random, b := rand.New(rand.NewPCG(1, 1)), ontology.NewBuilder(d.Name())
	values := slices.Clone(d.Slots()[0].Values())
	for seen := map[string]bool{}; len(values) < size; {
		words := make([]string, 1+random.IntN(3))
		for i := range words {
			for range 3 + random.IntN(2) {
				words[i] += string("bcdfghlmnprstvw"[random.IntN(15)]) + string("aeiou"[random.IntN(5)])
			}
		}
		if name := strings.Join(words, " "); !seen[name] {
			seen[name], values = true, append(values, name)
		}
	}
	b.Declare(d.Slots()[0].Key().Slot, d.Slots()[0].Info(), values...)
	for _, s := range d.Slots()[1:] {
		b.Add(s)
	}
	return ontology.Domains{testenv.Must(b.Build())}
}
