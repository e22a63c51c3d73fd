export const install = {
  'zip.damaged': '{{name}} is damaged, incomplete or not a zip file. Download it again, or ask for a new copy.',
  'zip.tooLarge': '{{name}} is larger than the limit of {{megabytes}} MB. Unpack it and add only the skill’s folder.',
  'zip.tooMany': '{{name}} holds more than the limit of {{limit}} files. Unpack it and add only the skill’s folder.',
  'zip.unpacksTooLarge': '{{name}} would unpack to more than the limit of {{megabytes}} MB, so it was not opened.',
  'zip.ratio':
    '{{name}} would unpack to over {{ratio}} times its size, a ratio that no real skill has, so it was not opened.',
  'zip.climbsOut': '{{name}} was refused: it holds {{file}}, which would land outside the skill’s folder.',
  'zip.link':
    '{{name}} was refused: {{file}} is a link, which could lead to any file on this computer. Ask for a zip with the real file in it.',
  'zip.password': '{{name}} has a password. Unpack it yourself and add the folder.',
  'zip.method': '{{name}} is packed in a way that Skill Desk cannot read. Unpack it yourself and add the folder.',
  'zip.twice': '{{name}} was refused: it holds {{file}} twice, so it is unclear which one is meant.',
}
