# Model-written: how users speak of the lines of a list. No bot is given these.
version: 1
templates:
  line: ["{count} {name} {details} {extras}"]
  one: [un, une, "1"]
  count: ["{value}"]
  extra: ["avec {slot} {value}"]
  extra.true: ["avec {slot}"]
  extra.false: ["sans {slot}"]
  comma: ["{line}, {next}"]
  and: ["{line} et {next}"]
  give: ["(Je voudrais|Je prends|Je veux) {lines}.*2", "{lines}[, s'il vous plaît]."]
  add: ["(Ajoutez|Je voudrais aussi) {lines}."]
  drop: ["(Enlevez|Retirez|Supprimez) (le|la) {line}."]
  change: ["Changez (le|la) {line} en {value}."]
  change.name: ["Remplacez (le|la) {line} par {value}."]
  change.count: ["Changez (le|la) {line} en {value}."]
