# Model-written: how users speak of the lines of a list. No bot is given these.
version: 1
templates:
  line: ["{count} {name} {details} {extras}"]
  one: [eine, einmal, "1"]
  count: ["{value}"]
  extra: ["mit {slot} {value}"]
  extra.true: ["mit {slot}"]
  extra.false: ["ohne {slot}"]
  comma: ["{line}, {next}"]
  and: ["{line} und {next}"]
  give: ["(Ich möchte|Ich nehme|Ich hätte gern) {lines}.*2", "{lines}[, bitte]."]
  add: ["(Noch|Dazu|Außerdem) {lines}[, bitte]."]
  drop: ["(Streiche|Entferne) die {line}.", "Die {line} doch nicht."]
  change: ["Ändere die {line} auf {value}."]
  change.name: ["{value} statt {line}[, bitte]."]
  change.count: ["Ändere die {line} auf {value}."]
