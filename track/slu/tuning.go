package slu

// The settings of an intent model, chosen on held-out parts of training data as docs/figures.md describes.
// The odds were fitted with these very settings and n-grams, and must be fitted again if one changes.
const (
	// The squared lengths of the parts of a text's vector, which say how much each counts.
	wordShare    = 0.3
	pairShare    = 0.15
	pieceShare   = 0.55
	meaningShare = 0.7 // with an encoder; the n-grams then share the rest

	leastRarity     = 6 // of an n-gram that every example has
	phrasesPerClass = 12

	cost  = 2
	prune = 0.007

	defaultThreshold = 0.4
	leastLead        = 0.2 // of the first intent's probability over the second's
)

// The settings of the intent model within a Model.
const (
	turnMeaningShare = 0.4
	contextAmount    = 0.15
	leastIntent      = 0.05 // down to this, the tagger still looks for the values of the likeliest intent
)

// The odds without an encoder, and with one.
var gramOdds = odds{
	Many: terms{Base: -5.5, Score: 12.9, Coverage: 0.6, Known: 3.7, Alone: -4.3},
	Few:  terms{Base: -0.8, Score: 6, Coverage: 3.7, Known: -4, Alone: 7.8},
	Bend: 1.5,
}

var meaningOdds = odds{
	Many: terms{Base: -7.2, Score: 8.2, Coverage: 0.6, Closeness: 6.8, Known: 3.1, Alone: -2.8},
	Few:  terms{Base: 0.9, Score: 13.7, Coverage: 0.2, Closeness: -7.4, Known: -3.8, Alone: 3.3},
	Bend: 1.5,
}
