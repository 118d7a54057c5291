max_score: 70
score_aggregation: min
require_pass:
  - secret/a
