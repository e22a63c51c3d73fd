export const app = {
  'error.unexpected': 'Something went wrong: {{detail}}',
  'error.skillGone': 'That skill is no longer there.',
  'store.damaged': '{{file}} was damaged, so Skill Desk started it afresh. The damaged file is kept as {{kept}}.',
  'store.newer': '{{file}} was saved by a newer Skill Desk. Update the app to use it.',
  'skill.noDescription': 'No description',
  'skills.count_one': '{{count}} skill',
  'skills.count_other': '{{count}} skills',
}
