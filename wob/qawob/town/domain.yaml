version: 1
name: town
slots:
  - {name: book, values: [The Salt Road, A Winter of Bells, Glass Orchards, The Last Ferry, Night Harvest]}
  - {name: dish, values: [Lentil soup, Leek pie, Plum cake, Fish stew]}
  - {name: from, values: [Harbour, Market, Station, Hospital]}
  - {name: to, values: [Harbour, Market, Station, Hospital], differs_from: from}
  - {name: day, kind: date, min: 2027-03-02, max: 2027-03-08}
  - {name: grams, kind: integer, min: 20, max: 2000}
  - {name: zone, values: [Europe, World]}
  - {name: street, examples: [Mill Lane, Quay Street, Chapel Row]}
  - {name: place, values: [Library, Pool, Museum, Post office, Bakery]}
  - {name: person, values: [Sato, Toft, Vane, Yoon, Zell]}
