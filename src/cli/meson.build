sources = files(
  'compare.cpp',
  'diff.cpp',
  'main.cpp',
  'parser.cpp',
)
uses = [layers['os'], layers['text'], layers['compare']]
