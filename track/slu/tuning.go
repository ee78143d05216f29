package slu

// The settings of an intent model, chosen by cross-validation as docs/figures.md describes.
const (
	// The squared lengths of the parts of a text's vector, which say how much each counts.
	wordShare    = 0.3
	pairShare    = 0.15
	pieceShare   = 0.55
	meaningShare = 0.7 // with an encoder; the n-grams then share the rest

	shortestPiece = 2
	longestPiece  = 4
	pairReach     = 3 // words

	idfBase       = 6.0 // the weight of an n-gram that every example has
	unknownWeight = 1.0

	cost  = 2.0
	prune = 0.007

	phrasesPerIntent = 12

	defaultThreshold = 0.4
	closeRatio       = 0.5 // the second intent is close if it is at least this likely, beside the first
)

// The odds without an encoder, and with one.
var gramOdds = odds{Base: -4.21, Score: 15.89, Bend: 1.5, Coverage: 4.26, FewClasses: -3.2, FewOfBoth: 6.34}
var meaningOdds = odds{Base: -5.5, Score: 16.2, Bend: 1.5, Coverage: 3.6, FewClasses: -2.8, FewOfBoth: 4}
