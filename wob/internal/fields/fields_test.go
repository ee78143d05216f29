package fields_test

import (
	"fmt"
	"testing"

	"github.com/dialogkit/dialogkit/internal/testkit/testenv"
	"github.com/dialogkit/dialogkit/wob/internal/fields"
)

func TestOf(t *testing.T) {
	for _, c := range [][3]string{
		{"choose-date-easy", "Select 03/10/2031 as it.", "[{month 3} {day 10} {year 2031}]"},
		{"click-checkboxes", "Select x, y and click Submit.", "[{target 0 x} {target 1 y} {button submit}]"},
		{"click-shape", "Click on a small teal 8", "[{size small} {color teal} {target 8}]"},
		{"enter-time", "Enter 1:05 AM as the time now", "[{target 1:05AM}]"},
		{"enter-time", "Enter 18:00 as the time now", "[{target 18:00}]"},
		{"find-word", "Seek the 22nd word", "[{target 22}]"},
		{"sign-agreement", `Give the name "Ada" then press "Go"`, "[{button Go} {name Ada}]"},
		{"flight.AA", `{"To":"Oslo","Day":7}`, "[{To Oslo} {Day 7}]"},
		{"flight.AA", `{"To":`, "[]"},
		{"enter-text", "Something else", "[]"},
	} {
		testenv.Equal(t, c[2], fmt.Sprint(fields.Of(c[0], c[1])))
	}
}
