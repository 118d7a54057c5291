sources = files('examine.cpp', 'probe.cpp')
uses = [layers['os'], layers['text'], layers['sandbox'], layers['language'], layers['judge']]
