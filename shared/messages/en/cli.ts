export const cli = {
  'cli.about': 'Find out why your AI agent did not use a skill, fix it, and prove the fix.',
  'cli.list': 'List skills, one per real folder',
  'cli.option.json': 'print one JSON value',
  'cli.option.project': 'also read the skills of this project',
  'cli.noSuchFolder': 'There is no folder at {{path}}.',
  'cli.notAFolder': '{{path}} is a file. Give the folder of a skill, or a folder of skills.',
}
