sources = files(
  'entries.cpp',
  'event.cpp',
  'judging.cpp',
  'ledger.cpp',
  'moment.cpp',
  'page.cpp',
  'publish.cpp',
  'standings.cpp',
  'terminal.cpp',
)
uses = [layers['config'], layers['judge'], layers['report']]
