accepted/*: &right
  score: 100
"wrong_answer/{four,five}.py":
  score: [20, 50]
  secret/b:
    required: [WA]
accepted/right.py:
  <<: *right
  language: python3
