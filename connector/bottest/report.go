package bottest

import (
	"cmp"
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/dialogkit/dialogkit/dialog"
)

// A Conversation is one user's dialog with a bot, and its outcome.
type Conversation struct {
	Seed uint64 `json:"seed"` // for [Tester.Talk], or as Options.Seed of a run of one
	User string `json:"user"`
	// Goal is the intent and the values that the user wanted in the end.
	Goal  dialog.Frame   `json:"goal"`
	Lines []dialog.Frame `json:"lines,omitempty"` // that they wanted
	Row   string         `json:"row,omitempty"`
	// WrongAct says that the ledger has an effect with wrong values, or one that was repeated or not asked for.
	WrongAct bool `json:"wrong_act,omitempty"`
	// ByLedger says that success rests on the ledger. Otherwise it rests on what the reader found in the bot's text.
	ByLedger bool `json:"by_ledger"`
	// Cause is "" for a success.
	Cause  Cause      `json:"cause,omitempty"`
	Detail string     `json:"detail,omitempty"`
	Turns  []Exchange `json:"turns,omitempty"`
	// Questions were asked about a row, and so many were Answered as the database has it. They do not decide success.
	Questions int `json:"questions"`
	Answered  int `json:"answered"`
}

// An Exchange is a user's turn and the reply to it.
type Exchange struct {
	User       string  `json:"user"`
	Confidence float64 `json:"confidence"`
	Meant      string  `json:"meant"`              // the user's actions
	Misheard   bool    `json:"misheard,omitempty"` // the text says something else
	Bot        string  `json:"bot"`
	Read       string  `json:"read"` // the actions that the reader found
}

// String returns the transcript.
func (c Conversation) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "seed %d: %s\ngoal: %s\n", c.Seed, c.verdict(), c.goal())
	for _, t := range c.Turns {
		fmt.Fprintf(&text, "  user: %s", t.User)
		if t.Misheard {
			fmt.Fprintf(&text, "  [misheard at %.2f; meant %s]", t.Confidence, t.Meant)
		}
		fmt.Fprintf(&text, "\n  bot:  %s  [%s]\n", printable(t.Bot), t.Read)
	}
	return text.String()
}

// printable keeps a bot's text from steering the terminal.
func printable(text string) string {
	return strings.Map(func(r rune) rune { return map[bool]rune{true: r, false: ' '}[strconv.IsGraphic(r)] }, text)
}

func (c Conversation) verdict() string {
	if c.Cause == "" {
		return "success"
	}
	if c.WrongAct {
		return string(c.Cause) + ", a wrong act: " + printable(c.Detail)
	}
	return string(c.Cause) + ": " + printable(c.Detail)
}

func (c Conversation) goal() string {
	parts := slices.Collect(maps.Values(c.Goal.Intents))
	for _, line := range c.Lines {
		var values []string
		for key, v := range line.All() {
			values = append(values, key.Slot+" = "+v.String())
		}
		parts = append(parts, "("+strings.Join(values, ", ")+")")
	}
	for key, v := range c.Goal.All() {
		parts = append(parts, key.Slot+" = "+v.String())
	}
	return strings.Join(parts, ", ")
}

// A Report is the outcome of a run. It marshals as JSON.
type Report struct {
	Domain     string `json:"domain"`
	Lang       string `json:"lang"`
	Complexity string `json:"complexity"`
	Dialogs    int    `json:"dialogs"`
	// Success is a share from 0 to 1. Low and High are its 95% Wilson interval, which keeps a width at 100%.
	Success float64 `json:"success"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	// WrongActs counts the failures in which the bot did a wrong thing. In the others it only did not finish.
	WrongActs int `json:"wrong_acts"`
	// ByLedger counts the dialogs that the ledger has judged. The others are searches, or there is no ledger.
	ByLedger  int  `json:"by_ledger"`
	HasLedger bool `json:"has_ledger"`
	// MeanTurns counts the user's, in all conversations.
	MeanTurns float64       `json:"mean_turns"`
	Questions int           `json:"questions"`
	Answered  int           `json:"answered"`
	Causes    map[Cause]int `json:"causes"`
	// Failures are in the order of their seeds. The first 20 of each cause keep their turns.
	Failures []Conversation `json:"failures"`
}

func (r *Report) add(c Conversation) {
	const mostTranscripts, z = 20, 1.959964
	r.Dialogs, r.Questions, r.Answered = r.Dialogs+1, r.Questions+c.Questions, r.Answered+c.Answered
	n := float64(r.Dialogs)
	r.MeanTurns += (float64(len(c.Turns)) - r.MeanTurns) / n
	if c.ByLedger {
		r.ByLedger++
	}
	if c.WrongAct {
		r.WrongActs++
	}
	if c.Cause != "" {
		if r.Causes[c.Cause]++; r.Causes[c.Cause] > mostTranscripts {
			c.Turns = nil
		}
		r.Failures = append(r.Failures, c)
	}
	r.Success = float64(r.Dialogs-len(r.Failures)) / n
	middle, margin := r.Success+z*z/(2*n), z*math.Sqrt(r.Success*(1-r.Success)/n+z*z/(4*n*n))
	r.Low, r.High = min(max((middle-margin)/(1+z*z/n), 0), r.Success), max(min((middle+margin)/(1+z*z/n), 1), r.Success)
}

func (r Report) figures() [][2]string {
	wrongActs := "unknown"
	if r.HasLedger {
		wrongActs = strconv.Itoa(r.WrongActs)
	}
	return [][2]string{
		{"dialogs", strconv.Itoa(r.Dialogs)},
		{"success", fmt.Sprintf("%.1f%%", 100*r.Success)},
		{"95% interval", fmt.Sprintf("%.1f to %.1f", 100*r.Low, 100*r.High)},
		{"wrong acts", wrongActs},
		{"other failures", strconv.Itoa(len(r.Failures) - r.WrongActs)},
		{"judged by a ledger", strconv.Itoa(r.ByLedger)},
		{"judged by the bot's text", strconv.Itoa(r.Dialogs - r.ByLedger)},
		{"turns a dialog", fmt.Sprintf("%.1f", r.MeanTurns)},
		{"questions answered", fmt.Sprintf("%d of %d", r.Answered, r.Questions)},
	}
}

// byCause groups the failures, the commonest first.
func (r Report) byCause() (groups [][]Conversation) {
	for _, cause := range slices.Sorted(maps.Keys(r.Causes)) {
		if group := slices.DeleteFunc(slices.Clone(r.Failures), func(c Conversation) bool { return c.Cause != cause }); len(group) > 0 {
			groups = append(groups, group)
		}
	}
	slices.SortStableFunc(groups, func(a, b []Conversation) int { return cmp.Compare(len(b), len(a)) })
	return groups
}

// String returns the report as a table, with the first seeds of each cause.
func (r Report) String() string {
	var rows, text strings.Builder
	fmt.Fprintf(&rows, "users\t%s %s %s\n", r.Domain, r.Lang, r.Complexity)
	for _, figure := range r.figures() {
		fmt.Fprintf(&rows, "%s\t%s\n", figure[0], figure[1])
	}
	for i, group := range r.byCause() {
		if i == 0 {
			rows.WriteString("\ncause\tdialogs\tseeds\tthe first\n")
		}
		var seeds []string
		for _, c := range group[:min(len(group), 5)] {
			seeds = append(seeds, strconv.FormatUint(c.Seed, 10))
		}
		fmt.Fprintf(&rows, "%s\t%d\t%s\t%.100s\n", group[0].Cause, len(group), strings.Join(seeds, " "), printable(group[0].Detail))
	}
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	_, _ = io.WriteString(table, rows.String()) // a Builder does not fail
	_ = table.Flush()
	return text.String()
}

//go:embed report.html
var page string

// WriteHTML writes the report as one page, with the transcripts of the failures.
func (r Report) WriteHTML(w io.Writer) error {
	t, err := template.New("report").Funcs(template.FuncMap{"figures": r.figures, "byCause": r.byCause, "goal": Conversation.goal}).Parse(page)
	if err != nil {
		return err
	}
	return t.Execute(w, r)
}
