export const inbox = {
  'requirement.title': 'This computer is missing software that skills use',
  'requirement.purpose.office': 'Converting Word, PowerPoint and Excel files needs {{name}}.',
  'requirement.purpose.documents': 'Converting documents needs {{name}}.',
  'requirement.purpose.pdf': 'Working with PDF pages needs {{name}}.',
  'requirement.purpose.typesetting': 'Typesetting a PDF needs {{name}}.',
  'requirement.purpose.ocr': 'Reading text in scans needs {{name}}.',
  'requirement.purpose.media': 'Working with video and sound needs {{name}}.',
  'requirement.purpose.images': 'Working with pictures needs {{name}}.',
  'requirement.purpose.diagrams': 'Drawing diagrams needs {{name}}.',
  'requirement.purpose.scripts': 'Some steps need {{name}}.',
  'requirement.purpose.packages': 'Some steps need the {{name}} packages that the skill lists.',
  'requirement.moreSkills': 'and {{count}} more',
  'requirement.advice':
    'Only those steps are affected. Copy the request and paste it to your agent, which can install what is missing.',
  'requirement.request':
    'Some of my skills need software that was not found on this computer. Check each item below, tell me what you would install and from which official source, and install it once I agree.',
  'requirement.request.item': '- {{need}} Skills: {{skills}}',
  'finding.copyRequest': 'Copy a request',
  'finding.requestCopied': 'Copied. Paste it into a chat with your agent.',
  'finding.request':
    'A check of my skill in {{directory}} found this at line {{line}}: {{message}}\nSee whether that is right. If it is, explain it in plain words and propose the smallest fix. Ask me before you change or run anything.',
  'finding.turnOff': 'Turn off…',
  'finding.openCode': 'Open the code',
  'overview.notes': 'Other findings ({{count}})',
  'overview.dismissedErrors': 'Dismissed, but not fixed',
  'status.dismissed': 'Problem dismissed',
}
