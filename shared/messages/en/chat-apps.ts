export const chatApps = {
  'chat.whichApps': 'Which chat apps do you use?',
  'chat.whichAppsHint':
    'They take skills by upload. You keep and edit yours in the folder “My Skills” in your home folder, and send them from here.',
  'chat.detected': '{{app}} (in use)',
  'chat.unused': 'No agent can use it',
  'chat.state.not-sent': 'Not sent',
  'chat.state.unconfirmed': 'Upload not confirmed',
  'chat.state.changed': 'Out of date',
  'chat.state.outdated': 'Out of date',
  'chat.state.current': 'In the app',
  'chat.state.off': 'Off in the app',
  'chat.why.not-sent':
    '{{app}} takes skills only by upload, and nothing on this computer shows that this one was sent.',
  'chat.why.unconfirmed':
    'The file for this version was made. Skill Desk can’t see whether it was uploaded, so look for it among your skills in {{app}}.',
  'chat.why.changed':
    'It has changed since its file for {{app}} was made. {{app}} gets the change only by a new upload.',
  'chat.why.outdated':
    '{{app}}’s copy on this computer differs from this one. If you have just uploaded it, that copy may not have caught up yet. Otherwise, send this one to replace it.',
  'chat.why.current': '{{app}}’s own copy shows that it has this version.',
  'chat.why.off': 'It is turned off in {{app}}, and only {{app}} can turn it on.',
  'chat.pending_one': '{{name}} is waiting to be sent to {{app}}.',
  'chat.pending_other': '{{count}} skills are waiting to be sent to {{app}}.',
  'chat.listingNote':
    'This is the list once every skill is sent. {{app}} may also have skills that this computer does not show.',
  'chat.addNote': 'Kept in “My Skills” in your home folder. You send it to {{app}} afterwards.',
  'chat.send': 'Send to {{app}}…',
  'chat.send.title': 'Send to {{app}}',
  'chat.send.intro':
    '{{app}} takes a skill as a file that you upload. Skill Desk makes the file and shows the steps. Your editable skill stays on this computer.',
  'chat.send.unknownRules': 'ChatGPT publishes no rules for this file, so it is checked against Claude’s.',
  'chat.send.allowAutomatic_one': 'Send the skill that runs only by name anyway, and let {{app}} start it on its own',
  'chat.send.allowAutomatic_other':
    'Send the {{count}} skills that run only by name anyway, and let {{app}} start them on its own',
  'chat.makeFile_one': 'Make the file',
  'chat.makeFile_other': 'Make {{count}} files',
  'chat.reveal_one': 'Show the file',
  'chat.reveal_other': 'Show the files',
  'chat.close': 'Done',
  'chat.steps.title': 'Now upload to {{app}}',
  'chat.steps.open.claude-desktop': 'In Claude, open Customize, then Skills.',
  'chat.steps.open.chatgpt': 'In ChatGPT, open Plugins in the sidebar, then Skills.',
  'chat.steps.replace':
    '{{app}} already has {{names}}. If the upload doesn’t offer to replace the old version, delete that there first.',
  'chat.steps.upload.claude-desktop_one': 'Press +, choose Create skill, then Upload a skill, and pick this file:',
  'chat.steps.upload.claude-desktop_other':
    'Press +, choose Create skill, then Upload a skill. Do that once for each of these files:',
  'chat.steps.upload.chatgpt_one': 'Choose Create, then Upload from your computer, and pick this file:',
  'chat.steps.upload.chatgpt_other':
    'Choose Create, then Upload from your computer. Do that once for each of these files:',
  'chat.steps.finish': 'Make sure that the skill is turned on and no older version is, then start a new chat.',
  'chat.steps.missing.claude-desktop':
    'No Skills there? Turn on “Code execution and file creation” in Claude’s settings, or ask your administrator.',
  'chat.steps.missing.chatgpt':
    'No Skills there? Not every ChatGPT plan has them, and an administrator can turn them off.',
  'chat.steps.waiting.claude-desktop':
    'Not confirmed yet. This changes when Claude Desktop saves its copy on this computer, which may take a new Cowork task.',
  'chat.steps.waiting.chatgpt':
    'Skill Desk can’t see into ChatGPT, so it can’t confirm the upload. It will tell you when the skill changes here.',
  'chat.enable': 'Turn on in {{app}}…',
  'chat.disable': 'Turn off in {{app}}…',
  'chat.enable.title': 'Turn it on in {{app}}',
  'chat.disable.title': 'Turn it off in {{app}}',
  'chat.enable.step': 'Find {{names}}, and turn its switch on.',
  'chat.disable.step': 'Find {{names}}, and turn its switch off. For a plugin’s skill, look under Plugins.',
  'chat.switch.intro': 'The switch belongs to your {{app}} account, so it is changed there.',
  'chat.switch.note': 'Skill Desk shows the change once {{app}} has saved it on this computer.',
  'chat.disableInApp': '{{name}} is in your {{app}} account. Turn it off there, under Customize.',
  'chat.caution.disable':
    'This only sets it aside on this computer. If you have uploaded it, turn it off in {{app}} too.',
  'chat.caution.remove': '{{app}} keeps its uploaded copy. Delete that one in {{app}}.',
  'chat.makeEditable': 'Make it editable',
  'chat.readOnly':
    'This is Claude’s copy of a skill that you uploaded. Make it editable, change it, and send it again.',
  'chat.allReadOnly': 'New wording needs a skill that you can edit.',
  'chat.compare.intro':
    'This is what would change here if you took Claude’s version. To keep yours, cancel and send it to Claude.',
  'chat.compare': 'Compare…',
  'chat.compare.confirm': 'Take Claude’s version',
  'chat.change.accountVersion': 'Take Claude’s version of {{name}}',
  'chat.change.editable': 'Keep an editable {{name}} on this computer',
  'chat.nameConflict':
    '{{name}} and {{other}} get the same name when uploaded, so one would replace the other. Rename one of them first.',
  'chat.cli.added':
    '{{app}} gets it only by an upload. Use “Send to {{app}}” in the window, or upload the file from “skilldesk export”.',
  'chat.unconfirmed.title': 'Check that {{name}} was uploaded to {{app}}',
  'chat.unconfirmed.outranked':
    '{{rival}} looks closer to this request than {{name}}. Their descriptions need to say which one handles it.',
  'chat.unconfirmed.description-mismatch': 'The description of {{name}} does not seem to cover a request like this.',
  'chat.unconfirmed.none':
    'It looks like the best fit for this request. If {{app}} has it and it is turned on, ask again in a new chat and name the skill.',
  'diagnosis.title.not-sent': 'Nothing shows that {{name}} was sent to {{agent}}',
  'diagnosis.title.out-of-date': '{{agent}} may not have this version of {{name}}',
  'diagnosis.cure.send': 'Send it to {{agent}}…',
  'diagnosis.cure.enable-in-app': 'Show how to turn it on',
}
