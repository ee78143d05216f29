# Model-written: how users speak of the lines of a list. No bot is given these.
version: 1
templates:
  line: ["{count} {details} {name} {extras}"]
  one: ["a*3", one, "1"]
  count: ["{value}"]
  extra: ["with {slot} {value}"]
  extra.true: ["with {slot}"]
  extra.false: ["without {slot}"]
  comma: ["{line}, {next}"]
  and: ["{line} and {next}*4", "{line}, {next}", "{line} plus {next}"]
  give:
    - "(I'd like|I'll have|I want|Give me|We'll take|I need) {lines}.*3"
    - "{lines}[, please].*2"
    - "(Can I get|Could I have) {lines}?"
  add:
    - "[Please ]add {lines}.*2"
    - "(I also want|I'd also like|Also) {lines}."
    - "And {lines} (too|as well)."
    - "Can you add {lines}?"
  drop:
    - "(Remove|Drop|Take off|Cancel|Forget|Leave out) the {line}[, please].*3"
    - "I don't want the {line}[ any more]."
    - "Can you take the {line} off?"
  change:
    - "Make the {line} {value}[ instead].*2"
    - "Change the {line} to {value}.*2"
    - "The {line} should be {value}."
    - "(I want|Can I have) the {line} {value}[, please]."
  change.name:
    - "Change the {line} to {value}.*2"
    - "(Replace the {line} with|Swap the {line} for) {value}."
    - "{value} instead of the {line}[, please]."
  change.count:
    - "Make (it|that) {value} {line}.*2"
    - "Change the {line} to {value}."
    - "I want {value} of the {line}."
    - "It should be {value} {line}."
