package script

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// A directive changes the world between two turns. Only one of its fields is set.
type directive struct {
	clock time.Time
	wait  time.Duration
	lang  string
	stub  *stub
}

func directives() []string {
	return []string{"@clock", "@wait", "@lang", "@call", "@handler", "@press"}
}

func isDirective(word string) bool { return slices.Contains(directives(), strings.ToLower(word)) }

func readDirective(word, rest string) (d *directive, err error) {
	d = &directive{}
	switch word = strings.ToLower(word); word {
	case "@clock":
		d.clock, err = readClock(rest)
	case "@wait":
		if d.wait, err = time.ParseDuration(strings.ReplaceAll(rest, " ", "")); err != nil || d.wait <= 0 {
			err = fmt.Errorf("expected a pause such as 20m or 26h, found %q", rest)
		}
	case "@lang":
		if d.lang = rest; rest == "" {
			err = fmt.Errorf("expected a language such as es after %s", word)
		}
	case "@call", "@handler":
		d.stub, err = readStub(word == "@handler", rest)
	default:
		err = suggest.Unknown("directive", word, directives())
	}
	return d, err
}

// readClock takes a time without a zone to be in UTC.
func readClock(text string) (time.Time, error) {
	moment, zone := text, time.UTC
	if fields := strings.Fields(text); len(fields) == 3 && !strings.ContainsAny(fields[2][:1], "+-") {
		named, err := time.LoadLocation(fields[2])
		if err != nil {
			return time.Time{}, err
		}
		moment, zone = fields[0]+" "+fields[1], named
	}
	for _, layout := range []string{clockLayout, "2006-01-02 15:04", time.DateTime, time.DateOnly, time.RFC3339} {
		if t, err := time.ParseInLocation(layout, moment, zone); err == nil {
			return t, nil
		}
	}
	return time.Time{}, fmt.Errorf("expected a time such as 2027-03-15 19:30, perhaps with Europe/Oslo or +01:00 after it; found %q", text)
}

const clockLayout = "2006-01-02 15:04 -07:00"
