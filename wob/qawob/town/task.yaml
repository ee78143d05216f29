version: 1
name: town
url: http://town.localhost/
date: 2027-03-01
domain: domain.yaml
templates:
  - {name: book-author, question: "Who (wrote|is the author of) {book}?", needs: [menu, search]}
  - {name: book-year, question: "In which year did {book} come out?", needs: [menu, search]}
  - {name: book-shelf, question: "On which shelf of the library is {book}?", needs: [menu, search]}
  - {name: cooking-time, question: "How long does {dish} take to cook?", needs: [menu, search]}
  - {name: servings, question: "How many does the recipe for {dish} serve?", needs: [menu, search]}
  - name: nutrient
    question: How much {nutrient} is in a portion of {dish}?
    values: {nutrient: [fat, protein, sugar]}
    needs: [menu, search, table]
  - {name: bus-fare, question: "What is the bus fare from {from} to {to}?", needs: [menu, dropdown]}
  - {name: first-bus, question: "When does the first bus leave {from} for {to}?", needs: [menu, dropdown, table]}
  - {name: last-bus, question: "When does the last bus from {from} arrive at {to}?", needs: [menu, dropdown, table, scroll]}
  - {name: sunrise, question: "When does the sun rise on {day}?", needs: [menu, date]}
  - name: temperature
    question: How warm will the {time} of {day} be?
    values: {time: [morning, afternoon, evening]}
    needs: [menu, date, table]
  - name: wind
    question: How strong will the wind be in the {time} of {day}?
    values: {time: [morning, evening]}
    needs: [menu, date, table]
  - {name: high-water, question: "When is high water on {day}?", needs: [menu, date]}
  - {name: postage, question: "What does it cost to send {grams} g to the zone {zone}?", needs: [menu, text, dropdown], limit: 10}
  - {name: delivery, question: "How long does a letter of {grams} g take to the zone {zone}?", needs: [menu, text, dropdown], limit: 10}
  - {name: rubbish-day, question: "On which day is rubbish collected in {street}?", needs: [menu, text]}
  - {name: glass-day, question: "On which day is glass collected in {street}?", needs: [menu, text]}
  - {name: opens, question: "When does the {place} open?", needs: [menu, table]}
  - {name: closes, question: "When does the {place} (close|shut)?", needs: [menu, table]}
  - {name: phone, question: "What is the phone number of {person} at the council?", needs: [menu, table, scroll]}
  - {name: room, question: "In which room of the council does {person} work?", needs: [menu, table, scroll]}
