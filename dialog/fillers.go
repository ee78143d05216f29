package dialog

// Fillers are a language's ways to falter. Package nlg has them, and a simulated user says them.
type Fillers struct {
	Hesitations []string // such as "um"
	Restarts    []string // what follows a false start, such as "I mean,"
	Unspaced    bool     // the language puts no space between words
}
