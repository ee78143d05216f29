package dialog

// An Act is what an action does. Add your own as constants of this type.
type Act string

// Acts of either speaker.
const (
	ActGreet   Act = "greet"
	ActGoodbye Act = "goodbye"
	ActInform  Act = "inform"  // gives slots their values
	ActRequest Act = "request" // asks for slots
)

// Acts of the system.
const (
	ActImplicitConfirm  Act = "implicit_confirm" // repeats a value in passing
	ActExplicitConfirm  Act = "explicit_confirm" // asks whether a value is right
	ActQuery            Act = "query"            // looks up the goals under the constraints
	ActClarify          Act = "clarify"          // says that it did not understand
	ActAskRepeat        Act = "ask_repeat"
	ActAskRephrase      Act = "ask_rephrase"
	ActNoMatch          Act = "no_match"        // says that nothing fits the constraints
	ActSelfDisclosure   Act = "self_disclosure" // tells something of itself
	ActSharedExperience Act = "ref_shared"      // refers to what the two have been through
	ActNormViolation    Act = "violation_sn"    // breaks a social norm, as by teasing
)

// Acts of a system that proposes items.
const (
	ActOffer       Act = "offer"        // proposes values, which the user may accept
	ActOfferIntent Act = "offer_intent" // proposes a [SlotPurpose]
)

// Acts of the user. A confirm or disconfirm without arguments answers the system's last turn.
const (
	ActYesNoQuestion Act = "yn_question" // asks whether a slot has the expected value
	ActConfirm       Act = "confirm"
	ActDisconfirm    Act = "disconfirm"
	ActMoreRequest   Act = "more_request" // has the listed answers, and wants more
	ActNewSearch     Act = "new_search"   // starts over; with [SlotDefault], from the same constraints
	ActSatisfy       Act = "satisfy"      // has the listed answers, and wants no more
	ActSelect        Act = "select"       // accepts what the system offered
	ActChat          Act = "chat"         // talks of something outside the task
)

// ActKBReturn is the database's answer to a query: its constraints, and a value for each goal.
// If no row fits, it has no goals.
const ActKBReturn Act = "kb_return"

// Names of the built-in slots, which every domain has without declaring them.
const (
	SlotDefault     = "#default"      // the recommended item itself
	SlotNeed        = "#need"         // the open question of what the user wants
	SlotHappy       = "#happy"        // whether an answer sufficed
	SlotSelfCorrect = "#self_correct" // flags an inform in which the user first says this value by mistake
	SlotAgain       = "#again"        // flags a rephrased action
	SlotNearest     = "#nearest"      // flags an answer from a row that does not fit all constraints
	SlotPurpose     = "#purpose"      // the active intent
)
