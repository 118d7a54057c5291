sources = files(
  'batch.cpp',
  'clues.cpp',
  'conditions.cpp',
  'csv.cpp',
  'difference.cpp',
  'export_name.cpp',
  'feedback.cpp',
  'hand_in.cpp',
  'hint.cpp',
  'lines.cpp',
  'page.cpp',
  'results.cpp',
  'roster.cpp',
  'state.cpp',
  'statistics.cpp',
  'tree.cpp',
)
uses = [layers['archive'], layers['judge'], layers['report']]
