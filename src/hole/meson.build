sources = files('bizgolf.cpp', 'case_json.cpp', 'content.cpp', 'delivery.cpp', 'find.cpp', 'own_format.cpp', 'plain_folder.cpp')
uses = [layers['os'], layers['text'], layers['config'], layers['compare'], layers['language']]
