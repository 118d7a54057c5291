sources = files('catalog.cpp', 'constants.cpp', 'file_names.cpp', 'installed.cpp', 'limits.cpp', 'placeholders.cpp', 'policy.cpp', 'profile.cpp', 'recipe.cpp', 'root.cpp', 'sources.cpp', 'version_cache.cpp')
uses = [layers['os'], layers['text'], layers['config'], layers['sandbox'], layers['rootfs'], layers['cache']]
