sources = files(
  'main.cpp',
  'parser.cpp',
)
uses = [layers['os'], layers['text']]
