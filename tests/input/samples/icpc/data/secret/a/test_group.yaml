max_score: {{easy}}
output_validator_args: [float_tolerance, "{{slack}}"]
