package lexicon

// isCommon knows English words that are far likelier to be themselves than a value gone
// wrong: "think" is not thin, and "there" is not three.
func isCommon(word string) bool {
	switch word {
	case "about", "actually", "after", "again", "also", "another", "anything", "been", "before", "being", "both", "could",
		"does", "doing", "dont", "else", "even", "ever", "every", "from", "give", "going", "have", "hello", "here", "into",
		"just", "know", "like", "looking", "make", "many", "maybe", "mean", "might", "more", "most", "much", "must", "need",
		"never", "only", "other", "over", "please", "rather", "really", "should", "some", "something", "sorry", "still",
		"such", "sure", "than", "thank", "thanks", "that", "their", "them", "then", "there", "these", "they", "thing",
		"things", "think", "thinking", "this", "those", "though", "very", "want", "well", "were", "what", "when", "where",
		"which", "while", "will", "with", "would", "your":
		return true
	}
	return false
}
