export const sandbox = {
  'sandbox.consent.notice':
    '{{agent}} will run {{subject}} on this computer. They run in a temporary folder inside its sandbox, with no network and no access to your files. The sandbox is checked first, and nothing runs if the check fails.',
  'sandbox.consent.noScripts': 'commands that it writes itself',
  'sandbox.consent.scripts': 'its own commands and the skill’s {{files}}',
  'sandbox.consent.manyScripts': 'its own commands and the skill’s {{count}} scripts, among them {{files}},',
  'sandbox.consent.allow': 'Allow these to run for this test',
  'sandbox.consent.missing': '{{agent}} runs scripts in this test, and you have not allowed that. Nothing was run.',
  'sandbox.cli.allowScripts': 'let Claude Code or Codex run the skill’s scripts and its own commands, in its sandbox',
  'sandbox.cli.consentRequired': 'Nothing was run. To allow this, add --allow-scripts.',
  'sandbox.refused':
    'The test was not run, because {{agent}} cannot be kept away from your files and the network. {{cause}} A provider or a local model can still test cases that need no script.',
  'sandbox.cause.platform': 'Scripts are tested only on macOS and Linux, which includes WSL 2.',
  'sandbox.cause.missingProgram': 'Its sandbox needs the package {{name}}, which is not installed.',
  'sandbox.cause.managedSetting':
    'Your organization’s setting “{{name}}” loosens its sandbox or runs programs outside it.',
  'sandbox.cause.memoryFile':
    'It would read your {{path}}, which can be left out only when its sign-in is stored in a file.',
  'sandbox.cause.notStarted': 'Its sandbox did not start: “{{detail}}”. A newer version of the agent may help.',
  'sandbox.cause.disabled': 'It started with its sandbox off, or with an MCP server.',
  'sandbox.cause.read': 'In a check, it could read a file outside its folder.',
  'sandbox.cause.write': 'In a check, it could write a file outside its folder.',
  'sandbox.cause.network': 'In a check, a script could open a network connection.',
  'sandbox.cause.environment': 'In a check, a script could read your environment variables.',
  'sandbox.run.timedOut': '{{agent}} had not finished after {{seconds}} seconds, and was stopped.',
  'sandbox.run.commandTimedOut':
    'The command “{{command}}” was still running after {{seconds}} seconds, so the run was stopped.',
  'sandbox.run.instructionsTooLarge':
    'SKILL.md is larger than {{limit}} kB, which is the most that this test can load.',
  'sandbox.run.secretInput': 'The input {{file}} holds a key or password that cannot be hidden, so it is not sent.',
  'sandbox.run.unreadableOutput': '“{{check}}” cannot be graded, because the text of {{file}} cannot be read.',
  'sandbox.run.fileTooLarge': 'The file {{file}} is larger than {{limit}} MB.',
  'sandbox.observation.failed': '“{{command}}” failed with exit code {{code}}. {{detail}}',
  'sandbox.observation.hung': '“{{command}}” did not finish, and was stopped.',
  'sandbox.observation.flooded':
    '“{{command}}” printed at least {{length, number}} characters, which crowds the model’s context.',
  'sandbox.observation.binary': 'The judge cannot read {{files}}.',
  'sandbox.observation.withheld': 'Left out, because they hold a key or password: {{files}}.',
}
