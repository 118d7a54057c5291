name: Café doubles
type: scoring
validation: default
validator_flags: float_tolerance 1e-6
grading:
  objective: max
limits:
  memory: 128
  output: 4
