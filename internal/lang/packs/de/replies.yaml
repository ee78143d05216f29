# What connector/bottest listens for in a bot's replies. Model-written.

# The full stop after a number ends no sentence before these.
reply.word.after_ordinal: [januar, februar, märz, april, mai, juni, juli, august, september, oktober, november, dezember]
