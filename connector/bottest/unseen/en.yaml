# Model-written, apart from the bot and from nlg/phrases: a user's wordings that no bot is trained on.
version: 1
templates:
  user.greet: ["Hey!", "Hiya.", "Morning!", "Hello, hope you're well.", "hi hi"]
  user.goodbye: ["Cheers, bye.", "Talk later.", "I'm off now, bye.", "Have a nice evening."]
  user.inform:
    - "(Probably|Ideally|Preferably) {value}."
    - "(Can|Could) we do {value}?"
    - "I was hoping for {value}."
    - "{value} would (be ideal|suit me best|work for us)."
    - "(We're|I'm) leaning towards {value}."
    - "Put me down for {value}[, thanks]."
    - "{value} I (guess|reckon)."
    - "{slot}: {value}."
    - "As far as the {slot} goes, {value}."
    - "I need the {slot} to be {value}."
    - "I'll take {value} as the {slot}."
  user.inform.supplied:
    - "The {slot} would be {value}."
    - "{slot}: {value}."
    - "(Here you go|Here it is): {value}."
    - "You can put {value} as the {slot}."
    - "That'd be {value}."
    - "Please use {value} for the {slot}."
  user.inform.dontcare:
    - "Not fussed about the {slot}."
    - "(Whichever|Whatever) {slot} you have[ is OK]."
    - "I have no strong feelings about the {slot}."
    - "I'm (flexible|easy) on the {slot}."
    - "The {slot} is up to you."
  user.inform.true: ["Please (include|add) {slot}.", "We'll be needing {slot}.", "{slot} is a must.", "It has to come with {slot}."]
  user.inform.false: ["You can (skip|leave out) the {slot}.", "We won't be needing {slot}.", "No {slot} for me[, thanks].", "{slot} isn't necessary."]
  user.inform.purpose:
    - "I'm (trying|hoping|looking) to {value}."
    - "(Is it possible|Would I be able) to {value}?"
    - "Just (wanted|need) to {value}."
    - "How do I {value}?"
    - "I'm writing because I have to {value}."
  user.inform.correction: ["Oops, wrong one.", "Hang on, that's not what I meant.", "Sorry, my mistake.", "No wait."]
  user.request:
    - "(Any idea|Do you happen to know) what the {slot} is?"
    - "What's the {slot} like?"
    - "And the {slot}?"
    - "Could you check the {slot} for me?"
    - "Just wondering about the {slot}."
  user.request.default: ["Got any ideas?", "What are my options?", "Show me what you've got.", "Which one would you go for?"]
  user.yn_question: ["Would the {slot} be {value}[, by any chance]?", "Do you know if the {slot} is {value}?", "Am I right that the {slot} is {value}?"]
  user.yn_question.true: ["Is {slot} included?", "Do I get {slot} with that?"]
  user.yn_question.false: ["So there's no {slot}?", "Does it come without {slot}?"]
  user.confirm: ["Yep[, thanks].", "Yeah, that's it.", "Looks good to me.", "Spot on.", "Sure thing.", "Yes, all correct.", "Yup, {value}."]
  user.disconfirm: ["Nope.", "That's not quite right.", "No, you've got that wrong.", "Hmm, no.", "I didn't say {value}.", "No, I never asked for {value}."]
  user.more_request: ["Oh, and also.", "Quick question.", "Before I forget."]
  user.new_search: ["I've had a rethink.", "Change of plan.", "Can we look at something else?"]
  user.satisfy: ["Brilliant, that's everything.", "Thanks, that helps a lot.", "Nice one, I'm sorted."]
  user.chat: ["Sorry, typing this on the train.", "My sister told me about you.", "I've never used one of these chats before."]
  user.again: ["Like I told you,", "Once again:", "What I meant was:"]
