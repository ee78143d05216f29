package spelling_test

import (
	"testing"

	"github.com/dialogkit/dialogkit/internal/scan"
	"github.com/dialogkit/dialogkit/track/internal/spelling"
)

func TestHabits(t *testing.T) {
	en := scan.Builtin("en")
	for name, c := range map[string]struct {
		samples []spelling.Sample
		want    map[string]string
	}{
		"lower case": {
			[]spelling.Sample{{Label: "friday", Typed: "Friday"}, {Label: "the gardenia"}, {Label: "guest house"}},
			map[string]string{"SUNDAY": "sunday", "Gardenia": "the gardenia", "Guesthouse": "guest house"},
		},
		"capitals": {
			[]spelling.Sample{{Label: "New York", Typed: "new york"}},
			map[string]string{"NEW YORK": "New York", "la Paz": "la Paz"},
		},
		"as typed": {
			[]spelling.Sample{{Label: "Rock", Typed: "Rock"}, {Label: "rock", Typed: "rock"}, {Label: "Pop", Typed: "Pop"}},
			map[string]string{"pop": "pop", "Rock": "Rock"},
		},
		"times": {
			[]spelling.Sample{{Label: "10:15"}, {Label: "08:00"}, {Label: "21:30"}},
			map[string]string{"5pm": "17:00", "5:15": "05:15", "after 9:45 pm": "21:45", "24:30": "24:30", "soon": "soon"},
		},
		"numbers": {
			[]spelling.Sample{{Label: "1"}, {Label: "4"}, {Label: "12"}},
			map[string]string{"two": "2", "twenty five": "25", "007": "007"},
		},
	} {
		habit := spelling.Learn(en, [][]spelling.Sample{c.samples})[0]
		for wording, want := range c.want {
			if got := habit.Spell(en, wording); got != want {
				t.Errorf("%s: %q is spelt %q, want %q", name, wording, got, want)
			}
		}
	}
}
