# Model-written: a restaurant that takes bookings and orders in Spanish, German and French.
name: restaurant
slots:
  - name: day
    kind: date
    role: supplied
    wording: {es: {names: [día, fecha]}, de: {names: [Tag, Datum]}, fr: {names: [jour, date]}}
  - name: time
    kind: time
    role: supplied
    wording: {es: {names: [hora]}, de: {names: [Uhrzeit]}, fr: {names: [heure]}}
  - name: people
    kind: integer
    min: 1
    max: 12
    role: supplied
    wording: {es: {names: [número de personas]}, de: {names: [Personenzahl]}, fr: {names: [nombre de personnes]}}
  - name: name
    role: supplied
    wording: {es: {names: [nombre]}, de: {names: [Name]}, fr: {names: [nom]}}
  - name: quantity
    kind: integer
    min: 1
    max: 10
    role: supplied
    wording: {es: {names: [cantidad]}, de: {names: [Anzahl]}, fr: {names: [quantité]}}
  - name: size
    values: [small, large]
    role: supplied
    wording:
      es: {names: [tamaño], values: {small: [pequeña], large: [grande]}}
      de: {names: [Größe], values: {small: [klein, kleine], large: [groß, große]}}
      fr: {names: [taille], values: {small: [petite], large: [grande]}}
  - name: toppings
    kind: set
    values: [ham, olives, onion]
    role: supplied
    wording:
      es: {names: [ingredientes], values: {ham: [jamón], olives: [aceitunas], onion: [cebolla]}}
      de: {names: [Belag], values: {ham: [Schinken], olives: [Oliven], onion: [Zwiebeln]}}
      fr: {names: [garniture], values: {ham: [jambon], olives: [olives], onion: [oignons]}}
  - name: address
    role: supplied
    wording: {es: {names: [dirección]}, de: {names: [Adresse]}, fr: {names: [adresse]}}
intents:
  - name: book
    transactional: true
    required: [day, time, people, name]
    phrases:
      es: [reservar una mesa, quiero una mesa]
      de: [einen Tisch reservieren, ich möchte einen Tisch]
      fr: [réserver une table, je voudrais une table]
  - name: order
    transactional: true
    required: [quantity, size, address]
    optional: [toppings]
    phrases:
      es: [hacer un pedido, quiero una pizza, quiero pizzas]
      de: [eine Bestellung aufgeben, ich möchte eine Pizza, ich möchte Pizzen]
      fr: [passer une commande, je voudrais une pizza, je voudrais des pizzas]
