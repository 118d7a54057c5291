sources = files('json.cpp', 'terminal.cpp')
uses = [layers['os'], layers['text'], layers['judge']]
