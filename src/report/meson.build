sources = files('json.cpp', 'page.cpp', 'terminal.cpp')
uses = [layers['os'], layers['text'], layers['judge']]
