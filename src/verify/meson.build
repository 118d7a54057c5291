sources = files('expectation.cpp', 'page.cpp', 'verify.cpp')
uses = [layers['judge'], layers['report']]
