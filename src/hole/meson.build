sources = files(
  'bizgolf.cpp',
  'case_json.cpp',
  'checker_only.cpp',
  'content.cpp',
  'delivery.cpp',
  'examples.cpp',
  'find.cpp',
  'helper.cpp',
  'icpc/data.cpp',
  'icpc/domjudge.cpp',
  'icpc/graders.cpp',
  'icpc/groups.cpp',
  'icpc/package.cpp',
  'icpc/settings.cpp',
  'icpc/submissions.cpp',
  'json_fields.cpp',
  'markdown_header.cpp',
  'own_format.cpp',
  'package_languages.cpp',
  'plain_folder.cpp',
  'polygon.cpp',
  'procedure.cpp',
  'scratch_tests.cpp',
  'strict_json.cpp',
  'subtasks.cpp',
)

# Linked by name, like those of rootfs.
dependency('pugixml')
uses = [
  layers['os'], layers['text'], layers['archive'], layers['config'], layers['compare'], layers['language'],
  declare_dependency(link_args: '-lpugixml'),
]
