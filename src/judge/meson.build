sources = files('cases.cpp', 'generate.cpp', 'judge.cpp', 'program.cpp', 'runner.cpp', 'verdict.cpp', 'work_folder.cpp')
uses = [layers['os'], layers['text'], layers['sandbox'], layers['compare'], layers['language'], layers['hole']]
