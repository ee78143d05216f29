package har

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"sync"
)

// A history is the writes of an episode so far. It is sorted, as a page may send several at once.
type history []string

func (h history) with(write shape) history {
	longer := append(slices.Clone(h), fmt.Sprintf("%s?%s %s", write.place, write.pairs.Encode(), write.rest))
	slices.Sort(longer)
	return longer
}

// within reports whether all of h's writes are among the other's.
func (h history) within(other history) bool {
	for _, write := range h {
		i := slices.Index(other, write)
		if i < 0 {
			return false
		}
		other = other[i+1:]
	}
	return true
}

// nearestTo keeps the answers that followed the most of the writes that were made, and no other write.
func nearestTo(made history, answers []*recorded) []*recorded {
	answers = preferring(answers, func(r *recorded) bool { return r.after.within(made) })
	best := slices.MaxFunc(answers, func(a, b *recorded) int { return len(a.after) - len(b.after) })
	if !best.after.within(made) {
		best = answers[0]
	}
	return preferring(answers, func(r *recorded) bool { return slices.Equal(r.after, best.after) })
}

// preferring returns the answers that are wanted, or all if none is.
func preferring(answers []*recorded, wanted func(*recorded) bool) []*recorded {
	if !slices.ContainsFunc(answers, wanted) {
		return answers
	}
	return slices.DeleteFunc(slices.Clone(answers), func(r *recorded) bool { return !wanted(r) })
}

// writes reports whether a request may have changed the site.
func (e Entry) writes() bool {
	return !slices.Contains([]string{http.MethodGet, http.MethodHead, http.MethodOptions}, e.Method)
}

var assetType = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)^(image|font|audio|video)/|css|script|font|wasm`)
})

// reads reports whether an answer may depend on the writes before it, as a style sheet or a picture does not.
func (e Entry) reads() bool {
	return e.Method == http.MethodGet && !assetType().MatchString(e.Response.Header.Get("Content-Type"))
}
