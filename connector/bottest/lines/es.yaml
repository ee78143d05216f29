# Model-written: how users speak of the lines of a list. No bot is given these.
version: 1
templates:
  line: ["{count} {name} {details} {extras}"]
  one: [un, una, "1"]
  count: ["{value}"]
  extra: ["con {slot} {value}"]
  extra.true: ["con {slot}"]
  extra.false: ["sin {slot}"]
  comma: ["{line}, {next}"]
  and: ["{line} y {next}"]
  give: ["(Quiero|Quisiera|Ponme) {lines}.*2", "{lines}[, por favor]."]
  add: ["(Añade|Agrega|También quiero) {lines}."]
  drop: ["(Quita|Elimina) (el|la) {line}.", "Ya no quiero (el|la) {line}."]
  change: ["Cambia (el|la) {line} a {value}."]
  change.name: ["Cambia (el|la) {line} por {value}."]
  change.count: ["Que sean {value} {line}.", "Cambia (el|la) {line} a {value}."]
