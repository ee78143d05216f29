# Model-written, apart from the bot: a domain as a developer would first write it, with no templates.
version: 1
name: garage
description: Bike rental
slots:
  - name: bike_type
    values: [city, mountain, road, cargo, tandem]
  - {name: gears, kind: integer, min: 1, max: 8, role: [constraint, requestable]}
  - {name: child_seat, kind: bool}
  - {name: pickup_date, kind: date, role: supplied}
  - {name: customer_name, role: supplied, examples: [Maria Lindqvist, Tom Adeyemi, Priya Nair]}
  - {name: member_number, role: supplied, pattern: 'M\d{5}'}
  - {name: daily_rate, kind: integer, min: 10, max: 60, role: requestable}
intents:
  - name: rent_bike
    transactional: true
    required: [bike_type, pickup_date, customer_name]
    optional: [child_seat, member_number]
    phrases: {en: [rent a bike, reserve a bicycle]}
  - name: browse_bikes
    required: [bike_type]
    optional: [gears, child_seat]
    phrases: {en: [see which bikes you have, browse the bikes]}
