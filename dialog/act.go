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
	ActImplicitConfirm Act = "implicit_confirm" // repeats a value in passing
	ActExplicitConfirm Act = "explicit_confirm" // asks whether a value is right
	ActQuery           Act = "query"            // looks up the goals under the constraints
	ActClarify         Act = "clarify"          // says that it did not understand
	ActAskRepeat       Act = "ask_repeat"
	ActAskRephrase     Act = "ask_rephrase"
	ActNoMatch         Act = "no_match" // says that nothing fits the constraints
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

// Acts of a bot's user. They may also ask it to repeat, and request a [SlotAnswer].
const (
	ActAskPerson Act = "ask_person" // wants to talk to a person
	ActAskHelp   Act = "ask_help"   // does not know what to say
	ActDrop      Act = "drop"       // no longer wants the task done
	ActThank     Act = "thank"

	ActHedge      Act = "hedge"        // says yes, but with a condition, a delay, a question or other words
	ActUnread     Act = "unread"       // has words that were not understood; each [SlotText] has their wording and span
	ActAmbiguous  Act = "ambiguous"    // gives several values for a slot that takes one, or several intents that are close
	ActOutOfScope Act = "out_of_scope" // asks for something that is none of the domain's intents; a bot says so by the same act

	ActAddLine    Act = "add_line"    // adds a line with these values to the task's list
	ActChangeLine Act = "change_line" // changes a line; any arguments with [RoleConstraint] say which
	ActDropLine   Act = "drop_line"   // removes the line that has these values
	ActLine       Act = "line"        // gives values of a line, and does not say whether it is a new one
)

// Acts of a bot that carries out tasks. The first four list the values of their arguments in one sentence.
const (
	ActRecap     Act = "recap"     // repeats what the user has just given
	ActDescribe  Act = "describe"  // tells of the item on offer
	ActUnmatched Act = "unmatched" // says that no item has these values
	ActReadBack  Act = "read_back" // asks whether to carry out a [SlotPurpose] with these values

	ActSay         Act = "say"         // says the value of its [SlotText] word for word
	ActOptions     Act = "options"     // names values that a slot can take
	ActRefuse      Act = "refuse"      // says that a slot cannot take what the user gave
	ActAskAccept   Act = "ask_accept"  // asks whether the item on offer will do
	ActAskChange   Act = "ask_change"  // asks what to change
	ActAskMore     Act = "ask_more"    // asks whether there is anything else to do
	ActDefer       Act = "defer"       // will answer a question once it has an item
	ActClosest     Act = "closest"     // says that the item that follows does not fit all constraints
	ActExhausted   Act = "exhausted"   // has no other item to offer
	ActUnavailable Act = "unavailable" // cannot reach its inventory
	ActDone        Act = "done"        // has carried out the task
	ActFailed      Act = "failed"      // does not know whether it has, and offers to try again
	ActDropped     Act = "dropped"     // has left the task, as the user wished
	ActRestart     Act = "restart"     // has forgotten all that was said
	ActOfferPerson Act = "offer_person"
	ActHandOff     Act = "hand_off" // leaves the dialog to a person
	ActWelcome     Act = "welcome"  // answers thanks

	ActNeedYes   Act = "need_yes"   // says that it acts only on a plain yes
	ActNeedExact Act = "need_exact" // says that a slot needs an exact value
	ActExpired   Act = "expired"    // says that too much time has passed to go on as before
	ActChanged   Act = "changed"    // says that the task is no longer as it was read back
	ActResume    Act = "resume"     // returns to a [SlotPurpose] that was interrupted
	ActUnsettled Act = "unsettled"  // lists a task whose outcome it does not know
	ActAbout     Act = "about"      // names the line that its next question is about
)

// The values of [SlotDefault] with which [ActNewSearch] asks for an item at another time.
const (
	Later   = "later"
	Earlier = "earlier"
)

// ActKBReturn is the database's answer to a query: its constraints, and a value for each goal.
// If no row fits, it has no goals.
const ActKBReturn Act = "kb_return"

// Names of the built-in slots, which every domain has without declaring them. The simulator and the
// bot also flag actions with a few others, which [Arg.IsBuiltIn] lets you pass over.
const (
	SlotDefault = "#default" // the recommended item itself
	SlotNeed    = "#need"    // the open question of what the user wants
	SlotNearest = "#nearest" // flags an answer from a row that does not fit all constraints
	SlotAnswer  = "#answer"  // one of the domain's fixed answers, by its name
	SlotLine    = "#line"    // starts a line in a list of values; those with [RoleLine] that follow are its own
	SlotValue   = "#value"   // among unread words, a value that went to no slot
	SlotText    = "#text"    // words to be said as they are
	SlotPurpose = "#purpose" // the active intent
)
