package corpus

import "github.com/dialogkit/dialogkit/internal/file/textio"

// The layout of the Schema-Guided Dialogue files.
type (
	sgdService struct {
		Name        string      `json:"service_name"`
		Description string      `json:"description"`
		Slots       []sgdSlot   `json:"slots"`
		Intents     []sgdIntent `json:"intents"`
	}
	sgdSlot struct {
		Name        string   `json:"name"`
		Description string   `json:"description"`
		Categorical bool     `json:"is_categorical"`
		Values      []string `json:"possible_values"`
	}
	sgdIntent struct {
		Name          string            `json:"name"`
		Description   string            `json:"description"`
		Transactional bool              `json:"is_transactional"`
		Required      []string          `json:"required_slots"`
		Optional      map[string]string `json:"optional_slots"`
		Results       []string          `json:"result_slots"`
	}

	sgdDialog struct {
		ID       sgdID     `json:"dialogue_id"`
		Services []string  `json:"services"`
		Turns    []sgdTurn `json:"turns"`
	}
	sgdTurn struct {
		Speaker   string     `json:"speaker"`
		Utterance *string    `json:"utterance"`
		Frames    []sgdFrame `json:"frames"`
	}
	sgdFrame struct {
		Service string              `json:"service"`
		Spans   []sgdSpan           `json:"slots"`
		Actions []sgdAction         `json:"actions"`
		State   *sgdState           `json:"state,omitempty"`
		Call    *sgdCall            `json:"service_call,omitempty"`
		Results []map[string]string `json:"service_results,omitzero"`
	}
	sgdSpan struct {
		Slot  string `json:"slot"`
		Start int    `json:"start"`
		End   int    `json:"exclusive_end"`
	}
	sgdAction struct {
		Act       string   `json:"act"`
		Slot      string   `json:"slot"`
		Values    []string `json:"values"`
		Canonical []string `json:"canonical_values"`
	}
	sgdState struct {
		Intent    string              `json:"active_intent"`
		Requested []string            `json:"requested_slots"`
		Values    map[string][]string `json:"slot_values"`
	}
	sgdCall struct {
		Method     string            `json:"method"`
		Parameters map[string]string `json:"parameters"`
	}
)

// An sgdID is read from a string or a number, and written as a string.
type sgdID textio.ID

func (id *sgdID) UnmarshalJSON(data []byte) error { return (*textio.ID)(id).UnmarshalJSON(data) }

const sgdDontCare = "dontcare"
