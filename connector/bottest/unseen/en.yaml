# Model-written, apart from the bot and from nlg/phrases: a user's wordings that no bot is trained on.
version: 1
templates:
  user.greet: ["Hey!", "hiya", "Good evening to you.", "Hey, anyone around?", "Morning!"]
  user.goodbye: ["See you later.", "ok, gotta go", "Enjoy the rest of your evening.", "Cheers, talk soon.", "I'll sign off here."]
  user.inform:
    - "Could we do {value}?"
    - "I'll go with {value} as the {slot}."
    - "{value} would be ideal."
    - "{slot}: {value}"
    - "Please put down {value} for {slot}."
    - "hoping for {value} if possible"
    - "As far as {slot} goes, I'd prefer {value}."
    - "{value} works best for me, {slot}-wise."
  user.inform.supplied:
    - "That would be {value}."
    - "Here's my {slot}: {value}"
    - "You can use {value} as the {slot}."
    - "sure, put {value}"
    - "{value} is my {slot}."
    - "The {slot} you'll need is {value}."
  user.inform.dontcare:
    - "No preference on {slot}."
    - "not fussy about the {slot}"
    - "Whatever {slot} you've got is OK with me."
    - "I'm flexible when it comes to {slot}."
    - "I'll leave the {slot} up to you."
    - "The {slot} makes no difference to me."
  user.inform.true: ["It has to have {slot}.", "{slot} is a must.", "Please make sure {slot} is included.", "having {slot} would be great", "I'd prefer one that offers {slot}."]
  user.inform.false: ["No {slot} for me, thanks.", "You can skip the {slot}.", "I'd rather not have {slot}.", "Please leave out {slot}.", "one that doesn't come with {slot}"]
  user.inform.purpose: ["Can I {value} here?", "I was hoping to {value}.", "trying to {value}", "Would it be possible to {value}?", "I'm getting in touch to {value}.", "How do I {value}?"]
  user.inform.correction: ["Oops, my mistake.", "Hang on, I got that wrong.", "ignore that, typo", "Apologies, let me correct that.", "Hmm, I've changed my mind."]
  user.request: ["Do you happen to know the {slot}?", "Could I get the {slot} for that one?", "and the {slot}?", "Please send me the {slot}.", "Any info on the {slot}?", "Would you mind checking the {slot} for me?"]
  user.request.default: ["Which one would you go for?", "Show me what fits.", "got any good options?", "Could you pick out a suitable one?", "Let me see what comes up."]
  user.yn_question: ["Would the {slot} be {value}, by any chance?", "Does that one have {value} as its {slot}?", "Can you check whether the {slot} is {value}?", "so {slot} is {value}, right?"]
  user.yn_question.true: ["Is {slot} included?", "Do they offer {slot}?", "any chance it comes with {slot}?", "Could you check if there's {slot}?", "Will I get {slot} with that?"]
  user.yn_question.false: ["So there's no {slot}?", "It doesn't come with {slot}, does it?", "Am I right that {slot} isn't included?", "no {slot} with that one, right?"]
  user.confirm: ["yep", "Yeah, you got it.", "Sure thing.", "Indeed it is.", "Spot on.", "I can confirm that.", "Yup, {value} it is."]
  user.disconfirm: ["nope", "Not quite.", "I'm afraid you've misunderstood.", "That isn't what I asked for.", "Nah, you've mixed something up.", "I never said {value}.", "{value} is incorrect."]
  user.more_request: ["Oh, before I forget.", "quick follow-up", "There's something else I wanted to ask.", "While I've got you here...", "I'm not quite done yet."]
  user.new_search: ["Can we start from scratch?", "I've got a separate thing to look up.", "ok, new search", "Could you run a fresh search for me?", "Let me see what there is with other criteria."]
  user.satisfy: ["Awesome, that does it.", "thx, all sorted", "That covers everything, much appreciated.", "Just what I was after.", "I'm all set, thanks a lot."]
  user.chat: ["How's your day going?", "Sorry if I'm slow, I'm typing on the bus.", "can't believe how fast this year has gone", "I really need a coffee.", "My cat keeps walking over the keyboard."]
  user.again: ["Just to repeat myself:", "Maybe I wasn't clear.", "ok, one more time:", "What I meant was this.", "In case that didn't come through:"]
