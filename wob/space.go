package wob

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/dialogkit/dialogkit/internal/text/draw"
	"github.com/dialogkit/dialogkit/internal/text/suggest"
)

// A Space is a numbered set of actions, as a learner's outputs need.
type Space struct {
	Kinds []Kind
	Keys  []Key
	// View is the area of the points. A preset's is MiniWoB's 160x210.
	View Box
	// Columns and Rows cut View into bins, each standing for its centre. With 0, points are continuous.
	Columns, Rows int
}

// A Choice is an action by its numbers in a [Space].
type Choice struct {
	Kind   int   // an index into Kinds
	At, To Point // column and row, if the space has bins
	Ref    int
	Key    int // an index into Keys
	Text   string
	Field  int
}

// Presets lists the names that [Preset] knows.
func Presets() []string { return []string{"all_supported", "shi17", "liu18", "humphreys22"} }

// Preset returns one of MiniWoB++'s action spaces, numbered as it is there. With _mac_os after the name,
// shortcuts use Meta in the place of Control.
func Preset(name string) (Space, error) {
	base, mac := strings.CutSuffix(name, "_mac_os")
	s := Space{Keys: defaultKeys(mac), View: Box{Width: 160, Height: 210}}
	pointer := []Kind{KindClick, KindDoubleClick, KindMouseDown, KindMouseUp, KindScrollUp, KindScrollDown}
	switch base {
	case "all_supported":
		for k := range KindFocusAndTypeField + 1 {
			s.Kinds = append(s.Kinds, k)
		}
	case "shi17":
		s.Kinds = slices.Concat([]Kind{KindNone}, pointer, []Kind{KindPressKey})
	case "liu18":
		s.Kinds = []Kind{KindNone, KindClickElement, KindFocusAndTypeField}
	case "humphreys22":
		s.Kinds = slices.Concat([]Kind{KindNone, KindMove}, pointer, []Kind{KindPressKey, KindTypeField})
		s.Columns, s.Rows = 51, 51
	default:
		return Space{}, suggest.Unknown("action preset", name, Presets())
	}
	return s, nil
}

func defaultKeys(mac bool) []Key {
	shortcut := "C-"
	if mac {
		shortcut = "M-"
	}
	var all []Key
	add := func(before, list, separator, after string) {
		for item := range strings.SplitSeq(list, separator) {
			all = append(all, Key(before+item+after))
		}
	}
	const letters = "abcdefghijklmnopqrstuvwxyz"
	add("<", "Enter PageUp PageDown Backspace Delete Tab Space ArrowUp ArrowRight ArrowDown ArrowLeft", " ", ">")
	add("", "[]-=;\"\\,./`1234567890", "", "")
	add("<Numpad", "0 1 2 3 4 5 6 7 8 9 Add Multiply Subtract Divide Decimal Enter", " ", ">")
	add("", letters, "", "")
	add(shortcut, "acxv", "", "")
	add("", strings.ToUpper(letters), "", "")
	return all
}

// Action returns the action that c stands for.
func (s Space) Action(c Choice) (Action, error) {
	if c.Kind < 0 || c.Kind >= len(s.Kinds) || int(s.Kinds[c.Kind]) >= len(kinds) {
		return Action{}, fmt.Errorf("the space has no kind of action %d; expected 0 to %d", c.Kind, len(s.Kinds)-1)
	}
	a := Action{Kind: s.Kinds[c.Kind]}
	for _, arg := range kinds[a.Kind].args {
		var err error
		switch arg {
		case argAt:
			a.At, err = s.center(c.At)
		case argTo:
			a.To, err = s.center(c.To)
		case argRef:
			a.Ref = c.Ref
		case argField:
			a.Field = c.Field
		case argText:
			a.Text = c.Text
		case argKey:
			if c.Key < 0 || c.Key >= len(s.Keys) {
				return Action{}, fmt.Errorf("the space has no key %d; expected 0 to %d", c.Key, len(s.Keys)-1)
			}
			a.Key = s.Keys[c.Key]
		}
		if err != nil {
			return Action{}, err
		}
	}
	return a, a.Check()
}

// Choice returns the numbers of an action, with its points put into their bins. It fails if the space lacks the kind or key.
func (s Space) Choice(a Action) (Choice, error) {
	if err := a.Check(); err != nil {
		return Choice{}, err
	}
	c := Choice{Kind: slices.Index(s.Kinds, a.Kind), At: s.bin(a.At), To: s.bin(a.To), Ref: a.Ref, Text: a.Text, Field: a.Field}
	if a.Kind == KindPressKey {
		c.Key = slices.Index(s.Keys, a.Key)
	}
	if c.Kind < 0 || c.Key < 0 {
		return Choice{}, fmt.Errorf("the space has no action like %s", a)
	}
	return c, nil
}

func (s Space) binned() bool { return s.Columns > 0 && s.Rows > 0 }

func (s Space) center(bin Point) (Point, error) {
	if !s.binned() {
		return bin, nil
	}
	columns, rows := float64(s.Columns), float64(s.Rows)
	if bin.X != math.Floor(bin.X) || bin.Y != math.Floor(bin.Y) || !(Box{Width: columns - 1, Height: rows - 1}).Contains(bin) {
		return Point{}, fmt.Errorf("the space has no bin %v,%v; expected whole numbers below %d,%d", bin.X, bin.Y, s.Columns, s.Rows)
	}
	return Point{s.View.Left + (bin.X+0.5)*s.View.Width/columns, s.View.Top + (bin.Y+0.5)*s.View.Height/rows}, nil
}

func (s Space) bin(p Point) Point {
	if !s.binned() {
		return p
	}
	index := func(share float64, n int) float64 { return min(max(math.Floor(share*float64(n)), 0), float64(n-1)) }
	return Point{index((p.X-s.View.Left)/s.View.Width, s.Columns), index((p.Y-s.View.Top)/s.View.Height, s.Rows)}
}

// Random returns an agent that draws each part of each action evenly: from the space, and from the
// elements and fields that it sees.
func (s Space) Random(seed uint64) Agent[Observation, Action] {
	r := rand.New(rand.NewPCG(seed, draw.Mix(seed)))
	below := func(n int) int { return r.IntN(max(n, 1)) }
	point := func() Point {
		return s.bin(Point{s.View.Left + r.Float64()*s.View.Width, s.View.Top + r.Float64()*s.View.Height})
	}
	return AgentFunc[Observation, Action](func(_ context.Context, o Observation) (Action, error) {
		c := Choice{Kind: below(len(s.Kinds)), At: point(), To: point(), Key: below(len(s.Keys)), Text: draw.Name(r), Field: below(len(o.Fields))}
		if len(o.Elements) > 0 {
			c.Ref = draw.Pick(r, o.Elements).Ref
		}
		return s.Action(c)
	})
}

// WithSpace returns env taking its actions by their numbers in s.
func WithSpace[O any](env Env[O, Action], s Space) Env[O, Choice] { return numbered[O]{env, s} }

type numbered[O any] struct {
	Env[O, Action]
	space Space
}

func (n numbered[O]) Step(ctx context.Context, c Choice) (Result[O], error) {
	action, err := n.space.Action(c)
	if err != nil {
		return Result[O]{}, err
	}
	return n.Env.Step(ctx, action)
}
