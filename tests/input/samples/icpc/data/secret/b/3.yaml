args: [one, two]
full_feedback: true
