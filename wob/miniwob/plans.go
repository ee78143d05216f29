package miniwob

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/wob"
)

func embeddedPlans() map[string]plan {
	colors := map[string]wob.Color{"red": {R: 255, A: 255}, "green": {G: 128, A: 255}, "blue": {B: 255, A: 255}, "orange": {R: 255, G: 165, A: 255}}
	return map[string]plan{
		"press-button": func(s *scene) []wob.Action { return do(click(s.button(""))) },
		"press-named":  func(s *scene) []wob.Action { return do(click(s.button(s.Field("target")))) },
		"press-color": func(s *scene) []wob.Action {
			return do(click(s.need(func(e wob.Element) bool { return e.Background == colors[s.Field("target")] })))
		},
		"press-in-order": func(s *scene) []wob.Action {
			lowest := s.button("")
			for _, e := range s.Elements {
				if e.Tag == "button" && e.Text < lowest.Text {
					lowest = e
				}
			}
			return do(click(lowest))
		},
		"tick-boxes": func(s *scene) []wob.Action {
			if box, ok := s.unticked(); ok {
				label, _ := s.Element(box.Parent)
				return do(click(label))
			}
			return do(click(s.id("ok")))
		},
		"open-tab": func(s *scene) []wob.Action {
			if link, ok := s.Find(func(e wob.Element) bool { return e.Text == s.Field("target") }); ok {
				return do(wob.ClickElement(link.Ref))
			}
			return do(wob.ClickElement(s.need(func(e wob.Element) bool { return e.Tag == "button" && e.Text != "Tab 1" && !e.Tampered }).Ref))
		},
		"open-file": func(s *scene) []wob.Action { return do(wob.DoubleClick(s.text(s.Field("target")).Box.Center())) },
		"hover-card": func(s *scene) []wob.Action {
			if card := s.id("card"); card.Text == "?" {
				return do(wob.Move(card.Box.Center()))
			}
			return do(click(s.button(s.id("card").Text)))
		},
		"wait-for-green": func(s *scene) []wob.Action {
			if light := s.id("light"); light.Background == colors["green"] {
				return do(click(light))
			}
			return do(wob.None())
		},
		"hold-button": func(s *scene) []wob.Action {
			if button := s.button(""); !s.Held {
				return do(wob.MouseDown(button.Box.Center()))
			} else if button.Text == "now" {
				return do(wob.MouseUp(button.Box.Center()))
			}
			return do(wob.None())
		},
		"scroll-list": func(s *scene) []wob.Action {
			list, item := s.id("list").Box, s.text(s.Field("target"))
			if y := item.Box.Center().Y; y < list.Top+5 {
				return do(wob.ScrollUp(list.Center()))
			} else if y > list.Top+list.Height-5 {
				return do(wob.ScrollDown(list.Center()))
			}
			return do(click(item))
		},
		"type-word": func(s *scene) []wob.Action { return enter(s.id("box"), s.Field("word"), wob.TypeField(0), s.id("ok")) },
		"type-digit": func(s *scene) []wob.Action {
			digit := s.id("digit").Text
			return enter(s.id("box"), digit, wob.PressKey(wob.Key(digit)), s.id("ok"))
		},
		"add-numbers": func(s *scene) []wob.Action {
			var a, b int
			_, err := fmt.Sscanf(s.id("sum").Text, "%d + %d", &a, &b)
			s.lacking = s.lacking || err != nil
			return do(wob.FocusAndTypeText(s.id("box").Ref, strconv.Itoa(a+b)), wob.PressKey("<Enter>"))
		},
		"sign-in": func(s *scene) []wob.Action {
			if i := slices.IndexFunc(s.Fields, func(f wob.Field) bool { return s.id(f.Key).Value == "" }); i >= 0 {
				return do(wob.FocusAndTypeField(s.id(s.Fields[i].Key).Ref, i))
			}
			return do(wob.ClickElement(s.id("ok").Ref))
		},
		"replace-text": func(s *scene) []wob.Action {
			return do(click(s.id("box")), wob.PressKey("C-a"), wob.TypeText(strings.ToUpper(s.Field("word"))), click(s.id("ok")))
		},
		"copy-code": func(s *scene) []wob.Action { return copyAndPaste(s.id("code"), s.id("box"), s.id("ok")) },
		"steer-dot": steer,
		"drag-token": func(s *scene) []wob.Action {
			if s.Held {
				return do(wob.MouseUp(s.id("zone").Box.Center()))
			}
			return do(wob.MouseDown(s.id("token").Box.Center()))
		},
		"drag-slider": func(s *scene) []wob.Action {
			knob, mark := s.id("knob").Box, s.id("mark").Box
			if s.Held {
				return do(wob.MouseUp(mark.Center()))
			} else if !mark.Contains(knob.Center()) {
				return do(wob.MouseDown(knob.Center()))
			}
			return do(click(s.id("ok")))
		},
		"drag-to-match": func(s *scene) []wob.Action {
			token, zone := s.id("token0").Box, s.id("zone0").Box
			if zone.Contains(token.Center()) {
				token, zone = s.id("token1").Box, s.id("zone1").Box
			}
			return do(wob.Drag(token.Center(), zone.Center()))
		},
	}
}

func steer(s *scene) []wob.Action {
	dot, goal := s.id("dot").Box, s.id("goal").Box
	switch {
	case dot.Left < goal.Left:
		return do(wob.PressKey("<ArrowRight>"))
	case dot.Left > goal.Left:
		return do(wob.PressKey("<ArrowLeft>"))
	case dot.Top < goal.Top:
		return do(wob.PressKey("<ArrowDown>"))
	}
	return do(wob.PressKey("<ArrowUp>"))
}
