sources = files('catalog.cpp', 'constants.cpp', 'limits.cpp', 'policy.cpp', 'profile.cpp', 'recipe.cpp', 'root.cpp', 'sources.cpp')
uses = [layers['os'], layers['text'], layers['config'], layers['sandbox'], layers['rootfs']]
