package corpus

import (
	"io"
	"iter"
	"strconv"
	"strings"

	"github.com/dialogkit/dialogkit/dialog"
	"github.com/dialogkit/dialogkit/internal/file/textio"
	"github.com/dialogkit/dialogkit/ontology"
)

type chatMessage struct {
	Role    string     `json:"role"`
	Content string     `json:"content"`
	Calls   []chatCall `json:"tool_calls,omitempty"`
	CallID  string     `json:"tool_call_id,omitempty"`
}

type chatCall struct {
	ID       string       `json:"id"`
	Type     string       `json:"type"`
	Function chatFunction `json:"function"`
}

type chatFunction struct {
	Name      string `json:"name"`
	Arguments string `json:"arguments"`
}

// WriteChat writes a dialog a line, as the messages on which chat models are fine-tuned. A query
// that was answered is a call of the tool "search". Labels, and turns without words, are left out.
func WriteChat(w io.Writer, dialogs iter.Seq2[dialog.Dialog, error]) error {
	return write(w, dialogs, layout{end: "\n"}, func(d dialog.Dialog) ([]byte, error) {
		messages := []chatMessage{}
		for i, t := range d.Turns {
			m, result := chatMessage{Role: "user", Content: t.Text}, resultOf(d, i)
			if t.Speaker == dialog.System {
				m.Role = "assistant"
			}
			if result != nil {
				id := "call_" + strconv.Itoa(i)
				m.Calls = []chatCall{{id, "function", chatFunction{"search", searchJSON(t.Worded().Find(dialog.ActQuery))}}}
				answer, _ := textio.Marshal(textsOf(result, isResult)) // a map of strings always encodes
				messages = append(messages, m, chatMessage{Role: "tool", Content: string(answer), CallID: id})
			} else if t.Text != "" && t.Speaker != dialog.Tool {
				messages = append(messages, m)
			}
		}
		return textio.Marshal(map[string][]chatMessage{"messages": messages})
	})
}

// resultOf returns the answer to the query in turn i, or nil.
func resultOf(d dialog.Dialog, i int) dialog.Action {
	if i+1 == len(d.Turns) || !d.Turns[i].Worded().Has(dialog.ActQuery) {
		return nil
	}
	return d.Turns[i+1].Worded().Find(dialog.ActKBReturn)
}

func isResult(arg dialog.Arg) bool {
	return isGoal(arg) && !arg.Value.IsUnset() || arg.Key.Slot == dialog.SlotNearest
}

// narrows is false for a constraint that is left open.
func narrows(arg dialog.Arg) bool { return isCondition(arg) && !arg.Value.IsDontCare() }

// itemID is what formats without built-in slots call [dialog.SlotDefault].
const itemID = "item_id"

func plainName(key ontology.Key) string {
	if key.Slot == dialog.SlotDefault {
		return itemID
	}
	return strings.TrimPrefix(key.Slot, "#")
}

func textsOf(a dialog.Action, wanted func(dialog.Arg) bool) map[string]string {
	texts := map[string]string{}
	for _, arg := range a.Args() {
		if wanted(arg) {
			texts[plainName(arg.Key)] = strings.Join(arg.Value.Items(), ", ")
		}
	}
	return texts
}

func searchJSON(query dialog.Action) string {
	search := struct {
		Constraints map[string]string `json:"constraints"`
		Goals       []string          `json:"goals"`
	}{textsOf(query, narrows), []string{}}
	for _, arg := range query.Args() {
		if isGoal(arg) {
			search.Goals = append(search.Goals, plainName(arg.Key))
		}
	}
	data, _ := textio.Marshal(search) // strings always encode
	return string(data)
}
