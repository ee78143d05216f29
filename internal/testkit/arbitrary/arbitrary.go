// Package arbitrary has rapid generators for our own types. They draw from few names,
// so that two drawn states often agree.
package arbitrary

import (
	"pgregory.net/rapid"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/ontology"
)

// Key draws a slot of one of two domains.
func Key() *rapid.Generator[ontology.Key] {
	return rapid.Map(rapid.SampledFrom([]string{"a/x", "a/y", "b/x"}), ontology.ParseKey)
}

// Value draws a value of any form, with items that a careless encoding would confuse.
func Value() *rapid.Generator[ontology.Value] {
	items := rapid.SliceOfN(rapid.SampledFrom([]string{"red", "1:a", "dontcare", "红"}), 0, 3)
	return rapid.OneOf(
		rapid.SampledFrom([]ontology.Value{{}, ontology.DontCare(), ontology.Of("red")}),
		rapid.Map(items, func(list []string) ontology.Value { return ontology.Of(list...) }),
	)
}

// Frame draws a frame with values, requests and an intent.
func Frame() *rapid.Generator[dialog.Frame] {
	return rapid.Custom(func(t *rapid.T) dialog.Frame {
		var f dialog.Frame
		for range rapid.IntRange(0, 3).Draw(t, "slots") {
			f = f.With(Key().Draw(t, "key"), Value().Draw(t, "value"))
		}
		f.Requested = append(f.Requested, rapid.SliceOfNDistinct(Key(), 0, 2, rapid.ID).Draw(t, "requested")...)
		return f.WithIntent("a", rapid.SampledFrom([]string{"", "book"}).Draw(t, "intent"))
	})
}
