package track

import (
	"math/rand/v2"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/internal/text/words"
)

// lostShare is the share of values that garbling puts in other words. An encoder needs many, to learn to go by
// meaning. Without one they only teach it to take too much from the system's turns.
func lostShare(encoder dialog.Encoder) float64 {
	if encoder != nil {
		return 0.35
	}
	return 0.1
}

func (ex *example) estrange(sp *scan.Index, lost float64, r *rand.Rand) {
	ex.turn.Text, ex.turn.Hypotheses, ex.turn.Translations = garble(ex.user.said, lost, r), nil, nil
	ex.user, ex.meant = sighting{said: sp.Scan(ex.turn.Text, ex.turn.Time, ex.turn.Domains), state: ex.after}, nil
}

// blurred returns a sense as a translation might have it: near the original's, and the less so word by word.
func (s sense) blurred(r *rand.Rand) sense {
	blurred := sense{sentence: s.sentence.Blurred(r, 0.5*r.Float64())}
	for _, phrase := range s.phrases {
		blurred.phrases = append(blurred.phrases, phrase.Blurred(r, 2*r.Float64()))
	}
	return blurred
}

// garble returns an utterance as it looks in a language of which only the domain's wording is known:
// its words mean nothing, and a value is often put in other words, or with another ending.
func garble(u *scan.Utterance, lost float64, r *rand.Rand) string {
	var out []string
	for at := 0; at < len(u.Tokens); at++ {
		m := u.Notes[at].Mention
		switch {
		case u.Tokens[at].Class == words.Mark || u.Tokens[at].Class == words.Number:
			out = append(out, u.Tokens[at].Text)
		case m == nil:
			out = append(out, draw.Name(r))
		case r.Float64() < lost:
			out, at = append(out, draw.Name(r)), m.End-1
		default:
			out, at = append(out, inflect(u.Phrase(at, m.End), r)), m.End-1
		}
	}
	return strings.Join(out, " ")
}

func inflect(phrase string, r *rand.Rand) string {
	letters := []rune(phrase)
	switch form := r.IntN(8); {
	case len(letters) < 4 || form > 3:
		return phrase
	case form == 0:
		return string(letters[:len(letters)-1]) + "a"
	case form == 1:
		return phrase + strings.ToLower(draw.Name(r))
	case form == 2:
		return string(letters[:len(letters)-2]) + strings.ToLower(draw.Name(r))
	}
	return phrase + "en"
}
