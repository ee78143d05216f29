package linear

import "slices"

// A Sheet holds the choices to be made about one input. Its options share bags of features,
// each under a salt of its own, so that a sheet stays small however many options it has.
// The zero Sheet is empty.
type Sheet struct {
	vector   []float32
	features []Feature
	closed   int32 // the features before this are in a bag
	terms    []term
	options  []option
	choices  []span // of options
}

// A Bag is a group of features on a sheet.
type Bag struct {
	from, to int32
	dense    bool // it has the sheet's vector too
}

type span struct{ from, to int32 }

// A term stands for each feature of a bag together with the salt.
type term struct {
	salt Feature
	bag  Bag
}

type option struct {
	terms span
	prior float32
	right bool
}

// Reset empties the sheet and keeps its memory.
func (s *Sheet) Reset() {
	*s = Sheet{features: s.features[:0], terms: s.terms[:0], options: s.options[:0], choices: s.choices[:0]}
}

// Clone returns a copy without spare capacity.
func (s *Sheet) Clone() *Sheet {
	return &Sheet{s.vector, slices.Clone(s.features), s.closed, slices.Clone(s.terms), slices.Clone(s.options), slices.Clone(s.choices)}
}

// Put adds features to the bag that is being filled.
func (s *Sheet) Put(features ...Feature) { s.features = append(s.features, features...) }

// Bag returns the features put since the last bag, with these added.
func (s *Sheet) Bag(features ...Feature) Bag {
	s.Put(features...)
	bag := Bag{from: s.closed, to: int32(len(s.features))}
	s.closed = bag.to
	return bag
}

// WithVector returns a bag that also has each element of a vector as a feature, to the degree of its value.
// A sheet has one vector, which it does not copy. Those of all sheets in a training have one length.
func (s *Sheet) WithVector(bag Bag, vector []float32) Bag {
	s.vector, bag.dense = vector, vector != nil
	return bag
}

// Choice starts a choice.
func (s *Sheet) Choice() {
	s.choices = append(s.choices, span{int32(len(s.options)), int32(len(s.options))})
}

// Option adds an option to the current choice. Its score starts at prior, which is not learned.
func (s *Sheet) Option(prior float32) {
	s.options = append(s.options, option{terms: span{int32(len(s.terms)), int32(len(s.terms))}, prior: prior})
	s.choices[len(s.choices)-1].to++
}

// Use gives the current option each feature of bag, once together with each salt.
func (s *Sheet) Use(bag Bag, salts ...Feature) {
	if bag.from == bag.to && !bag.dense {
		return
	}
	for _, salt := range salts {
		s.terms = append(s.terms, term{salt, bag})
	}
	s.options[len(s.options)-1].terms.to = int32(len(s.terms))
}

// MarkRight marks an option, numbered across all choices, as right. A choice may have several
// right options; training skips one with none.
func (s *Sheet) MarkRight(option int) { s.options[option].right = true }
