version: 1
language: it
words:
  yes: [sì, va bene]
  number.2: [due]
  around.people: ["per {value}"]
templates:
  system.greet: [Buongiorno.]
