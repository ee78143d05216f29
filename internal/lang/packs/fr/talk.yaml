# Model-written.
hello: [hello]
