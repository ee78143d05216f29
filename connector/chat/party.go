package chat

import "encoding/json"

// A Human is a user. The record lasts from one dialog to the next.
type Human struct {
	ID         string `json:"id"`
	ExternalID string `json:"user_external_id"` // as the application knows them
	Persona    Object `json:"persona"`
	Profile    Object `json:"profile"`
	Attributes Object `json:"attributes"`
}

// A Bot is the agent's own record, which belongs to one dialog.
type Bot struct {
	ID         string `json:"id"`
	Persona    Object `json:"persona"`
	Attributes Object `json:"attributes"`
}

// NewHuman returns a user of whom nothing is known.
func NewHuman(externalID string) Human {
	profile := make(Object, 8)
	for _, key := range [...]string{"name", "gender", "birthdate", "location", "home_coordinates", "work_coordinates", "occupation", "income_per_year"} {
		profile[key] = json.RawMessage("null")
	}
	return Human{ID: randomID(shortIDLength), ExternalID: externalID, Profile: profile}
}

// MarshalJSON implements [json.Marshaler].
func (h Human) MarshalJSON() ([]byte, error) { return h.appendTo(make([]byte, 0, 512)), nil }

func (h Human) appendTo(out []byte) []byte {
	out = appendText(append(out, '{'), "id", h.ID)
	out = appendText(out, "user_external_id", h.ExternalID)
	out = appendObject(out, "persona", h.Persona)
	out = appendObject(out, "profile", h.Profile)
	out = appendObject(out, "attributes", h.Attributes)
	return append(out, `,"user_type":"human"}`...)
}

// MarshalJSON implements [json.Marshaler].
func (b Bot) MarshalJSON() ([]byte, error) { return b.appendTo(nil), nil }

func (b Bot) appendTo(out []byte) []byte {
	out = appendText(append(out, '{'), "id", b.ID)
	out = appendObject(out, "persona", b.Persona)
	out = appendObject(out, "attributes", b.Attributes)
	return append(out, `,"user_type":"bot"}`...)
}
