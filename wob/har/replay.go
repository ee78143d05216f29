package har

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/dialogkit/dialogkit/internal/text/fuzzy"
	"github.com/dialogkit/dialogkit/wob/internal/params"
	"github.com/dialogkit/dialogkit/wob/internal/secret"
)

// Rules say what may differ between a request and its recording. The order of parameters always may,
// and so may the parameter _, with which scripts defeat caches.
type Rules struct {
	// Ignore names parameters of the query or body. A name may hold *, as in utm_*.
	Ignore []string
	// Volatile are regular expressions for parts of a URL before its query, such as `;jsessionid=\w+`.
	Volatile []string
	// Optional are regular expressions for URLs that may fail without being a miss, such as those of analytics.
	Optional []string
}

// A MissError is the error for a request that was not recorded.
type MissError struct {
	Request, Nearest string // each a method, a URL and the names of differing parameters; Nearest is "" in an empty archive
}

func (m *MissError) Error() string {
	if m.Nearest == "" {
		return m.Request + " was not recorded, and the archive is empty"
	}
	return m.Request + " was not recorded; the nearest is " + m.Nearest
}

// A Player answers requests from an archive, and never from the network. It is safe for concurrent use.
type Player struct {
	ignore             []string
	volatile, optional []*regexp.Regexp
	all                []*recorded
	byPlace            map[string][]*recorded

	mu     sync.Mutex
	page   string
	played map[*recorded]int // by the first of the entries that answer a request
	writes history
	stale  string
}

// A shape is what matching looks at.
type shape struct {
	place string // the method and the URL before its query
	pairs url.Values
	rest  []byte
}

type recorded struct {
	Entry
	shape
	after history // the writes that its episode had made before it
}

// NewPlayer indexes an archive as it is now.
func NewPlayer(a *Archive, rules Rules) (*Player, error) {
	p := &Player{ignore: append([]string{"_"}, rules.Ignore...), byPlace: map[string][]*recorded{}, played: map[*recorded]int{}}
	var errVolatile, errOptional error
	p.volatile, errVolatile = compileAll(rules.Volatile)
	p.optional, errOptional = compileAll(rules.Optional)
	if err := errors.Join(errVolatile, errOptional); err != nil {
		return nil, err
	}
	histories := map[string]history{} // by episode
	for i, e := range a.Entries {
		u, err := url.Parse(e.URL)
		if err != nil {
			return nil, fmt.Errorf("entry %d: %w", i+1, err)
		}
		r := &recorded{e, p.shapeOf(e.Method, u, e.Request), histories[e.Page]}
		if e.writes() && !p.isOptional(e.URL) {
			histories[e.Page] = r.after.with(r.shape)
		}
		p.all, p.byPlace[r.shape.place] = append(p.all, r), append(p.byPlace[r.shape.place], r)
	}
	return p, nil
}

func compileAll(expressions []string) (all []*regexp.Regexp, _ error) {
	for _, expression := range expressions {
		compiled, err := regexp.Compile(expression)
		if err != nil {
			return nil, err
		}
		all = append(all, compiled)
	}
	return all, nil
}

func (p *Player) shapeOf(method string, u *url.URL, m Message) (s shape) {
	host := strings.TrimSuffix(strings.ToLower(u.Host), map[string]string{"http": ":80", "https": ":443"}[u.Scheme])
	address := u.Scheme + "://" + host + cmp.Or(u.Path, "/")
	for _, volatile := range p.volatile {
		address = volatile.ReplaceAllLiteralString(address, "")
	}
	s.place = strings.ToUpper(method) + " " + address
	s.pairs, s.rest = params.Of(u.RawQuery, m.Header.Get("Content-Type"), m.Body)
	maps.DeleteFunc(s.pairs, func(name string, _ []string) bool {
		return slices.ContainsFunc(p.ignore, func(pattern string) bool {
			whole, _ := path.Match(pattern, name) // a name such as ids[ is no pattern, but may be equal
			leaf, _ := path.Match(pattern, params.Leaf(name))
			return whole || leaf || pattern == name
		})
	})
	return s
}

// differences lists the parameters in which a request differs from its recording s.
func (s shape) differences(asked shape) (names []string) {
	for name, values := range s.pairs {
		if !sameValues(values, asked.pairs[name]) {
			names = append(names, name)
		}
	}
	for name := range asked.pairs {
		if !s.pairs.Has(name) {
			names = append(names, name)
		}
	}
	if !secret.Matches(string(s.rest), string(asked.rest)) {
		names = append(names, "the body")
	}
	slices.Sort(names)
	return names
}

// sameValues pairs values off in any order. The redacted ones take what the others leave.
func sameValues(recorded, asked []string) bool {
	left := slices.Clone(asked)
	for _, redacted := range []bool{false, true} {
		for _, value := range recorded {
			if strings.Contains(value, Redacted) != redacted {
				continue
			}
			i := slices.IndexFunc(left, func(text string) bool { return secret.Matches(value, text) })
			if i < 0 {
				return false
			}
			left = slices.Delete(left, i, i+1)
		}
	}
	return len(left) == 0
}

// Start begins an episode. A request gets the answers that it got in the episode of that name, or else in the first
// that made it: in their order, and then the last one again. A read gets those that followed the same writes.
func (p *Player) Start(page string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.page, p.writes, p.stale = page, nil, ""
	clear(p.played)
}

// Stale names the episode's first read that was never recorded after the writes made by then, or gives "".
// It got an answer from after other writes, which the site might not have given.
func (p *Player) Stale() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.stale
}

func (p *Player) isOptional(address string) bool {
	return slices.ContainsFunc(p.optional, func(o *regexp.Regexp) bool { return o.MatchString(address) })
}

// RoundTrip implements [http.RoundTripper]. A request that was not recorded gives a [*MissError].
func (p *Player) RoundTrip(r *http.Request) (*http.Response, error) {
	r = r.Clone(r.Context())
	body, err := params.ReadBody(r)
	if err != nil {
		return nil, err
	}
	asked := p.shapeOf(r.Method, r.URL, Message{r.Header, body})
	switch e := p.next(asked); {
	case e != nil && e.Status == 0:
		return nil, errors.New("the request failed when it was recorded")
	case e != nil:
		response := e.response(r)
		keepCookiesFresh(response.Header, e.Entry)
		return response, nil
	case r.Method == http.MethodOptions && r.Header.Get("Access-Control-Request-Method") != "":
		return allowAll(r), nil
	case strings.HasPrefix(path.Base(r.URL.Path), "favicon") || p.isOptional(r.URL.String()):
		return Entry{Status: http.StatusNotFound}.response(r), nil
	}
	return nil, p.miss(r, asked)
}

func (p *Player) next(asked shape) *recorded {
	matches := slices.Clone(p.byPlace[asked.place])
	if matches == nil {
		matches = slices.DeleteFunc(slices.Clone(p.all), func(r *recorded) bool {
			return !secret.Matches(r.shape.place, asked.place) || strings.Count(r.shape.place, "/") != strings.Count(asked.place, "/")
		})
	}
	matches = slices.DeleteFunc(matches, func(r *recorded) bool { return r.NoBody || r.differences(asked) != nil })
	if len(matches) == 0 {
		return nil
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	matches = preferring(matches, func(r *recorded) bool { return r.Page == p.page })
	if matches[0].reads() {
		matches = nearestTo(p.writes, matches)
	}
	matches = preferring(matches, func(r *recorded) bool { return r.Page == matches[0].Page })
	answer := matches[min(p.played[matches[0]], len(matches)-1)]
	p.played[matches[0]]++
	if answer.writes() && !p.isOptional(answer.URL) {
		p.writes = p.writes.with(answer.shape)
	}
	if answer.reads() && p.stale == "" && !slices.Equal(answer.after, p.writes) {
		p.stale = fmt.Sprintf("%s %.300s", answer.Method, answer.URL)
	}
	return answer
}

func (p *Player) miss(r *http.Request, asked shape) *MissError {
	shown := Redact([]Entry{{URL: r.URL.String()}})[0].URL
	miss := &MissError{Request: fmt.Sprintf("%s %.300s", r.Method, shown)}
	const limit = 300
	clip := func(s string) []rune { return []rune(s[:min(len(s), limit)]) }
	var best []int
	for _, e := range p.all {
		differences := e.differences(asked)
		distance := []int{fuzzy.Distance(clip(asked.place), clip(e.shape.place), limit), len(differences)}
		if best != nil && slices.Compare(distance, best[:2]) > 0 {
			continue
		}
		if distance = append(distance, fuzzy.Distance(clip(asked.pairs.Encode()), clip(e.pairs.Encode()), limit)); best != nil && slices.Compare(distance, best) >= 0 {
			continue
		}
		best, miss.Nearest = distance, fmt.Sprintf("%s %.300s", e.Method, e.URL)
		if distance[0] == 0 && differences != nil {
			miss.Nearest += fmt.Sprintf(", which differs in %.200s", strings.Join(differences, ", "))
		} else if distance[0] == 0 {
			miss.Nearest += ", which was saved without its body"
		}
	}
	return miss
}

// allowAll answers a CORS preflight, which some tools do not record.
func allowAll(r *http.Request) *http.Response {
	header := http.Header{"Access-Control-Allow-Credentials": {"true"}}
	header.Set("Access-Control-Allow-Origin", r.Header.Get("Origin"))
	header.Set("Access-Control-Allow-Methods", r.Header.Get("Access-Control-Request-Method"))
	header.Set("Access-Control-Allow-Headers", r.Header.Get("Access-Control-Request-Headers"))
	return Entry{Status: http.StatusNoContent, Response: Message{Header: header}}.response(r)
}
